/** Styles that hold only while the pointer or the focus is on an element, and so are nobody's edit. */
import { matches } from "./dom";

const PASSING = /:(hover|active|focus)/;

export type Passing = (element: Element) => string[];

function collect(rules: CSSRuleList, parent: string, found: { selector: string; names: string[] }[]): void {
  for (const rule of rules) {
    let selector = parent;
    if (rule instanceof CSSStyleRule) selector = rule.selectorText.replaceAll("&", `:is(${parent})`);
    // Declarations nested straight in a media rule have a style and no selector of their own.
    if ("style" in rule && PASSING.test(selector))
      found.push({ selector, names: [...(rule.style as CSSStyleDeclaration)] });
    if ("cssRules" in rule && (rule.cssRules as CSSRuleList).length > 0)
      collect(rule.cssRules as CSSRuleList, selector, found);
  }
}

function rulesOf(root: Document | ShadowRoot): { selector: string; names: string[] }[] {
  const found: { selector: string; names: string[] }[] = [];
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
    try {
      collect(sheet.cssRules, "", found);
    } catch {
      // Another site's sheet cannot be read.
    }
  }
  return found;
}

/** Returns a way to list the properties that such rules set on an element now. It is good for one moment. */
export function passingStyles(): Passing {
  const known = new Map<Node, ReturnType<typeof rulesOf>>();
  return (element) => {
    const root = element.getRootNode() as Document | ShadowRoot;
    const rules = known.get(root) ?? rulesOf(root);
    known.set(root, rules);
    return rules.flatMap(({ selector, names }) => (matches(element, selector) ? names : []));
  };
}

/** Questions about the style sheets that apply to an element. Each reads them all, so they are rare. */
import { rulesOf } from "../rules";

const IMPORTANT = " !important";

function* rulesIn(list: CSSRuleList): Generator<CSSRule> {
  for (const rule of list) {
    yield rule;
    if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) continue;
    if (rule instanceof CSSImportRule) yield* rulesIn(readable(rule.styleSheet) ?? new CSSStyleSheet().cssRules);
    else if (rule instanceof CSSGroupingRule || rule instanceof CSSStyleRule) yield* rulesIn(rule.cssRules);
  }
}

function readable(sheet: CSSStyleSheet | null): CSSRuleList | undefined {
  try {
    return sheet?.cssRules;
  } catch {
    return undefined; // another origin's
  }
}

function listsFor(element: Element): (CSSRuleList | undefined)[] {
  const root = element.getRootNode();
  if (!(root instanceof Document || root instanceof ShadowRoot)) return [];
  return [...root.styleSheets, ...root.adoptedStyleSheets].map(readable);
}

function* rulesFor(element: Element): Generator<CSSRule> {
  for (const list of listsFor(element)) if (list) yield* rulesIn(list);
}

/** A rule's selector with those of the rules around it written in. */
function selectorOf(rule: CSSStyleRule): string {
  let outer = rule.parentRule;
  while (outer && !(outer instanceof CSSStyleRule)) outer = outer.parentRule;
  return outer ? rule.selectorText.replaceAll("&", `:is(${selectorOf(outer)})`) : rule.selectorText;
}

/** The value that an !important declaration gives a property, if one does. */
export function importantValue(element: Element, property: string): string | undefined {
  const winners = rulesOf(element, [property]).rules?.flatMap(({ rule }) =>
    rule.inactive ? [] : (rule.declarations ?? []),
  );
  return winners?.find(({ value }) => value.endsWith(IMPORTANT))?.value.slice(0, -IMPORTANT.length);
}

const ON_DEMAND = /(?<!\\):(hover|focus-within|focus-visible|focus)\b/g;

/** Whether a rule changes how visible an element is while it, or something around it, is hovered or focused. */
export function showsOnHover(element: Element): boolean {
  return rulesFor(element).some((rule) => {
    if (!(rule instanceof CSSStyleRule) || !(rule.style.opacity || rule.style.visibility || rule.style.display))
      return false;
    const selector = selectorOf(rule);
    const always = selector.replace(ON_DEMAND, ":is(*)");
    // Inside :is(), a part that cannot be matched is no error.
    return always !== selector && element.matches(`:is(${always})`);
  });
}

/** Whether keyframes of a name exist; undefined if a sheet that cannot be read may have them. */
export function hasKeyframes(element: Element, name: string): boolean | undefined {
  const scopes = new Set([element, document.documentElement]);
  for (const scope of scopes) {
    for (const rule of rulesFor(scope)) if (rule instanceof CSSKeyframesRule && rule.name === name) return true;
  }
  return [...scopes].flatMap(listsFor).includes(undefined) ? undefined : false;
}

/** The page's rules that insist on no transition or no animation, each with the property that does. */
export function silencingRules(): { selector: string; property: string }[] {
  const properties = ["transition-duration", "transition-property", "animation-name", "animation-duration"];
  return [...rulesFor(document.documentElement)].flatMap((rule) => {
    if (!(rule instanceof CSSStyleRule)) return [];
    const { style } = rule;
    const property = properties.find(
      (name) => style.getPropertyPriority(name) && /^(none|0s)$/.test(style.getPropertyValue(name)),
    );
    return property ? [{ selector: `:is(${selectorOf(rule)})`, property }] : [];
  });
}

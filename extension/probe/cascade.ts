/** Finds the style rules that match an element, with what the cascade orders them by. */
import { matches, shadowOf } from "./dom";
import { specificity, splitList } from "./specificity";

export interface Match {
  style: CSSStyleDeclaration;
  /** Null for the style attribute. */
  sheet: CSSStyleSheet | null;
  selector: string;
  within: string[];
  active: boolean;
  /** 1 for the rules of a shadow tree that reach out to its host or into a slot, and otherwise 0. */
  tree: number;
  /** The place of each enclosing layer among its siblings, ending in Infinity. */
  layer: number[];
  specificity: number;
}

/** What the rules around a rule make of it. */
interface Context {
  sheet: CSSStyleSheet;
  /** The selector list as it matches, and as one would write it out. */
  selectors?: { exact: string[]; plain: string[] };
  scope?: CSSScopeRule;
  within: string[];
  active: boolean;
  layer: Layer;
}

class Layer {
  private readonly inner = new Map<unknown, Layer>();

  constructor(readonly path: number[] = []) {}

  /** Declares a layer within this one. Each nameless one is new. */
  enter(name: string): Layer {
    return (name ? name.split(".") : [{}]).reduce((outer: Layer, part: unknown) => {
      const layer = outer.inner.get(part) ?? new Layer([...outer.path, outer.inner.size]);
      outer.inner.set(part, layer);
      return layer;
    }, this);
  }
}

function nested(list: string, outer: Context["selectors"]): NonNullable<Context["selectors"]> {
  const own = splitList(list);
  if (!outer) return { exact: own, plain: own };
  const fill = (selector: string, parent: string): string =>
    selector.replace(/\\.|"(?:\\.|[^"\\])*"|&/gs, (token) => (token === "&" ? parent : token));
  return {
    exact: own.map((selector) => fill(selector, `:is(${outer.exact.join()})`)),
    plain: outer.plain.flatMap((parent) => own.map((selector) => fill(selector, parent))).slice(0, 64),
  };
}

function matchesInScope(element: Element, selector: string, { start, end }: CSSScopeRule): boolean {
  const root = element.closest(start ?? "*");
  const limit = end && element.closest(end);
  if (!root || (limit && limit !== root && root.contains(limit))) return false;
  const rooted = /:scope|&/.test(selector) ? selector.replaceAll("&", ":scope") : `:scope ${selector}`;
  return root === element ? matches(element, rooted) : [...root.querySelectorAll(rooted)].includes(element);
}

/** No API says whether a container query holds, so a rule of our own is tried under it, within one task. */
function containerHolds(root: Document | ShadowRoot, element: Element, selector: string, query: string): boolean {
  const sheet = new CSSStyleSheet();
  const rule = (holds: number): string => `${selector} { --layout-delta-holds: ${holds} }`;
  sheet.replaceSync(`${rule(0)} ${query} { ${rule(1)} }`);
  root.adoptedStyleSheets.push(sheet);
  const holds = getComputedStyle(element).getPropertyValue("--layout-delta-holds") === "1";
  root.adoptedStyleSheets.pop();
  return holds;
}

function under(context: Context, condition: string, holds: boolean): Context {
  return { ...context, within: [...context.within, condition], active: context.active && holds };
}

function underMedia(context: Context, { mediaText }: MediaList): Context {
  if (/^(all|screen|)$/.test(mediaText)) return context;
  return under(context, `@media ${mediaText}`, matchMedia(mediaText).matches);
}

function inLayer(context: Context, name: string): Context {
  return { ...under(context, `@layer ${name}`.trim(), true), layer: context.layer.enter(name) };
}

/** The matches in the order of their sheets, and the sheets that could not be read. */
export function matchesOf(element: Element): { found: Match[]; unread: Set<CSSStyleSheet> } {
  const found: Match[] = [];
  const unread = new Set<CSSStyleSheet>();

  const search = (root: Document | ShadowRoot, tree: number, fits: (selector: string) => boolean): void => {
    const take = (style: CSSStyleDeclaration, context: Context): void => {
      const { selectors, scope, sheet, within, layer } = context;
      const test = scope ? (selector: string): boolean => matchesInScope(element, selector, scope) : fits;
      const matching = selectors?.exact.filter(test).join();
      if (!selectors || !matching) return;
      const holds = (query: string): boolean =>
        !query.startsWith("@container") || containerHolds(root, element, matching, query);
      found.push({
        style,
        sheet,
        selector: selectors.plain.find(test) ?? matching,
        within,
        active: context.active && within.every(holds),
        tree,
        layer: [...layer.path, Infinity],
        specificity: specificity(matching),
      });
    };

    const visit = (rule: CSSRule, context: Context): void => {
      let inner = context;
      if (rule instanceof CSSStyleRule) {
        // Most rules are plain and do not match, and are not worth taking apart.
        const plain = !context.selectors && !context.scope && tree === 0 && rule.cssRules.length === 0;
        if (plain && !fits(rule.selectorText)) return;
        inner = { ...context, selectors: nested(rule.selectorText, context.selectors) };
        take(rule.style, inner);
      } else if (rule instanceof CSSMediaRule) inner = underMedia(context, rule.media);
      else if (rule instanceof CSSContainerRule) inner = under(context, `@container ${rule.conditionText}`, true);
      else if (rule instanceof CSSLayerBlockRule) inner = inLayer(context, rule.name);
      else if (rule instanceof CSSScopeRule) inner = { ...context, scope: rule };
      else if (rule instanceof CSSSupportsRule && CSS.supports(rule.conditionText)) {
        inner = under(context, `@supports ${rule.conditionText}`, true);
      } else {
        if (rule instanceof CSSNestedDeclarations) take(rule.style, context);
        if (rule instanceof CSSLayerStatementRule) for (const name of rule.nameList) context.layer.enter(name);
        if (rule instanceof CSSImportRule && rule.styleSheet) {
          const layered = rule.layerName === null ? context : inLayer(context, rule.layerName);
          visitSheet({ ...underMedia(layered, rule.media), sheet: rule.styleSheet });
        }
        return;
      }
      for (const child of rule.cssRules) visit(child, inner);
    };

    const visitSheet = (context: Context): void => {
      let rules: CSSRuleList;
      try {
        rules = context.sheet.cssRules;
      } catch {
        unread.add(context.sheet); // it is from another origin
        return;
      }
      for (const rule of rules) visit(rule, context);
    };

    const layer = new Layer();
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      if (!sheet.disabled) visitSheet(underMedia({ sheet, within: [], active: true, layer }, sheet.media));
    }
  };

  const reaching = (pattern: RegExp) => (selector: string) => {
    const found = pattern.exec(selector);
    return found !== null && matches(element, found[1] ?? "*");
  };
  const [shadow, slotted] = [shadowOf(element), element.assignedSlot?.getRootNode()];
  if (shadow) search(shadow, 1, reaching(/^:host(?:\(([^ ]+)\))?$/));
  if (slotted instanceof ShadowRoot) search(slotted, 1, reaching(/::slotted\((.+)\)$/));
  const root = element.getRootNode() as Document | ShadowRoot;
  // A selector that starts at the host does not match from inside a script.
  const withoutHost = (selector: string): string => selector.replace(/^:host (?![>+~])/, "");
  search(root, 0, (selector) => matches(element, root === document ? selector : withoutHost(selector)));
  if (element instanceof HTMLElement || element instanceof SVGElement) {
    const { style } = element;

    found.push({ style, sheet: null, selector: "", within: [], active: true, tree: 0, layer: [], specificity: 0 });
  }
  return { found, unread };
}

/** Whether a declaration of one match beats that of a match which came before it. */
export function beats(later: Match, earlier: Match, important: boolean): boolean {
  const direction = important ? -1 : 1;
  if (later.tree !== earlier.tree) return direction * (earlier.tree - later.tree) > 0;
  if (!later.sheet || !earlier.sheet) return !later.sheet;
  const at = later.layer.findIndex((place, depth) => place !== earlier.layer[depth]);
  if (at >= 0) return (later.layer[at] ?? 0) > (earlier.layer[at] ?? 0) !== important;
  return later.specificity >= earlier.specificity;
}

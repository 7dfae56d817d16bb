/** The declarations that win the cascade for an element, grouped by their rules. */
import type { Clues, Declaration, RuleClue, SheetClue } from "../protocol/wire.gen";
import { beats, type Match, matchesOf } from "./cascade";
import { parentOf, shadowOf } from "./dom";

/** The longhands that place an element, and those by which a flex or grid parent places its children. */
const PLACING =
  /^(display|position|top|right|bottom|left|float|(min-|max-)?(width|height)|aspect-ratio|(margin|padding)-.+|flex-(grow|shrink|basis)|order|(align|justify)-self|grid-(row|column)-.+|transform|translate|scale|rotate)$/;
const ARRANGING =
  /^(display|flex-(direction|wrap)|(row|column)-gap|(align|justify)-(items|content)|grid-(template|auto)-.+)$/;
/** A style element's text is sent for the sake of its source map, up to this length. */
const MAX_SHEET = 2 << 20;

interface Entry extends Declaration {
  match: Match;
  important: boolean;
}

/** A detached style, by which the browser says what a shorthand sets. */
let scratch: CSSStyleDeclaration | undefined;

function longhandsOf(property: string): string[] {
  scratch ??= new Option().style;
  scratch.cssText = `${property}: initial`;
  return [...scratch];
}

/** The physical property that a logical one comes to. */
function physical(property: string, { direction, writingMode }: CSSStyleDeclaration): string {
  const upright = writingMode.startsWith("horizontal");
  const inline = upright ? ["left", "right"] : ["top", "bottom"];
  const block = upright ? ["top", "bottom"] : writingMode.endsWith("rl") ? ["right", "left"] : ["left", "right"];
  if (direction === "rtl") inline.reverse();
  return property
    .replace(/(inline|block)-size/, (_, axis) => ((axis === "inline") === upright ? "width" : "height"))
    .replace(
      /(inline|block)-(start|end)/,
      (_, axis, end) => `${(axis === "inline" ? inline : block)[end === "end" ? 1 : 0]}`,
    )
    .replace(/^inset-/, "");
}

function entriesOf(match: Match): Entry[] {
  const names = [...match.style.cssText.matchAll(/(?:^|; )([-\w]+): /g)].map(([, name]) => name ?? "");
  return [...new Set(names)].flatMap((property) => {
    const important = match.style.getPropertyPriority(property) !== "";
    const value = match.style.getPropertyValue(property);
    // A shorthand with a variable in it has no value once a part of it is set again.
    if (!value && ![...match.style].includes(property)) return [];
    return [
      { match, important, property, value: (value.slice(0, 200) || "var(…)") + (important ? " !important" : "") },
    ];
  });
}

/** The winners for the wanted longhands, then what would win if its query held. */
function winners(element: Element, matches: Match[], wanted: (longhand: string) => boolean): Entry[] {
  const style = getComputedStyle(element);
  const entries = matches.flatMap(entriesOf).map((entry) => ({
    entry,
    sets: longhandsOf(entry.property)
      .map((longhand) => physical(longhand, style))
      .filter(wanted),
  }));
  const cascade = (all: boolean): Set<Entry> => {
    const best = new Map<string, Entry>();
    for (const { entry, sets } of entries.filter(({ entry }) => all || entry.match.active)) {
      for (const longhand of sets) {
        const rival = best.get(longhand);
        const equal = rival?.important === entry.important;
        const wins = equal
          ? rival.match === entry.match || beats(entry.match, rival.match, entry.important)
          : entry.important;
        if (!rival || wins) best.set(longhand, entry);
      }
    }
    return new Set(best.values());
  };
  const [now, otherwise] = [cascade(false), cascade(true)];
  return entries.map(({ entry }) => entry).filter((entry) => (entry.match.active ? now : otherwise).has(entry));
}

function makerOf(sheet: CSSStyleSheet): string | undefined {
  const node = sheet.ownerNode instanceof Element ? sheet.ownerNode : undefined;
  if (node?.hasAttribute("data-emotion")) return "emotion";
  if (node?.hasAttribute("data-styled")) return "styled-components";
  if (node?.matches("[data-jss], #_goober")) return "css-in-js";
  // Version 4 has a layer of this name, and version 3 starts with its own variables.
  const marks = (rule: CSSRule, at: number): boolean =>
    rule instanceof CSSLayerBlockRule
      ? rule.name === "theme" && /--(default-font|spacing)/.test(rule.cssText)
      : at < 8 && rule instanceof CSSStyleRule && rule.style.cssText.includes("--tw-");
  return Iterator.from(sheet.cssRules).take(200).some(marks) ? "tailwind" : undefined;
}

/** The host of the shadow tree that has a sheet, whose rules reach an element or its parent. */
function hostOf(sheet: CSSStyleSheet, element: Element): Element | undefined {
  return [element, parentOf(element) ?? element]
    .flatMap((at) => [at.getRootNode(), shadowOf(at), at.assignedSlot?.getRootNode()])
    .filter((root) => root instanceof ShadowRoot)
    .find((root) => [...root.styleSheets, ...root.adoptedStyleSheets].includes(sheet))?.host;
}

function sheetClue(sheet: CSSStyleSheet, element: Element): SheetClue {
  const node = sheet.ownerNode instanceof Element ? sheet.ownerNode : undefined;
  const text = node?.textContent ?? "";
  return {
    file: node?.getAttribute("data-vite-dev-id") ?? undefined,
    url: sheet.href ?? undefined,
    text: text.length < MAX_SHEET && text.includes("sourceMappingURL=") ? text : undefined,
    maker: makerOf(sheet),
    host: hostOf(sheet, element)?.localName,
  };
}

/** A reset's zeros and a plain box say nothing about where an element is. */
function isTelling({ match, value }: Entry): boolean {
  return (
    !(/^(0(px)?|block|static)$/.test(value) && match.sheet && match.specificity < 1000) &&
    !match.within.includes("@media print")
  );
}

/**
 * The rules that win for properties. With none given, those that place the element, and its parent's
 * flex or grid rules. The most telling come first, and those that are not active last.
 */
export function rulesOf(element: Element, properties?: string[]): Pick<Clues, "rules" | "sheets" | "unread"> {
  const { found, unread } = matchesOf(element);
  const asked = properties?.flatMap(longhandsOf).map((longhand) => physical(longhand, getComputedStyle(element))) ?? [];
  const own = properties?.length
    ? winners(element, found, (longhand) => asked.includes(longhand))
    : winners(element, found, (longhand) => PLACING.test(longhand)).filter(isTelling);
  const parent = properties?.length ? null : parentOf(element);
  const arranges = parent && /flex|grid/.test(getComputedStyle(parent).display);
  const parents = arranges ? winners(parent, matchesOf(parent).found, (longhand) => ARRANGING.test(longhand)) : [];

  const sheets: CSSStyleSheet[] = [];
  const grouped = (entries: Entry[], parent: boolean): RuleClue[] =>
    [...Map.groupBy(entries, ({ match }) => match)]
      .reverse()
      .sort(([a], [b]) => Number(beats(b, a, false)) - Number(beats(a, b, false)))
      .map(([{ sheet, selector, within, active }, group]) => {
        if (sheet && !sheets.includes(sheet)) sheets.push(sheet);
        const declarations = group.map(({ property, value }) => ({ property, value }));
        const rule = { selector: selector.slice(0, 500), declarations, within, inactive: !active, parent };
        return { rule, sheet: sheet ? sheets.indexOf(sheet) : -1 };
      });
  const rules = [...grouped(own, false), ...grouped(parents, true)];
  rules.sort((a, b) => Number(a.rule.inactive) - Number(b.rule.inactive));
  // A font service's sheet places nothing.
  const hidden = [...unread].filter(({ href }) => !/font|typekit/i.test(href ?? ""));
  return { rules, sheets: sheets.map((sheet) => sheetClue(sheet, element)), unread: hidden.length };
}

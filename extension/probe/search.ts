/** Finds elements anywhere in a page. Cheap tests go through all of it, and dear ones over the best few. */
import { fail } from "../protocol/failure";
import type { Match, Matches, SearchQuery } from "../protocol/wire.gen";
import { ancestorsOf, childrenOf, isContent, parentOf, shadowRoots } from "./dom";
import { hintOf, itemOf, nameOf, plain } from "./item";
import { withoutPreviews } from "./rest";
import { CONTROL_SELECTOR, CONTROLS, GROUPS, roleOf, SIGHTS } from "./roles";
import { selectAll, selectOne } from "./select";
import type { Clippers } from "./sight";
import { textOf } from "./text";

/** wire.SearchLimit */
const LIMIT = 20;
const SHORTLIST = 60;
const CANDIDATES = `${CONTROL_SELECTOR}, h1, h2, h3, h4, h5, h6, img, iframe, nav, main, aside, header, footer, dialog, table, fieldset, [aria-label], [aria-labelledby]`;
const NAMING = ["aria-label", "title", "placeholder", "alt"];
const FIELDS = ["textbox", "searchbox", "combobox", "spinbutton"];
const ALIASES = new Map(Object.entries({ field: FIELDS, input: FIELDS, image: ["img"], dropdown: ["combobox"] }));

interface Found {
  element: Element;
  score: number;
  context?: string;
}

/** Without case or accents. */
function fold(text: string): string {
  const lower = text.toLowerCase();
  return /[^\0-\x7f]/.test(lower) ? lower.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ς", "σ") : lower;
}

function rolesMeant(word: string): string[] {
  return ALIASES.get(word) ?? (CONTROLS.has(word) || GROUPS.has(word) || SIGHTS.has(word) ? [word] : []);
}

/** How well a folded name answers the words; 0 if it lacks one. */
function fit(name: string, words: string[]): number {
  if (!words.every((word) => name.includes(word))) return 0;
  const [phrase, tidy] = [words.join(" "), name.replace(/\s+/g, " ").trim()];
  if (tidy === phrase) return 100;
  const place = tidy.startsWith(phrase) ? 60 : ` ${tidy}`.includes(` ${phrase}`) ? 50 : 30;
  return place + (20 * phrase.length) / tidy.length;
}

/** All that an element's name could be made of, read with no layout and no styles. */
function rawName(element: Element, labels: Map<Element, string>, inShadow: boolean): string {
  const kind = element.localName;
  const holdsMuch = /^(nav|main|aside|header|footer|dialog|table|select|textarea)$/.test(kind);
  let name = holdsMuch ? "" : inShadow || kind.includes("-") ? textOf(element, 200) : element.textContent.slice(0, 400);
  if (element.firstElementChild && name.trim() === "") {
    const picture = element.querySelector("[alt], [aria-label]");
    name = picture?.getAttribute("alt") ?? picture?.getAttribute("aria-label") ?? "";
  }
  for (const attribute of element.getAttributeNames()) {
    if (NAMING.includes(attribute)) name += ` ${element.getAttribute(attribute)}`;
    else if (attribute === "aria-labelledby")
      name += ` ${element.ariaLabelledByElements?.map(({ textContent }) => textContent).join(" ")}`;
  }
  if (element instanceof HTMLInputElement && /^(submit|button|reset)$/.test(element.type))
    name += ` ${element.value || element.type}`;
  const label = labels.get(element);
  if (label) return `${name} ${label}`;
  return holdsMuch || name.trim() ? name : hintOf(element);
}

/** The field that a label stands beside but is not tied to, as in the forms of many libraries. */
function fieldBeside(label: Element): Element | undefined {
  for (const row of ancestorsOf(label).take(3)) {
    const field = row.querySelector("input:not([type=hidden]), select, textarea, [role=combobox]");
    if (row.getElementsByTagName("label").item(1)) return undefined;
    if (field) return field;
  }
  return undefined;
}

function semantic(query: string, roots: (Document | ShadowRoot)[]): Found[] {
  const words = fold(query)
    .replace(/["“”«»]/g, " ")
    .split(/\s+/)
    .filter(Boolean);
  // A role may be named first or last, and may as well be a word of the name.
  const readings = [0, words.length - 1]
    .map((at) => ({ roles: rolesMeant(words[at] ?? ""), rest: words.toSpliced(at, 1) }))
    .filter(({ roles }) => roles.length > 0);
  const scoreOf = (element: Element, name: string): number =>
    readings.reduce(
      (best, { roles, rest }) => {
        const score = rest.length === 0 ? 60 : fit(name, rest);
        return score && roles.includes(roleOf(element)) ? Math.max(best, score + 10) : best;
      },
      fit(name, words),
    );
  const found: Found[] = [];
  const labels = new Map<Element, string>();
  for (const root of roots) {
    for (const label of root.querySelectorAll("label")) {
      const text = root === document ? label.textContent : textOf(label, 200);
      const field = label.control ?? fieldBeside(label);
      if (field) labels.set(field, `${labels.get(field) ?? ""} ${text}`);
    }
    for (const element of root.querySelectorAll(CANDIDATES)) {
      const score = scoreOf(element, fold(rawName(element, labels, root !== document)));
      if (score > 0) found.push({ element, score: score - (element.checkVisibility() ? 0 : 50) });
    }
  }
  found.sort((a, b) => b.score - a.score);
  for (const one of found.slice(0, SHORTLIST)) {
    const role = roleOf(one.element);
    // What matches by a title or by hidden text, but is called something else, comes last.
    const names = [nameOf(one.element, role) || hintOf(one.element), labels.get(one.element) ?? ""];
    one.score = Math.max(...names.map((name) => scoreOf(one.element, fold(name)))) + (CONTROLS.has(role) ? 5 : 0);
    if (!one.element.checkVisibility({ visibilityProperty: true })) one.score -= 50;
  }
  return [...found.slice(0, SHORTLIST).sort((a, b) => b.score - a.score), ...found.slice(SHORTLIST)];
}

/** The smallest elements that hold the phrase, which may run across several of their children. */
function byText(query: string, roots: (Document | ShadowRoot)[]): Found[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("\\s*"), "g");
  const found = new Map<Element, Found>();
  for (const root of words.length > 0 ? roots : []) {
    const all = fold((root instanceof Document ? root.documentElement : root).textContent);
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_CDATA_SECTION);
    // Where the walker's node begins and ends in all. The walk goes no further than the last hit.
    let [begin, end] = [0, 0];
    const nodeAt = (offset: number): Node => {
      while (end <= offset && walker.nextNode()) {
        begin = end;
        end += fold(walker.currentNode.nodeValue ?? "").length;
      }
      return walker.currentNode;
    };
    for (const { index, 0: hit } of all.matchAll(pattern)) {
      const [first, last] = [nodeAt(index), nodeAt(index + hit.length - 1)];
      let element: Element | null = first.parentElement;
      if (!element || !isContent(element) || element.localName === "textarea") continue;
      while (element && !element.contains(last)) element = element.parentElement;
      element = element?.closest("a[href], button") ?? element ?? (root instanceof ShadowRoot ? root.host : null);
      if (!element || found.has(element)) continue;
      const data = first.nodeValue ?? "";
      const start = Math.max(0, index - begin - 30);
      const context = first === last && start > 0 ? plain(data.slice(start), 100) : undefined;
      const score =
        (first === last && data.trim().length === hit.length ? 25 : 20) - (element.checkVisibility() ? 0 : 50);
      found.set(element, { element, score, context });
    }
  }
  return [...found.values()].sort((a, b) => b.score - a.score);
}

function relatives(element: Element, relation = ""): Element[] {
  const parent = parentOf(element);
  if (relation === "self") return [element];
  if (relation === "parent") return parent ? [parent] : [];
  if (relation === "children") return childrenOf(element);
  if (relation === "siblings") return parent ? childrenOf(parent).filter((other) => other !== element) : [];
  throw fail("bad_input", `there is no relation ${JSON.stringify(relation)}`);
}

/** The text of the nearest ancestor that says more than the element does. */
function contextOf(element: Element): string | undefined {
  const own = textOf(element, 60);
  return ancestorsOf(element)
    .take(4)
    .map((ancestor) => textOf(ancestor, 60))
    .find((text) => text !== own);
}

export function search({ query, mode, relation }: SearchQuery): Matches {
  let found: Found[];
  if (mode === "selector" || mode === "relation") {
    const elements = mode === "selector" ? selectAll(query).filter(isContent) : relatives(selectOne(query), relation);
    found = elements.map((element) => ({ element, score: 0 }));
  } else {
    const roots = [document, ...shadowRoots()];
    found = mode === "semantic" ? semantic(query, roots) : [];
    if (found.length === 0) found = byText(query, roots);
  }
  return withoutPreviews(() => {
    const known: Clippers = new Map();
    const best = found.slice(0, LIMIT).map((one) => ({ ...one, item: itemOf(one.element, undefined, known) }));
    const matches = best.map(({ element, score, context, item }): Match => {
      const twinned = best.some((other) => other.item !== item && other.item.name === item.name);
      return { item, score, context: context ?? (twinned ? contextOf(element) : undefined) };
    });
    return { matches, total: found.length };
  });
}

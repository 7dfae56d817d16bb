/** All that a page knows of where an element is written. The bridge checks it on disk. */
import { HINTS, MAX_HINTS, MAX_NEST, MAX_TEXT, READ } from "../protocol/hints";
import type { ClueQuery, Clues, Hint, Markup, Repeat } from "../protocol/wire.gen";
import { isContent, markupChildren } from "./dom";
import { rulesOf } from "./rules";
import { selectOne } from "./select";

const MAX_ANCESTORS = 4;
const MAX_CHILDREN = 6;

function markupOf(element: Element): Markup {
  // A form's `attributes` may be a field of it. What is in a field is never read.
  const attrs = element
    .getAttributeNames()
    .slice(0, 40)
    .map((name) => [
      name,
      (name === "value" ? "" : (element.getAttribute(name) ?? "")).slice(0, MAX_TEXT).toWellFormed(),
    ]);
  let text = "";
  for (let child = element.firstChild; child && text.length < MAX_TEXT; child = child.nextSibling) {
    if (child instanceof Text) text = (text + child.data.slice(0, 50 * MAX_TEXT)).replace(/\s+/g, " ").trimStart();
  }
  text = element.localName === "textarea" ? "" : text.slice(0, MAX_TEXT).trim().toWellFormed();
  return { tag: element.localName, attrs: Object.fromEntries(attrs), text };
}

function placedMarkupOf(element: Element): Markup {
  const twins = markupChildren(element.parentNode).filter(({ localName }) => localName === element.localName);
  return { ...markupOf(element), nth: twins.indexOf(element) + 1, of: twins.length };
}

/** Whatever answers in the page's world is the page's to choose, so only well-formed parts are kept. */
function wellFormed(hint: Partial<Hint>): Hint {
  const text = (value: unknown): string => (typeof value === "string" ? value.slice(0, 2000).toWellFormed() : "");
  const count = (value: unknown): number => Math.max(0, Number(value) | 0);
  const { file, script, line, column, shifted, renewed, around, owner, component, nest } = hint;
  const markup = (given: Markup): Markup => {
    // A reader that cannot see the props gives none, which is not to say that there are none.
    const attrs = given.attrs && Object.entries(given.attrs).slice(0, 40);
    return {
      tag: text(given.tag),
      text: text(given.text),
      attrs: attrs && Object.fromEntries(attrs.map(([name, value]) => [text(name), text(value)])),
      nth: count(given.nth),
      of: count(given.of),
    };
  };
  return {
    file: text(file),
    script: text(script),
    line: count(line),
    column: count(column),
    shifted: shifted === true,
    renewed: renewed === true,
    around: around === true,
    owner: text(owner),
    component: component && markup(component),
    nest: nest?.slice(0, MAX_NEST).map(markup),
  };
}

function hintsOf(element: Element): Hint[] {
  let answer = "[]";
  const hear = (event: Event): void => {
    if (event instanceof CustomEvent) answer = event.detail;
  };
  element.addEventListener(HINTS, hear);
  element.dispatchEvent(new Event(READ, { composed: true }));
  element.removeEventListener(HINTS, hear);
  try {
    return (JSON.parse(answer) as Hint[]).slice(0, MAX_HINTS).map(wellFormed);
  } catch {
    return []; // the bridge searches instead
  }
}

const isItem = (element: Element): boolean => /^(li|tr|option|dt|dd)$|-/.test(element.localName);

function isAlike(a: Element, b: Element): boolean {
  if (a.localName !== b.localName) return false;
  return isItem(a) || a.classList[0] === b.classList[0] || b.classList.contains(a.classList[0] ?? "");
}

/** Where the element, and each of its ancestors, stands among siblings that hold the like of it. */
function repeatsOf(line: Element[]): Repeat[] {
  const holdsLike = (other: Element, up: number): boolean =>
    isAlike(line[up] ?? other, other) && (up === 0 || markupChildren(other).some((child) => holdsLike(child, up - 1)));
  return line.flatMap((at, up) => {
    const alike = markupChildren(at.parentNode).filter((other) => holdsLike(other, up));
    const marked = isItem(at) || at.classList.length > 0;
    return alike.length > 1 ? [{ up, item: alike.indexOf(at) + 1, items: alike.length, marked }] : [];
  });
}

export function clues({ selector, properties }: ClueQuery): Clues {
  const element = selectOne(selector);
  const ancestors: Element[] = [];
  for (let at = element.parentElement; at && ancestors.length < MAX_ANCESTORS; at = at.parentElement) {
    ancestors.push(at);
  }
  const sibling = (other: Element | null): Markup | undefined =>
    other && isContent(other) ? markupOf(other) : undefined;
  return {
    page: location.href,
    loadedAt: Math.floor(performance.timeOrigin),
    element: placedMarkupOf(element),
    ancestors: ancestors.map(placedMarkupOf),
    children: markupChildren(element).filter(isContent).slice(0, MAX_CHILDREN).map(markupOf),
    before: sibling(element.previousElementSibling),
    after: sibling(element.nextElementSibling),
    hints: hintsOf(element),
    annotated: document.body?.querySelector(":scope > astro-dev-toolbar") != null,
    repeats: repeatsOf([element, ...ancestors]),
    ...rulesOf(element, properties),
  };
}

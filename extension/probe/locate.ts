/** Finds an element again in a page that has been rendered anew: that element, or nothing. */
import { addressOf } from "../protocol/address";
import { placed, since } from "../protocol/box";
import type { Box, Locator, Twins } from "../protocol/wire.gen";
import { anchorsOf, classOf, idOf, pathOf, TEST_IDS, testIdOf } from "./anchors";
import { isContent, markupChildren, ownerOf, queryDeep, shadowOf } from "./dom";
import { host } from "./host";
import { nearest, phrasesAround, type Whose, whose } from "./phrases";
import { unscrolled, withoutPreviews } from "./rest";
import { openingOf, textOf, wordsOf } from "./text";

const ROW_TEXT = 200;
const MAX_ROWS = 2000;
const SHADOW_STEP = "s";

/** Turns most elements away on their first words, without reading the rest. */
function says(element: Element, words: string): boolean {
  return words.startsWith(openingOf(element)) && wordsOf(element) === words;
}

function query({ shape }: Locator, selector: string): Element[] {
  return shape.includes(SHADOW_STEP) ? queryDeep(selector) : [...document.querySelectorAll(selector)];
}

function hasClass(element: Element, { anchors }: Locator): boolean {
  return classOf(element) === (anchors.class ?? "");
}

/** An element that bears another name is another element, however alike they look. */
function bearsAnotherName(element: Element, { anchors: { id, testId } }: Locator): boolean {
  const differs = (name: string | undefined, its: string): boolean => Boolean(name) && its !== "" && its !== name;
  return differs(id, idOf(element)) || differs(testId, testIdOf(element));
}

/** The elements of a locator's kind that say what it said. */
function worded(locator: Locator): Element[] {
  return query(locator, CSS.escape(locator.kind)).filter(
    (element) => says(element, locator.text) && !bearsAnotherName(element, locator),
  );
}

/** The elements that look like a locator's, for each way of telling, the surest first. */
function* lookalikes(locator: Locator): Generator<[string, Element[]]> {
  const { id, testId } = locator.anchors;
  if (id) yield ["id", query(locator, `#${CSS.escape(id)}`)];
  if (testId) yield ["testId", query(locator, TEST_IDS.map((name) => `[${name}="${CSS.escape(testId)}"]`).join())];
  const alike = worded(locator);
  yield ["look", alike.filter((element) => hasClass(element, locator))];
  if (locator.text) yield ["text", alike];
  // With other words, as a live figure always has, it is told by classes that nothing else bears.
  const classes = locator.anchors.class?.split(" ").map((name) => `.${CSS.escape(name)}`);
  const [only, ...more] = classes ? query(locator, CSS.escape(locator.kind) + classes.join("")) : [];
  if (!only || more.length > 0 || bearsAnotherName(only, locator)) return;
  if (!locator.beside?.includes(wordsOf(only))) yield ["class", [only]];
}

function ancestor(element: Element, up: number): Element {
  let at = element;
  for (let step = 0; step < up; step++) at = ownerOf(at) ?? at;
  return at;
}

function contains(outer: Element, inner: Element | undefined): boolean {
  for (let at = inner ?? null; at; at = ownerOf(at)) if (at === outer) return true;
  return false;
}

/** The largest part of the page that holds one twin and neither of its neighbours. */
function rowOf(twin: Element, twins: Element[]): Element {
  const index = twins.indexOf(twin);
  let row = twin;
  for (let up = ownerOf(row); up; up = ownerOf(up)) {
    if (contains(up, twins[index - 1]) || contains(up, twins[index + 1])) break;
    row = up;
  }
  return row;
}

function standing(element: Element, twins: Element[]): Twins {
  const index = twins.indexOf(element);
  const place: Twins = { index, count: twins.length };
  if (twins.length < 2 || twins.length > MAX_ROWS) return place;
  // The nearest ancestor whose text no other twin's has, so that little else has to stay the same.
  const widest = textOf(rowOf(element, twins), ROW_TEXT);
  for (let up = 0, row = ""; row !== widest && up < 12; up++) {
    row = textOf(ancestor(element, up), ROW_TEXT);
    if (row && twins.every((twin) => twin === element || textOf(ancestor(twin, up), ROW_TEXT) !== row)) {
      return { ...place, row, up };
    }
  }
  return place;
}

function isInRow(element: Element, { row, up = 0 }: Twins): boolean {
  // One level more allows for a new wrapper.
  return [up, up + 1].some((levels) => textOf(ancestor(element, levels), ROW_TEXT) === row);
}

function choose(twins: Element[], was: Twins): Element | undefined {
  if (was.row) {
    const inRow = twins.filter((twin) => isInRow(twin, was));
    if (inRow.length === 1) return inRow[0];
  }
  if (twins.length === was.count) return twins[was.index];
  // Wrappers of the same kind have the same text, and the element is as far from the innermost as it was.
  const nested = twins.every((twin, index) => index === 0 || twins[index - 1]?.contains(twin));
  return nested && twins.length > was.count ? twins[twins.length - was.count + was.index] : undefined;
}

function siblingsIn(parent: ParentNode): Element[] {
  return markupChildren(parent).filter(isContent);
}

/** Libraries add their popups to the body, so its count of children says nothing. */
function shapeOf(element: Element): string {
  const steps: string[] = [];
  for (let at: Element | null = element; at?.parentNode && at.parentNode !== document; at = ownerOf(at)) {
    const siblings = siblingsIn(at.parentNode);
    steps.unshift(`${siblings.indexOf(at)}/${at.parentNode === document.body ? "" : siblings.length}`);
    if (at.parentNode instanceof ShadowRoot) steps.unshift(SHADOW_STEP);
  }
  return steps.join(" ");
}

function atShape(shape: string): Element | undefined {
  let at: Element | ShadowRoot | null | undefined = document.documentElement;
  for (const step of shape.split(" ").filter(Boolean)) {
    if (!at) return undefined;
    at = step === SHADOW_STEP ? shadowOf(at as Element) : siblingsIn(at)[Number.parseInt(step, 10)];
  }
  return at instanceof Element && shapeOf(at) === shape ? at : undefined;
}

function alikeOf(element: Element): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const first = element.classList.item(0);
  return [...root.querySelectorAll(CSS.escape(element.localName) + (first ? `.${CSS.escape(first)}` : ""))];
}

function besideOf(element: Element, alike: Element[]): string[] {
  const at = alike.indexOf(element);
  return [alike[at - 1], alike[at + 1], element.previousElementSibling, element.nextElementSibling]
    .map((other) => (other ? wordsOf(other) : ""))
    .filter(Boolean);
}

function placeOf(element: Element): Box {
  return placed(
    withoutPreviews(() => unscrolled()(element)),
    { x: 0, y: 0, scale: 1 },
  );
}

/** A virtual list shows far rows in the same elements, with other words, neighbours and places. */
function isFarRow(element: Element, { text, beside = [], rest }: Locator): boolean {
  if (!rest || beside.length === 0 || wordsOf(element) === text) return false;
  const { dx, dy } = since(placeOf(element), rest);
  const far = Math.abs(dy) > 2 * rest.h || Math.abs(dx) > 2 * rest.w;
  return far && !besideOf(element, alikeOf(element)).some((words) => beside.includes(words));
}

export function locate(element: Element): Locator {
  const alike = alikeOf(element);
  const locator: Locator = {
    frame: host.frame === 0 ? undefined : (host.address ?? addressOf(location.href)),
    kind: element.localName,
    text: wordsOf(element),
    anchors: { ...anchorsOf(element), path: pathOf(element) },
    twins: {},
    shape: shapeOf(element),
    beside: besideOf(element, alike),
    rest: placeOf(element),
  };
  let twins: Element[] = [];
  for (const [way, those] of lookalikes(locator)) {
    locator.twins[way] = standing(element, those);
    if (those.length > twins.length) twins = those;
  }
  const rows = nearest(element, twins).map((twin) => rowOf(twin, twins));
  const row = rows.length > 0 ? rowOf(element, twins) : element;
  locator.phrases = phrasesAround(row, [...rows, ...nearest(element, alike)]);
  return locator;
}

/** Whether an element that was a locator's still is. Frameworks reuse a row's elements for the next row. */
export function isStillIt(element: Element, locator: Locator): boolean {
  if (!element.isConnected) return false;
  const { id, testId, look } = locator.twins;
  if (id?.count === 1) return idOf(element) === locator.anchors.id;
  if (testId?.count === 1) return testIdOf(element) === locator.anchors.testId;
  return wordsOf(element) === locator.text && (!look?.row || isInRow(element, look));
}

/** Its text or its tag may be what changed. Then all else must be as it was, and it no neighbour. */
function inPlace(locator: Locator): Element | undefined {
  const there = atShape(locator.shape);
  if (!there) return undefined;
  const words = wordsOf(there);
  if (words === locator.text) return there;
  const akin = there.localName === locator.kind || hasClass(there, locator);
  return akin && !locator.beside?.includes(words) && !isFarRow(there, locator) ? there : undefined;
}

/** The element in a locator's place, if it and the text that told it from its twins are as they were. */
function untouched(locator: Locator): Element | undefined {
  const [there, { look }] = [atShape(locator.shape), locator.twins];
  if (there?.localName !== locator.kind || !hasClass(there, locator) || bearsAnotherName(there, locator))
    return undefined;
  if (wordsOf(there) !== locator.text) return undefined;
  if (look?.row) return isInRow(there, look) ? there : undefined;
  const told = ({ twins, phrases }: Locator): string => [twins.look?.index, twins.look?.count, phrases?.own].join();
  return (look?.count === 1 && locator.text) || told(locate(there)) === told(locator) ? there : undefined;
}

export function find(locator: Locator): Element | null {
  const found = search(locator);
  return found && found === atShape(locator.shape) ? found : (untouched(locator) ?? found);
}

function search(locator: Locator): Element | null {
  const twinned = Object.values(locator.twins).some(({ count }) => count > 1);
  // Only the text around a twin can tell it from the others.
  const around = twinned && Boolean(locator.phrases?.own?.length);
  const rowIs = (element: Element): Whose => whose(element, locator.phrases, around);
  const guesses: (Element | undefined)[] = [];
  for (const [way, twins] of lookalikes(locator)) {
    const was = locator.twins[way];
    const found = was && choose(twins, was);
    const named = was?.count === 1 && (way === "id" || way === "testId");
    if (found && !named && isFarRow(found, locator)) continue;
    if (found && (named || !twinned || rowIs(found) === "own")) return found;
    guesses.push(found);
  }
  const guess = [...guesses, inPlace(locator)].find((one) => one && rowIs(one) !== "another's");
  // A row with new text is the element's, renamed, only if the old text has gone.
  const rivals = around ? worded(locator).slice(0, MAX_ROWS) : [];
  const [stayed, second] = rivals.filter((one) => rowIs(one) === "own");
  if (!stayed) return guess ?? null;
  return !second && (locator.text || hasClass(stayed, locator) || guess?.contains(stayed)) ? stayed : null;
}

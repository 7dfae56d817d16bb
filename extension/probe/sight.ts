/** Whether a person can see an element, and if not, what is responsible. */
import { type Point, shared } from "../protocol/box";
import type { Box, Hindrance, Obstacle } from "../protocol/wire.gen";
import { boxOf, flatParent, isWithin, parentOf, shadowOf, viewport } from "./dom";
import { host } from "./host";
import { nodeOf } from "./node";
import { textOf } from "./text";

/** Where in a box to look for an uncovered point, as shares of its size. */
const SPOTS = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.1],
  [0.5, 0.9],
] as const;
const FAR = 1e7;

interface Clipper {
  element: Element;
  box: Box;
  overflow: string;
}

/** What one look at a page has learnt about its clipping boxes. It is good until the page changes. */
export type Clippers = Map<Element, Clipper[]>;

export function obstacle(kind: Hindrance, by?: Element, property?: string): Obstacle {
  return { kind, by: by && nodeOf(by, textOf(by, 30)), property };
}

/** An element and all that it is rendered in, innermost first. */
export function* lineOf(element: Element): Generator<Element> {
  for (let at: Element | null = element; at; at = flatParent(at)) yield at;
}

/** What would take a click at a point, in shadow trees too. */
export function hitAt({ x, y }: Point): Element | null {
  let hit = document.elementFromPoint(x, y);
  if (hit && hit === host.overlay) hit = document.elementsFromPoint(x, y).find((one) => one !== host.overlay) ?? null;
  for (let inner = hit; inner; ) {
    hit = inner;
    const deeper: Element | null = shadowOf(inner)?.elementFromPoint(x, y) ?? null;
    inner = deeper && deeper.getRootNode() === shadowOf(inner) ? deeper : null;
  }
  return hit;
}

function hiddenBy(element: Element): Obstacle | undefined {
  if (element.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return undefined;
  const line = [...lineOf(element)];
  const outermost = (property: string, value: string): Element | undefined =>
    line.findLast((at) => getComputedStyle(at).getPropertyValue(property) === value);
  const style = getComputedStyle(element);
  if (!element.checkVisibility() && style.display !== "contents") {
    const none = outermost("display", "none");
    const closed = line.slice(1).find((at) => at.matches("details:not([open])"));
    if (none) return obstacle("notRendered", none, "display: none");
    return obstacle("notRendered", closed ?? outermost("content-visibility", "hidden"), closed && "closed");
  }
  if (style.visibility !== "visible") {
    const shown = line.findIndex((at) => getComputedStyle(at).visibility === "visible");
    return obstacle("invisible", line.at(shown < 0 ? -1 : shown - 1), `visibility: ${style.visibility}`);
  }
  const clear = outermost("opacity", "0");
  return clear && obstacle("transparent", clear, "opacity: 0");
}

/** The boxes that cut an element off, innermost first. A positioned one escapes those below its containing block. */
function clippersOf(element: Element, known: Clippers): Clipper[] {
  const { position } = getComputedStyle(element);
  const escapes = (position === "fixed" || position === "absolute") && element instanceof HTMLElement;
  const holder = escapes ? element.offsetParent : parentOf(element);
  // The root's overflow, and as a rule the body's, is the viewport's.
  if (!holder || holder === document.documentElement || (escapes && element.matches(":modal, :popover-open")))
    return [];
  let clippers = known.get(holder);
  if (!clippers) {
    const { overflowX, overflowY, overflow, display } = getComputedStyle(holder);
    const propagated = holder === document.body && getComputedStyle(document.documentElement).overflow === "visible";
    clippers = clippersOf(holder, known);
    if (overflow !== "visible" && display !== "inline" && !propagated) {
      const box = boxOf(holder);
      if (overflowX === "visible") Object.assign(box, { x: -FAR, w: 2 * FAR });
      if (overflowY === "visible") Object.assign(box, { y: -FAR, h: 2 * FAR });
      clippers = [{ element: holder, box, overflow }, ...clippers];
    }
    known.set(holder, clippers);
  }
  return clippers;
}

/** The boxes of an element's lines, or of its content if it has no area itself. */
function areasOf(element: Element): Box[] {
  const solid = (rects: DOMRectList): Box[] =>
    [...rects].filter((r) => r.width > 1 && r.height > 1).map((r) => ({ x: r.x, y: r.y, w: r.width, h: r.height }));
  const own = solid(element.getClientRects());
  if (own.length > 0 || getComputedStyle(element).overflow !== "visible") return own;
  const content = new Range();
  content.selectNodeContents(element);
  return solid(content.getClientRects());
}

function paints(element: Element): boolean {
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  const picture = element.matches("img, video, canvas, iframe, :modal");
  const filled = picture || backgroundImage !== "none" || !/^rgba\(.*, 0\)$|\/ 0\)$/.test(backgroundColor);
  return filled && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

/** What lies over an element at a point. A clear cover stops the pointer, but not the eye. */
function coverAt(element: Element, point: Point, pointing: boolean): Element | undefined {
  const hit = hitAt(point);
  if (!hit || isWithin(hit, element) || hit.closest("label")?.control === element) return undefined;
  // Text that is slotted into a shadow tree is hit as the tree's host.
  if (shadowOf(hit) && isWithin(element, hit)) return undefined;
  const over = [...lineOf(hit)].filter((at) => !isWithin(element, at));
  const fixed = over.findLast((at) => getComputedStyle(at).position === "fixed");
  // The pointer passes through some elements, and then what it hits may as well be under them.
  const passed = getComputedStyle(element).pointerEvents === "none" || element.closest("[inert]") !== null;
  if (passed && !fixed) return undefined;
  return pointing || over.some(paints) ? (fixed ?? hit) : undefined;
}

/** A point at which an element's box shows, or why there is none. */
export function exposure(element: Element, pointing: boolean, known: Clippers = new Map()): Point | Obstacle {
  let areas = areasOf(element);
  if (areas.length === 0) return obstacle("noSize", element);
  const cut = (box: Box): boolean => {
    areas = areas.flatMap((area) => shared(area, box) ?? []).filter(({ w, h }) => w > 1 && h > 1);
    return areas.length === 0;
  };
  for (const { element: by, box, overflow } of clippersOf(element, known)) {
    const scrolls = /auto|scroll/.test(overflow) && box.w > 1 && box.h > 1;
    if (cut(box)) return obstacle(scrolls ? "outOfView" : "clipped", by, `overflow: ${overflow}`);
  }
  if (cut(viewport())) return obstacle("outOfView");
  // Only a hit tells what is left of an element that cuts itself.
  const { clipPath, clip } = getComputedStyle(element);
  const shaped = clipPath !== "none" || clip !== "auto";
  let cover: Element | undefined;
  for (const { x, y, w, h } of areas.slice(0, 2)) {
    for (const [across, down] of SPOTS) {
      const point = { x: x + w * across, y: y + h * down };
      const over = coverAt(element, point, pointing || shaped);
      if (!over) return point;
      cover ??= over;
      if (over.matches(":modal")) return obstacle("covered", over);
    }
  }
  if (shaped && !(cover && paints(cover) && !isWithin(element, cover)))
    return obstacle("clipped", element, clip === "auto" ? "clip-path" : "clip");
  return obstacle("covered", cover);
}

/** Why an element cannot be seen; undefined if any part of it can. With pointing, a clear cover counts too. */
export function obstacleOf(element: Element, pointing = false, known?: Clippers): Obstacle | undefined {
  const found = hiddenBy(element) ?? exposure(element, pointing, known);
  return "kind" in found ? found : undefined;
}

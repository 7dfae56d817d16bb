/** What a person would say is under the pointer, which is not always what gets the click. */
import { ancestorsOf, boxOf, flatChildren, isWithin, shadowOf } from "../../probe/dom";
import { host } from "../../probe/host";
import { carrierOf } from "../../probe/rest";
import { ownTextNodes } from "../../probe/text";
import { grown, holds, NOISE, type Point, shared } from "../../protocol/box";
import type { Box } from "../../protocol/wire.gen";

/** How many elements that ignore the pointer are looked at for one point. */
const MAX_LOOKS = 1500;
const CLEAR = /[,/] 0\)$/;
const PICTURES = /^(img|video|iframe|embed|object|input|select|textarea|progress|meter)$/;

/** The browser's own hits, topmost first, in shadow trees too. */
function browserHits(root: Document | ShadowRoot, point: Point, seen: Set<Element>): Element[] {
  const fresh = root
    .elementsFromPoint(point.x, point.y)
    .filter((element) => element !== host.overlay && !seen.has(element));
  for (const element of fresh) seen.add(element);
  const hits: Element[] = [];
  for (const element of fresh) {
    const shadow = shadowOf(element);
    hits.push(...(shadow ? browserHits(shadow, point, seen) : []), element);
  }
  return hits;
}

/** Adds what the browser skips: content under `pointer-events: none`, and inert content. */
function withIgnored(hits: Element[], point: Point): Element[] {
  let looks = MAX_LOOKS;
  const known = new Set(hits);
  const inside = (parent: Element): Element[] => {
    // The ignored children of a very long list are not worth a look on every move.
    if (parent.childElementCount > MAX_LOOKS / 3) return [];
    return flatChildren(parent)
      .reverse()
      .flatMap((child) => {
        if (known.has(child) || looks-- <= 0) return [];
        const box = boxOf(child);
        const isEmpty = box.w === 0 || box.h === 0;
        if (!holds(box, point) && !(isEmpty && child.firstElementChild)) return [];
        const style = getComputedStyle(child);
        if (style.display === "none" || style.opacity === "0") return [];
        if (isEmpty) return style.overflow === "visible" ? inside(child) : [];
        const ignored = style.pointerEvents === "none" || child.closest("[inert]") !== null;
        return ignored && isOnALine(child, point) && style.visibility === "visible" ? [...inside(child), child] : [];
      });
  };
  const [above, stack]: [Element[], Element[]] = [[], []];
  for (const hit of hits) {
    const ignored = inside(hit);
    // What floats, such as a tooltip, is most likely over everything that is in the flow.
    const floats = ignored.some((element) => isRaised(element) && zIndex(element) >= Math.max(...stack.map(zIndex)));
    (floats && !hit.matches(":has(> :modal)") ? above : stack).push(...ignored);
    stack.push(hit);
  }
  return [...above, ...stack];
}

function isOnALine(part: Element | Range, point: Point): boolean {
  return [...part.getClientRects()].some((r) => holds({ x: r.x, y: r.y, w: r.width, h: r.height }, point));
}

function isRaised(element: Element): boolean {
  return /absolute|fixed/.test(getComputedStyle(element).position) && zIndex(element) >= 0;
}

function zIndex(element: Element): number {
  return Number(getComputedStyle(element).zIndex) || 0;
}

let sampler: OffscreenCanvasRenderingContext2D | null = null;

function isPainted(canvas: HTMLCanvasElement, point: Point): boolean {
  const box = boxOf(canvas);
  sampler ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  try {
    const [x, y] = [((point.x - box.x) / box.w) * canvas.width, ((point.y - box.y) / box.h) * canvas.height];
    sampler?.clearRect(0, 0, 1, 1);
    sampler?.drawImage(canvas, x, y, 1, 1, 0, 0, 1, 1);
    return sampler?.getImageData(0, 0, 1, 1).data[3] !== 0;
  } catch {
    // It has drawn another site's picture, which also spoils the sampler.
    sampler = null;
    return true;
  }
}

/** Whether an element hides, or at least tints, what lies beneath it. */
function covers(element: Element, point: Point): boolean {
  if (!element.checkVisibility({ opacityProperty: true })) return false;
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  if (!CLEAR.test(backgroundColor) || backgroundImage !== "none") return true;
  if (element instanceof HTMLCanvasElement) return isPainted(element, point);
  if (PICTURES.test(element.localName) || element instanceof SVGGeometryElement || element instanceof SVGTextElement)
    return true;
  return isOnText(element, point);
}

function isOnText(element: Element, point: Point): boolean {
  const range = new Range();
  return ownTextNodes(element).some((text) => {
    range.selectNodeContents(text);
    return isOnALine(range, point);
  });
}

function area(element: Element): number {
  const { w, h } = boxOf(element);
  return w * h;
}

/** The tightest box that shows at a point, then its ancestors, then whatever else is over or under it. */
export function layersAt(point: Point): Element[] {
  // A span of an SVG's text has no place of its own.
  const hits = withIgnored(browserHits(document, point, new Set()), point).map((hit) => hit.closest("svg text") ?? hit);
  // A link may stretch a pseudo-element over its whole card, and is then hit far from its own box.
  const stretched = (element: Element): boolean =>
    !holds(grown(boxOf(element), 1), point) &&
    !isOnText(element, point) &&
    ["::before", "::after"].some((part) => {
      const { position, inset, backgroundColor } = getComputedStyle(element, part);
      return position === "absolute" && inset === "0px" && CLEAR.test(backgroundColor);
    });
  const stack = hits.filter((element) => !stretched(element));
  let best: Element | undefined;
  for (const element of stack) {
    if (!best || (area(element) < area(best) && !isWithin(best, element))) best = element;
    if (covers(element, point)) break;
  }
  if (!best) return [];
  const layers = new Set([best, ...ancestorsOf(best), ...hits]);
  if (layers.size > 1) layers.delete(document.documentElement);
  return [...layers];
}

/** Whether a point of an element's box is off its lines, under a dialog, a menu or a bar, or scrolled out of its pane. */
export function isOutOfReach(element: Element, point: Point): boolean {
  if (isOffItsLines(element, point)) return true;
  const hits = browserHits(document, point, new Set());
  const floats = (at: Element): boolean => {
    const { position } = getComputedStyle(at);
    return /fixed|sticky/.test(position) || (position === "absolute" && zIndex(at) > 0);
  };
  const [top] = hits;
  const over = top && !isWithin(top, element) ? [top, ...ancestorsOf(top)].filter((at) => !isWithin(element, at)) : [];
  if (over.some(floats) && over.some((at) => at.matches(":modal") || covers(at, point))) return true;
  return !hits.some((hit) => isWithin(hit, element)) && panesOf(element).some((pane) => !holds(boxOf(pane), point));
}

/** The box of text that wraps also holds the words before and after it. */
function isOffItsLines(element: Element, point: Point): boolean {
  const lines = [...element.getClientRects()];
  const beside = ({ top, bottom }: DOMRect): boolean => point.y >= top && point.y <= bottom;
  return lines.length > 1 && lines.some(beside) && !isOnALine(element, point);
}

/** The scrolling boxes that an element moves with. */
function panesOf(element: Element): Element[] {
  const panes: Element[] = [];
  for (let at = carrierOf(element); at && !at.matches("html, body"); at = carrierOf(at)) {
    if (/auto|scroll/.test(getComputedStyle(at).overflow)) panes.push(at);
  }
  return panes;
}

/** Whether a dialog lies over an element, or a box of its has been scrolled out of its pane. */
export function isOutOfSight(element: Element, box: Box): boolean {
  const modal = [...document.getElementsByTagName("dialog")].findLast((dialog) => dialog.matches(":modal"));
  // Libraries hide the rest of the page from screen readers. The browser's own dialog makes it inert.
  const behind = modal
    ? !isWithin(element, modal)
    : element.closest("body > [inert], body > [aria-hidden=true]") !== null;
  return behind || panesOf(element).some((pane) => !shared(boxOf(pane), grown(box, NOISE)));
}

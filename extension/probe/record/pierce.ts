/** Goes through the page at the middle of a piece of content, to find what lies over it and under it. */
import { shared } from "../../protocol/box";
import type { Box } from "../../protocol/wire.gen";
import { boxOf, flatChildren, isContent, isWithin, shadowOf, viewport } from "../dom";
import { override } from "../rest";
import { lineOf } from "../sight";

/** A cover's ground may lie under many clear wrappers of its own. */
const MAX_OVER = 24;
const MAX_BESIDE = 30;
const CLEAR = "rgba(0, 0, 0, 0)";
const CANVAS = "rgb(255, 255, 255)";

/** A hit test gives a shadow tree's host in the place of what is drawn in it. */
function drawnBy(element: Element, x: number, y: number): Element[] {
  const root = shadowOf(element);
  const inner = root?.elementsFromPoint(x, y).filter((one) => one.getRootNode() === root) ?? [];
  return [...inner.flatMap((one) => drawnBy(one, x, y)), element];
}

/** Whether an element may have a ground that no hit test finds, or change its colours. */
function isDecorated(element: Element): boolean {
  const style = getComputedStyle(element);
  return (
    style.boxShadow.includes("inset") ||
    style.mixBlendMode !== "normal" ||
    [style.filter, style.backdropFilter, style.borderImageSource].some((effect) => effect !== "none") ||
    ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).content !== "none") ||
    flatChildren(element)
      .slice(0, MAX_BESIDE)
      .some((child) => {
        const { pointerEvents, position } = getComputedStyle(child);
        return pointerEvents === "none" && position !== "static";
      })
  );
}

/** Whether the first thing in a stack to have a ground has just the colour of a leaf's text. */
function blends(leaf: Element, stack: Element[]): boolean {
  const { color } = getComputedStyle(leaf);
  const at = stack.findIndex((element) => {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    return backgroundColor !== CLEAR || backgroundImage !== "none" || !isWithin(leaf, element);
  });
  // The body's ground is the whole page's, however short the body is.
  const ground = getComputedStyle(stack[at] ?? document.body);
  const bare = at < 0 && ground.backgroundColor === CLEAR && !ground.colorScheme.includes("dark") && window === top;
  if (ground.backgroundImage !== "none" || color !== (bare ? CANVAS : ground.backgroundColor)) return false;
  return !(at < 0 ? [...stack, document.body] : stack.slice(0, at + 1)).some(isDecorated);
}

/** Whether nothing shows through an element's ground. */
export function isOpaque(element: Element): boolean {
  const { backgroundColor, backgroundClip } = getComputedStyle(element);
  if (/^rgba|\//.test(backgroundColor) || backgroundClip === "text") return false;
  return lineOf(element).every((at) => {
    const { opacity, mixBlendMode, maskImage, filter } = getComputedStyle(at);
    return opacity === "1" && mixBlendMode === "normal" && maskImage === "none" && !filter.includes("opacity");
  });
}

function spans(element: Element, box: Box): boolean {
  const common = shared(boxOf(element), box);
  return common !== null && common.w > box.w - 1 && common.h > box.h - 1;
}

/**
 * over is what lies above the leaf from outside the subject, the topmost first. Of covers, which the
 * pointer passes through, those count that span the whole leaf.
 */
export function pierce(
  leaf: Element,
  box: Box,
  subject: Element,
  covers: Element[],
): { over: Element[]; blends?: boolean } {
  const seen = shared(box, viewport());
  const root = leaf.getRootNode();
  if (!seen || !(root instanceof Document || root instanceof ShadowRoot)) return { over: [] };
  const [x, y] = [seen.x + seen.w / 2, seen.y + seen.h / 2];
  const touchable =
    getComputedStyle(leaf).pointerEvents === "none" ? override(leaf, { pointerEvents: "auto" }) : undefined;
  const solid = covers
    .filter((cover) => spans(cover, seen) && !isWithin(cover, subject) && !isWithin(leaf, cover))
    .map((cover) => override(cover, { pointerEvents: "auto" }));
  const hits = root.elementsFromPoint(x, y).filter(isContent);
  const stack = [...new Set(hits.flatMap((hit) => (isWithin(leaf, hit) ? [hit] : drawnBy(hit, x, y))))];
  for (const change of [touchable, ...solid]) change?.cancel();
  const own = stack.findIndex((element) => isWithin(element, subject));
  if (own >= 0)
    return {
      over: stack.slice(0, Math.min(own, MAX_OVER)),
      blends: !touchable && root === document && blends(leaf, stack.slice(own)),
    };
  // Under a modal dialog nothing is hit.
  const modal = hits[0]?.closest(":modal");
  return { over: modal && !isWithin(subject, modal) ? [modal] : [] };
}

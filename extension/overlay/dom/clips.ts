/** Finds the boxes that would cut off a moved element, and that can stop doing so with nothing else changing. */
import { ancestorsOf, boxOf } from "../../probe/dom";
import { override } from "../../probe/rest";
import { isStill, since } from "../../protocol/box";

export interface Clip {
  box: Element;
  /** The styles that lift it. */
  lifted: Keyframe;
}

/** A box that clips also holds its floats and margins, and may shrink below its content. */
function unclipped({ display, minWidth, minHeight }: CSSStyleDeclaration): Keyframe {
  return {
    overflow: "visible",
    ...(display === "block" && { display: "flow-root" }),
    ...(minWidth === "auto" && { minWidth: "0px" }),
    ...(minHeight === "auto" && { minHeight: "0px" }),
  };
}

export function clipsOf(element: Element): Clip[] {
  return [...ancestorsOf(element)].flatMap((box) => {
    const style = getComputedStyle(box);
    if (style.overflow === "visible" || box.matches("html, body")) return [];
    // It has more to hide or to scroll.
    if (box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1) return [];
    const before = [box, element].map((one) => ({ one, was: boxOf(one) }));
    const lifted = unclipped(style);
    const trial = override(box, lifted);
    const harmless = before.every(({ one, was }) => isStill(since(boxOf(one), was)));
    trial.cancel();
    return harmless ? [{ box, lifted }] : [];
  });
}

export function sticksOut(element: Element, { box }: Clip): boolean {
  const { dx, dy, dw, dh } = since(boxOf(element), boxOf(box));
  return Math.min(dx, dy, -dx - dw, -dy - dh) < 0;
}

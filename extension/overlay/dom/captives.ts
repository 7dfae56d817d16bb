/**
 * A box that is moved becomes the containing block of what floats inside it, which then jumps. This puts
 * such captives back.
 */
import { boxOf, flatChildren } from "../../probe/dom";
import { isStill, since } from "../../protocol/box";
import type { Box } from "../../protocol/wire.gen";

/** How much of a large element is searched. */
const MAX_LOOKS = 3000;

/** The descendants that are placed from a box outside an element. */
export function captivesOf(element: Element): HTMLElement[] {
  const inside = new Set([element]);
  const captives: HTMLElement[] = [];
  for (const at of inside) {
    const floats = at !== element && /fixed|absolute/.test(getComputedStyle(at).position);
    if (floats && at instanceof HTMLElement && at.checkVisibility()) {
      const { offsetParent } = at;
      // The body stands for the page, unless it is positioned.
      const free =
        !offsetParent || (offsetParent === document.body && getComputedStyle(offsetParent).position === "static");
      if (free || !inside.has(offsetParent)) captives.push(at);
    }
    if (inside.size < MAX_LOOKS) for (const child of flatChildren(at).slice(0, MAX_LOOKS)) inside.add(child);
  }
  return captives;
}

export function isFixed(element: Element): boolean {
  return getComputedStyle(element).position === "fixed";
}

/**
 * Has a captive show at a box. set gives it styles, and toOwn turns viewport pixels into its own. One
 * that is there already is left alone.
 */
export function pin(captive: Element, wanted: Box, toOwn: DOMMatrix, set: (styles: Keyframe) => void): void {
  if (isStill(since(boxOf(captive), wanted))) return;
  const scale = Math.hypot(toOwn.a, toOwn.b);
  const [width, height] = [wanted.w, wanted.h].map((length) => `${length * scale}px`);
  const sized = {
    boxSizing: "border-box",
    width,
    height,
    maxWidth: "none",
    maxHeight: "none",
    right: "auto",
    bottom: "auto",
  };
  set({ ...sized, left: "0px", top: "0px" });
  const { dx, dy } = since(wanted, boxOf(captive));
  const { x, y } = toOwn.transformPoint({ x: dx, y: dy });
  set({ ...sized, left: `${x}px`, top: `${y}px` });
}

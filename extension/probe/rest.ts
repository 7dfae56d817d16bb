/** Measures a page at rest: with no preview, no scrolling, no hover and no transition in the figures. */
import type { Point } from "../protocol/box";
import type { Box } from "../protocol/wire.gen";
import { pathOf } from "./anchors";
import { ancestorsOf, boxOf, parentOf } from "./dom";
import { type Passing, passingStyles } from "./passing";
import { INTO_SHADOW } from "./select";

/** Something of ours that changes how the page looks, and can step aside. */
export interface Preview {
  show(shown: boolean): void;
}

export const previews = new Set<Preview>();
/** Our animations, which are not the page's to report. */
export const ownAnimations = new WeakSet<Animation>();

let lifted = false;

/** Runs measure with every preview off. Nothing is painted in between. */
export function withoutPreviews<T>(measure: () => T): T {
  if (lifted) return measure();
  lifted = true;
  for (const preview of previews) preview.show(false);
  try {
    return measure();
  } finally {
    lifted = false;
    for (const preview of previews) preview.show(true);
  }
}

/** Sets styles over an element's own without touching the DOM, until the animation is cancelled. */
export function override(element: Element, styles: Keyframe): Animation {
  const animation = element.animate([styles, styles], { duration: 0, fill: "forwards" });
  animation.persist();
  ownAnimations.add(animation);
  return animation;
}

/** Winds an animation to where it will leave things, and returns how to wind it back. */
function windOn(animation: Animation): (() => void) | undefined {
  const { startTime, currentTime, playState, playbackRate } = animation;
  const end = Number(animation.effect?.getComputedTiming().endTime);
  const moving = playState === "running" || playState === "paused";
  if (!moving || ownAnimations.has(animation) || !(animation.timeline instanceof DocumentTimeline)) return undefined;
  // Just short of the end, since reaching it would finish the animation for the page too.
  animation.currentTime = Number.isFinite(end) && playbackRate > 0 ? Math.max(0, end - 0.01) : 0.01;
  return () => {
    if (startTime === null) animation.currentTime = currentTime;
    else animation.startTime = startTime;
  };
}

/** Lets a sticky element go back to its place, and returns how to undo that. */
function unstick(element: Element): (() => void)[] {
  const loose = override(element, { inset: "auto" });
  if (getComputedStyle(element).inset === "auto") return [() => loose.cancel()];
  // An important inset, as utility classes have, gives way only to an important one in a layer.
  const [sheets, sheet] = [(element.getRootNode() as Document | ShadowRoot).adoptedStyleSheets, new CSSStyleSheet()];
  sheet.replaceSync(`@layer { ${pathOf(element).split(INTO_SHADOW).at(-1)} { inset: auto !important } }`);
  sheets.push(sheet);
  return [() => loose.cancel(), () => sheets.pop()];
}

const TRANSFORMS = ["transform", "translate", "scale", "rotate"];

function isTransformed(element: Element): boolean {
  const style = getComputedStyle(element);
  return TRANSFORMS.some((name) => style.getPropertyValue(name) !== "none");
}

/** Runs measure at rest. elements are all that it will measure, with their ancestors. */
export function atRest<T>(
  elements: Element[],
  passing: Passing,
  measure: (restBox: (element: Element) => Box) => T,
): T {
  return withoutPreviews(() => {
    const roots = new Set(elements.map((element) => element.getRootNode() as Document | ShadowRoot));
    const undo = [...roots].flatMap((root) => root.getAnimations().map(windOn));
    for (const sticky of elements.filter((element) => getComputedStyle(element).position === "sticky")) {
      undo.push(...unstick(sticky));
    }
    for (const hovered of elements.filter((element) => element.matches(":hover") && isTransformed(element))) {
      const lifts = passing(hovered).filter((name) => TRANSFORMS.includes(name));
      const level = override(hovered, Object.fromEntries(lifts.map((name) => [name, "none"])));
      undo.push(() => level.cancel());
    }
    try {
      return measure(unscrolled());
    } finally {
      for (const step of undo) step?.();
    }
  });
}

export function restBoxOf(element: Element): Box {
  return atRest([element, ...ancestorsOf(element)], passingStyles(), (restBox) => restBox(element));
}

/** The box whose scrolling moves an element. */
export function carrierOf(element: Element): Element | null {
  const outOfFlow = /fixed|absolute/.test(getComputedStyle(element).position) && element instanceof HTMLElement;
  return outOfFlow ? element.offsetParent : parentOf(element);
}

/** Returns a way to get boxes as they would be with nothing scrolled. It is good for one moment. */
export function unscrolled(): (element: Element) => Box {
  const known = new Map<Element, Point>();
  const carried = (element: Element): Point => {
    const carrier = carrierOf(element);
    if (carrier) return inside(carrier);
    return getComputedStyle(element).position === "fixed" ? { x: 0, y: 0 } : { x: scrollX, y: scrollY };
  };
  const inside = (element: Element): Point => {
    let offset = known.get(element);
    if (!offset) {
      offset = carried(element);
      if (element !== document.scrollingElement && (element.scrollLeft || element.scrollTop)) {
        const scale = scaleOf(element);
        offset = { x: offset.x + element.scrollLeft * scale, y: offset.y + element.scrollTop * scale };
      }
      known.set(element, offset);
    }
    return offset;
  };
  return (element) => {
    const box = boxOf(element);
    const offset = carried(element);
    return { ...box, x: box.x + offset.x, y: box.y + offset.y };
  };
}

/** How many viewport pixels one of an element's own makes, under zoom and transforms. */
export function scaleOf(element: Element): number {
  if (!(element instanceof HTMLElement) || element.offsetWidth === 0) return 1;
  const { w } = boxOf(element);
  // offsetWidth is rounded, which must not pass for a scale.
  return Math.abs(w - element.offsetWidth) < 1 ? 1 : w / element.offsetWidth;
}

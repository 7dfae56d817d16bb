/** Under `content-visibility: auto`, a box that is off screen has only a guess for a size, which scrolling corrects. */
import type { Neighbourhood } from "./around";
import { parentOf } from "./dom";
import { override } from "./rest";

/** In a parent with more elements than this, only the members are laid out. */
const MAX_ELEMENTS = 5000;

function isLazy(element: Element): boolean {
  return getComputedStyle(element).contentVisibility === "auto";
}

function isSkipped(element: Element): boolean {
  const inner = element.firstElementChild;
  if (inner?.checkVisibility()) return !inner.checkVisibility({ contentVisibilityAuto: true });
  // biome-ignore lint/performance/useDomNodeTextContent: skipped text is missing from innerText alone.
  return element instanceof HTMLElement && element.innerText === "";
}

/** Runs measure with the skipped members laid out, and their skipped siblings, which push them. */
export function unskipped<T>({ members, children }: Neighbourhood, measure: () => T): T {
  const lazy = [...members].filter(isLazy);
  if (lazy.length === 0) return measure();
  const scrolled = [...members].map((pane) => ({ pane, left: pane.scrollLeft, top: pane.scrollTop }));
  const siblings = [...new Set(lazy.map(parentOf))].flatMap((parent) =>
    parent && !parent.getElementsByTagName("*").item(MAX_ELEMENTS) ? children(parent).filter(isLazy) : [],
  );
  // One that is on screen is left alone, since it would come back skipped until the next frame.
  const shown = [...new Set([...lazy, ...siblings])].filter(isSkipped).map((element) => {
    const { contain } = getComputedStyle(element);
    return override(element, { contentVisibility: "visible", contain: contain === "none" ? "content" : contain });
  });
  try {
    return measure();
  } finally {
    for (const animation of shown) animation.cancel();
    // A page that was shorter for a moment has been scrolled back.
    for (const { pane, left, top } of scrolled) {
      if (pane.scrollLeft !== left || pane.scrollTop !== top) pane.scrollTo({ left, top, behavior: "instant" });
    }
  }
}

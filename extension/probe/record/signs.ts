/** Reads, in an element's classes and attributes, that the page means to show it. */
import { flatChildren } from "../dom";

const OPEN_CLASS = /(^|-)(open|opened|show|shown|visible|expanded|active|in)$/;
const CLOSED_CLASS = /(^|-)(hidden|hide|closed|collapsed|invisible|d-none)$/;
const OPEN_UTILITY = /^(opacity-100|translate-[xy]-0|scale-(y-)?100|(d-)?(block|flex)|grid-rows-\[1fr\])$/;
const CLOSED_UTILITY = /^(opacity-0|-?translate-[xy]-full|scale-(y-)?0|(max-)?h-0|grid-rows-\[0fr\])$/;
/** These are about something else than whether their element shows. */
const OTHER_UTILITY = /^(overflow|backface)-|:/;
const OPEN_STATE = /^(open|active|visible|entered|(delayed|instant)-open)$/;
export const OPEN_FLAGS = ["open", "data-open", "data-show", "data-visible", "data-expanded"];

export function classesOf(value: string | null): string[] {
  return value?.split(/\s+/).filter(Boolean) ?? [];
}

/** A class as its author wrote it, without the hash that CSS modules add, in words joined by hyphens. */
function wordsOf(name: string): string {
  const written = /^_(.+)_\w{5}_\d+$/.exec(name)?.[1] ?? name.replace(/__(?=.*[\dA-Z])[\w-]{5}$/, "");
  return written.replace(/_|(?<=[a-z])(?=[A-Z])/g, "-").toLowerCase();
}

/** What, in a change of an attribute, says that its element has been opened. */
export function openingSign(name: string, from: string | null, to: string | null): string | undefined {
  if (name === "class") {
    const [before, now] = [classesOf(from), classesOf(to)];
    const only = (these: string[], those: string[], word: RegExp, utility: RegExp): string | undefined =>
      these.find(
        (one) => !those.includes(one) && !OTHER_UTILITY.test(one) && (word.test(wordsOf(one)) || utility.test(one)),
      );
    const [gained, lost] = [
      only(now, before, OPEN_CLASS, OPEN_UTILITY),
      only(before, now, CLOSED_CLASS, CLOSED_UTILITY),
    ];
    // One way of hiding may have been changed for another.
    if (only(now, before, CLOSED_CLASS, CLOSED_UTILITY)) return undefined;
    return gained ? `+${gained}` : lost && `-${lost}`;
  }
  const opens =
    (OPEN_FLAGS.includes(name) && to !== null && (to !== "false" || name === "open")) ||
    (name === "hidden" && to === null) ||
    (name === "aria-hidden" && from === "true") ||
    (name === "data-state" && OPEN_STATE.test(to ?? ""));
  return opens ? name : undefined;
}

function isDrawn(element: Element): boolean {
  return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

function isFolded(element: Element): boolean {
  const clips = (one: Element | null): boolean => one !== null && getComputedStyle(one).overflowY !== "visible";
  return element.getBoundingClientRect().height < 1 && (clips(element) || clips(element.firstElementChild));
}

/** What opens a menu is often put on the element that holds both it and its button. */
export function hiddenChildOf(element: Element): Element | undefined {
  if (element.childElementCount > 4 || !isDrawn(element)) return undefined;
  return flatChildren(element).find(
    (child) => child.textContent?.trim() && !child.matches("style, script") && (!isDrawn(child) || isFolded(child)),
  );
}

/**
 * Holds a page still so that something fleeting can be picked. A timer that is already running
 * cannot be stopped, so what it does to a toast or a tooltip is undone before it is painted, and done
 * again at the thaw.
 */
import { boxOf, isWithin, shadowRoots, viewport } from "../../probe/dom";
import { host } from "../../probe/host";
import { ownAnimations } from "../../probe/rest";
import { shared } from "../../protocol/box";

function floatingNow(roots: (Document | ShadowRoot)[]): Element[] {
  const view = viewport();
  return roots
    .flatMap((root) => [...root.querySelectorAll("*")])
    .filter((element) => shared(boxOf(element), view) && /absolute|fixed/.test(getComputedStyle(element).position));
}

function write(element: Element, name: string, value: string | null): void {
  // A strict policy forbids setting the style attribute, though not the style.
  if (name === "style" && element instanceof HTMLElement && value !== null) element.style.cssText = value;
  else if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

export function freeze(signal: AbortSignal): void {
  const roots = [document, ...shadowRoots()];
  const floating = floatingNow(roots);
  const isHeld = (element: Element): boolean =>
    floating.some((float) => isWithin(element, float) || element.contains(float));
  const paused = new Set<Animation>();
  const pauseAll = (): void => {
    for (const animation of roots.flatMap((root) => root.getAnimations())) {
      if (animation.playState === "running" && !ownAnimations.has(animation)) {
        animation.pause();
        paused.add(animation);
      }
    }
  };

  const putBack = new Set<Element>();
  /** What the page last wrote to each attribute that is being held. */
  const wanted = new Map<Element, Map<string, string | null>>();
  const undo = (record: MutationRecord): void => {
    const { target, attributeName: name } = record;
    if (name && target instanceof Element && target !== host.overlay && (name === "style" || isHeld(target))) {
      write(target, name, record.oldValue);
    }
    for (const node of record.removedNodes) {
      if (
        node instanceof Element &&
        !node.isConnected &&
        target.isConnected &&
        floating.some((float) => node.contains(float))
      ) {
        target.insertBefore(node, record.nextSibling?.parentNode === target ? record.nextSibling : null);
        putBack.add(node);
        // Coming back starts its entrance again.
        for (const animation of node.getAnimations({ subtree: true })) {
          if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) animation.finish();
        }
      }
    }
  };
  const observer = new MutationObserver((records) => {
    for (const { target, attributeName: name, addedNodes } of records) {
      for (const node of addedNodes) if (node instanceof Element) putBack.delete(node);
      if (name && target instanceof Element && (name === "style" || isHeld(target))) {
        wanted.set(target, (wanted.get(target) ?? new Map()).set(name, target.getAttribute(name)));
      }
    }
    records.toReversed().forEach(undo);
    observer.takeRecords();
  });
  for (const root of roots)
    observer.observe(root, { subtree: true, childList: true, attributes: true, attributeOldValue: true });
  pauseAll();
  const timer = setInterval(pauseAll, 50);

  signal.addEventListener("abort", () => {
    clearInterval(timer);
    observer.disconnect();
    for (const [element, values] of wanted) for (const [name, value] of values) write(element, name, value);
    for (const element of putBack) element.remove();
    for (const animation of paused) if (animation.playState === "paused") animation.play();
  });
}

/** Hosts the probe in an isolated world that the hub made over CDP, where there is no extension API. */
import type { ToPage } from "../protocol/calls";
import { answerOf } from "../protocol/failure";
import { answer } from "./answer";
import { host } from "./host";

/** What the hub calls. */
interface Lodger {
  /** Answers in JSON, and says whether it met elements that might have closed shadow roots. */
  ask(question: ToPage["ask"]["params"]): Promise<string>;
  /** Hands those elements over. Only the debugger can tell whether they have. */
  suspects(): Element[];
  adoptRoot(root: ShadowRoot): void;
  adoptFrame(element: Element, id: number): void;
}

declare global {
  var layoutDeltaProbe: Lodger | undefined;
}

export function lodge(): void {
  if (globalThis.layoutDeltaProbe) return;
  const roots = new WeakMap<Element, ShadowRoot>();
  const frames = new WeakMap<Element, number>();
  const cleared = new WeakSet<Element>();
  const suspects = new Set<Element>();
  // The browser may have the extension too.
  const findOverlay = (): Element | null => document.getElementsByTagName("layout-delta")[0] ?? null;
  host.frameOf = (element) => frames.get(element);
  host.closedRoot = (element) => {
    const root = roots.get(element);
    const likely = element.localName.includes("-") ? element.matches(":defined") : !element.firstChild;
    if (!root && likely && !cleared.has(element)) {
      // An empty element that shows nothing holds nothing.
      if (element.localName.includes("-") || element.offsetHeight > 0) suspects.add(element);
    }
    return root ?? null;
  };
  globalThis.layoutDeltaProbe = {
    async ask(question) {
      host.overlay = findOverlay();
      return JSON.stringify({ ...(await answerOf(() => answer(question))), suspects: suspects.size > 0 });
    },
    suspects() {
      const all = [...suspects];
      for (const element of all) cleared.add(element);
      suspects.clear();
      return all;
    },
    adoptRoot: (root) => void roots.set(root.host, root),
    adoptFrame: (element, id) => void frames.set(element, id),
  };
}

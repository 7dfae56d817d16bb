/**
 * All that runs in a page until the tool is used. Its listeners are there before the page's own, so
 * the overlay, which loads later, still gets each event first.
 */
import type { Point } from "../../protocol/box";
import type { PickKey, Settings } from "../../protocol/state";
import { isPicking, writes } from "../keys";

export const PRESS_EVENTS = "pointerdown pointerup mousedown mouseup click dblclick contextmenu".split(" ");
export const HOVER_EVENTS = ["pointer", "mouse"].flatMap((device) =>
  ["move", "over", "out", "enter", "leave"].map((name) => device + name),
);
export const FOCUS_EVENTS = "focus blur focusin focusout".split(" ");
const OTHER_EVENTS = "keydown keyup pointercancel input message".split(" ");

const REPLACED = "layout-delta-replaced";
const MAX_REMEMBERED = 200;

export interface Gate {
  signal: AbortSignal;
  stop(): void;
  /** Whether this script has been stopped, or cut off by an update, which stops it. */
  isOver(): boolean;
  pickKey: PickKey;
  pointer: Point | null;
  /** What happened between the first use and the overlay being ready. */
  early: Event[];
  used: Set<Element>;
  /** The ids of the child frames that may be read. */
  frames: WeakMap<object, number>;
  /** The ids whose announcements have arrived. */
  announced: Set<number>;
  /** Set by the overlay, which then decides about every event. */
  handle?: (event: Event) => void;
  /** Set once an agent has acted. An event for which it is true is not the overlay's. */
  intercept?: (event: Event) => boolean;
  /** Set by the script that answers the worker. */
  answering?: boolean;
}

declare global {
  var layoutDeltaGate: Gate | undefined;
}

export function swallow(event: Event): void {
  event.stopImmediatePropagation();
  // Cancelling pointerdown would leave no mousedown to cancel, and focus would move.
  if (event.type !== "pointerdown") event.preventDefault();
}

export function openGate(): void {
  // After an update the old scripts are still in the page, cut off from the extension.
  document.dispatchEvent(new Event(REPLACED));
  if (globalThis.layoutDeltaGate?.signal.aborted === false) return;
  const life = new AbortController();
  const { signal } = life;
  const { runtime } = chrome;
  const gate: Gate = {
    signal,
    stop: () => life.abort(),
    isOver() {
      if (!runtime.id) life.abort();
      return signal.aborted;
    },
    pickKey: "Alt",
    pointer: null,
    early: [],
    used: new Set(),
    frames: new WeakMap(),
    announced: new Set(),
  };
  globalThis.layoutDeltaGate = gate;

  let waking = false;
  const wake = (event: KeyboardEvent | MouseEvent): void => {
    const pressed = gate.early.some(({ type }) => type === "pointerdown");
    const shortcut = event instanceof KeyboardEvent && /^Key[PS]$/.test(event.code) && isPicking(event, "Alt");
    if (!waking && !shortcut && !isPicking(event, gate.pickKey)) return;
    const press = PRESS_EVENTS.includes(event.type) && (pressed || isPicking(event, gate.pickKey));
    if (press && event instanceof MouseEvent && event.button === 0) swallow(event);
    // What is typed straight after a pick is the start of its note.
    const picked = gate.early.some(
      (one) => one instanceof PointerEvent && one.type === "pointerdown" && isPicking(one, gate.pickKey),
    );
    if (picked && writes(event)) swallow(event);
    if (event.type === "pointermove" && gate.early.at(-1)?.type === event.type) gate.early.pop();
    if (/^(key|pointer(down|up|move))/.test(event.type) && gate.early.length < MAX_REMEMBERED) gate.early.push(event);
    if (waking) return;
    waking = true;
    runtime.sendMessage({ method: "wake" }).then((answer) => answer?.fault && gate.stop(), gate.stop);
  };

  const remember = (element: EventTarget | null | undefined): void => {
    if (gate.used.size >= MAX_REMEMBERED) for (const old of gate.used) if (!old.isConnected) gate.used.delete(old);
    if (element instanceof Element) gate.used.add(element);
  };

  let picking = false;
  const listen = (event: Event): void => {
    if (!event.isTrusted || gate.isOver()) return;
    if (event instanceof MessageEvent) {
      const frame: unknown = event.data?.layoutDeltaFrame;
      if (typeof frame !== "number" || !event.source) return;
      event.stopImmediatePropagation();
      if (!gate.frames.has(event.source)) gate.frames.set(event.source, frame);
      gate.announced.add(frame);
      return;
    }
    if (gate.intercept?.(event)) return;
    if (event.type === "input") remember(event.composedPath()[0]);
    if (event instanceof KeyboardEvent || event instanceof MouseEvent) picking = isPicking(event, gate.pickKey);
    // A frame that gets the focus by a pick has had no input.
    if (event.type === "blur" && !picking && document.activeElement instanceof HTMLIFrameElement)
      remember(document.activeElement);
    if (event instanceof PointerEvent && /move|over|down/.test(event.type))
      gate.pointer = { x: event.clientX, y: event.clientY };
    // The keys that follow a pick must come to its frame, as they would after a click.
    const picks = picking && event.type === "pointerdown";
    if (picks && (!document.hasFocus() || document.activeElement instanceof HTMLIFrameElement)) window.focus();
    if (gate.handle) gate.handle(event);
    else if (event instanceof KeyboardEvent || event instanceof MouseEvent) wake(event);
  };
  const attach = (): void => {
    for (const type of [...PRESS_EVENTS, ...HOVER_EVENTS, ...FOCUS_EVENTS, ...OTHER_EVENTS]) {
      addEventListener(type, listen, { capture: true, signal });
    }
    document.addEventListener(REPLACED, gate.isOver, { signal });
  };
  attach();
  // `document.open()` drops every listener along with the root element, which is all that this watches.
  new MutationObserver((records) => records.some(({ removedNodes }) => removedNodes.length) && attach()).observe(
    document,
    { childList: true },
  );
  void chrome.storage.local.get<{ settings?: Partial<Settings> }>("settings").then(({ settings }) => {
    gate.pickKey = settings?.pickKey ?? gate.pickKey;
  });
}

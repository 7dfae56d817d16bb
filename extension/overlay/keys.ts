/** The shortcuts that work both in the page and in the card. They go by physical position. */
import type { Command, Key, Mode, PickKey } from "../protocol/state";

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Whether the pick key is down with no other but Shift. AltGr is Control and Alt on Windows. */
export function isPicking(event: KeyboardEvent | MouseEvent, key: PickKey): boolean {
  const down = { Alt: event.altKey, Control: event.ctrlKey, Meta: event.metaKey };
  const alone = Object.entries(down).every(([name, held]) => held === (name === key));
  return alone && !event.getModifierState("AltGraph");
}

export function isComposing(event: KeyboardEvent): boolean {
  // The key that ends a composition may come just after it, with only this code to show for it.
  return event.isComposing || event.keyCode === 229;
}

export function commandFor(event: KeyboardEvent, now: { mode?: Mode; frozen: boolean }): Command | null {
  if (isComposing(event)) return null;
  if (event.code === "KeyP" && isPicking(event, "Alt")) return { type: "freeze", frozen: !now.frozen };
  // A gesture is often made with one of these down.
  if (event.altKey || event.ctrlKey || event.metaKey) return event.key === "Escape" ? { type: "cancel" } : null;
  if (event.key === "Escape") return { type: "escape", at: Date.now() };
  const arrow = now.mode && ARROWS[event.code];
  const step = event.shiftKey ? 8 : 1;
  return arrow ? { type: "nudge", dx: arrow[0] * step, dy: arrow[1] * step } : null;
}

/** Whether a key writes in a note, sends it, or steps from an empty one. Such a key can be kept for later. */
export function writes(event: Event): event is KeyboardEvent {
  if (!(event instanceof KeyboardEvent) || event.type !== "keydown" || isComposing(event)) return false;
  const plain = event.getModifierState("AltGraph") || !(event.altKey || event.ctrlKey || event.metaKey);
  return event.key === "Enter" || (plain && /^(.|Backspace|Tab)$/u.test(event.key));
}

export function keyOf({ key, shiftKey, altKey, ctrlKey, metaKey }: KeyboardEvent): Key {
  return { key, shiftKey, altKey, ctrlKey, metaKey };
}

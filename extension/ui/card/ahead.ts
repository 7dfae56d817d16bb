/** Holds what is typed while the selection is changing, and puts it in order into the right note. */

import { signal } from "@preact/signals";
import { keyOf, writes } from "../../overlay/keys";
import { askWorker } from "../../protocol/calls";
import type { Key } from "../../protocol/state";
import { within } from "../../protocol/time";
import { attempt } from "../stores";

/** How long typing waits for a page that does not answer, as one that is stopped in the debugger. */
const PATIENCE_MS = 3000;

/** The time of the pick that the card has drawn. */
export const drawnPick = signal(0);

const held: Key[] = [];
let holds = 0;
let catchingUp: Promise<unknown> = Promise.resolve();

function field(): HTMLTextAreaElement | null {
  return document.querySelector(".composer textarea");
}

export function focusField(): void {
  field()?.focus({ preventScroll: true });
}

function press(into: HTMLTextAreaElement, key: Key): void {
  if (!into.dispatchEvent(new KeyboardEvent("keydown", { ...key, cancelable: true })) || key.key === "Tab") return;
  const erases = key.key === "Backspace";
  const { selectionStart: start, selectionEnd: end } = into;
  const from = erases && start === end ? Math.max(0, start - 1) : start;
  into.setRangeText(erases ? "" : key.key.replace("Enter", "\n"), from, end, "end");
  into.dispatchEvent(new Event("input"));
}

/** A key may step to another element, and those after it then wait for that. */
function flush(): void {
  for (const before = holds; held.length > 0 && holds === before; ) {
    const [into, key] = [field(), held.shift()];
    if (into && key) press(into, key);
  }
}

function drawn(selectedAt: number): Promise<void> {
  return new Promise((done) => {
    const stop = drawnPick.subscribe((at) => at >= selectedAt && queueMicrotask(() => done(stop())));
  });
}

async function fetchKeys(tab: number): Promise<void> {
  const first = await askWorker("typed", { tab, last: false });
  await drawn(first.selectedAt);
  if (first.waiting) focusField();
  if (first.waiting && !document.hasFocus()) await askWorker("focusCard", tab);
  const last = first.waiting ? await askWorker("typed", { tab, last: true }) : undefined;
  if (last) await drawn(last.selectedAt);
  held.unshift(...first.keys, ...(last?.keys ?? []));
}

/** Holds keys until the card shows what the tab has selected after cause, and takes the focus if it is due. */
export async function catchUp(tab: number, cause?: Promise<unknown>): Promise<void> {
  holds++;
  const work = async (): Promise<void> => {
    await cause;
    await fetchKeys(tab).catch((error: unknown) => attempt(Promise.reject(error)));
    if (holds === 0) flush();
  };
  catchingUp = catchingUp.then(() => within(PATIENCE_MS, work()));
  await catchingUp;
  if (--holds === 0) flush();
}

export function holdKeys(): void {
  const hold = (event: KeyboardEvent): void => {
    const astray = event.target === document.body;
    if (!event.isTrusted || !(astray || (holds > 0 && event.target === field())) || !writes(event)) return;
    event.preventDefault();
    event.stopPropagation();
    held.push(keyOf(event));
    focusField();
    if (holds === 0) flush();
  };
  addEventListener("keydown", hold, true);
  // What cannot be held, such as a paste, must not overtake what is.
  addEventListener("beforeinput", flush, true);
}

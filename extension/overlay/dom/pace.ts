/** On a page that takes several frames to draw a move, a dragged element waits while its outline goes on. */
import { NO_DELTA, sum } from "../../protocol/box";
import type { Delta } from "../../protocol/wire.gen";
import type { Change } from "../surface";
import { preview } from "./preview";

const SLOW_MS = 20;
/** Fewer slow frames in a row may be something else's doing. */
const SLOW_FRAMES = 3;
/** How long the pointer rests before the element catches up. */
const REST_MS = 100;

let slowFrames = 0;
let timing = false;
let resting: ReturnType<typeof setTimeout> | undefined;
const shown = new WeakMap<Element, Change>();
const owed = new Map<Element, Change>();

function timeFrame(): void {
  if (timing) return;
  timing = true;
  requestAnimationFrame(() => {
    const start = performance.now();
    setTimeout(() => {
      slowFrames = performance.now() - start > SLOW_MS ? slowFrames + 1 : 0;
      timing = false;
    });
  });
}

function show(element: Element, change: Change | null): void {
  owed.delete(element);
  if (change) shown.set(element, change);
  else shown.delete(element);
  preview(element, change);
}

function catchUp(): void {
  // The page may have become quick meanwhile.
  if (owed.size > 0) timeFrame();
  for (const [element, change] of owed) show(element, change);
}

/** How far an element has yet to go. */
export function lagOf(element: Element): Delta {
  const [to, from] = [owed.get(element), shown.get(element)];
  return to && from ? sum(to.delta, from.delta, -1) : NO_DELTA;
}

/** Previews a change. One that is passing is a step of a drag. */
export function pace(element: Element, change: Change | null, passing = false): void {
  if (passing && change && shown.has(element) && slowFrames >= SLOW_FRAMES) {
    owed.set(element, change);
    clearTimeout(resting);
    resting = setTimeout(catchUp, REST_MS);
    return;
  }
  show(element, change);
  if (passing) timeFrame();
}

/** Where the card goes: on screen, off the selection, and on the side that it was on if it still fits. */
import { grown, type Point, shared } from "../protocol/box";
import type { Box } from "../protocol/wire.gen";

const GAP = 18;
const MARGIN = 8;
const SIDES = ["right", "left", "below", "above"] as const;

export type Side = (typeof SIDES)[number];

export function berth(anchor: Box, card: { w: number; h: number }, view: Box, last?: Side): Point & { side: Side } {
  const clamp = (value: number, size: number, room: number): number =>
    Math.round(Math.max(MARGIN, Math.min(value, room - size - MARGIN)));
  const places = SIDES.map((side) => {
    const wanted = {
      right: { x: anchor.x + anchor.w + GAP, y: anchor.y - MARGIN },
      left: { x: anchor.x - GAP - card.w, y: anchor.y - MARGIN },
      below: { x: anchor.x, y: anchor.y + anchor.h + GAP + 12 },
      above: { x: anchor.x, y: anchor.y - GAP - card.h },
    }[side];
    const box = { ...card, x: clamp(wanted.x, card.w, view.w), y: clamp(wanted.y, card.h, view.h) };
    const covered = shared(box, grown(anchor, 6));
    return { x: box.x, y: box.y, side, cost: (covered ? covered.w * covered.h : 0) - (side === last ? 0.5 : 0) };
  });
  return places.reduce((best, place) => (place.cost < best.cost ? place : best));
}

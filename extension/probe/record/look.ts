/** What a scan remembers of an element, and how two such memories lie to each other. */
import { type Point, shared } from "../../protocol/box";
import type { Box } from "../../protocol/wire.gen";
import type { Tape } from "./tape";

export const MAX_NEIGHBOURS = 12;
/** The share of the smaller box that two must have in common to overlap. */
const LEAST_OVERLAP = 0.25;

export interface Look {
  box: Box;
  /** Where it lies in its parent's content, which no scrolling and no move of an ancestor changes. */
  x: number;
  y: number;
  /** "visible", or its own property that hides it. */
  sight: string;
  /** The same, counting what it inherits. */
  visibility: string;
  inView: boolean;
  position: string;
  styles: Record<string, string>;
  at: number;
  transformed?: boolean;
  /** Its descendants changed along with it, and have nothing of their own to tell in the next scan. */
  sweeping?: boolean;
  /** Its colour changed, or it came into view, which its descendants need not tell again. */
  recoloured?: boolean;
  entered?: boolean;
  overlaps?: Element;
  /** Its scroll offset, if it had one. */
  scroll?: Point;
}

export function isInView({ x, y, w, h }: Box): boolean {
  return x <= innerWidth - 1 && y <= innerHeight - 1 && x + w > 0 && y + h > 0;
}

function lieAcross(a: Look | undefined, b: Look | undefined): boolean {
  if (!a || !b || [a, b].some(({ sight, position }) => sight !== "visible" || position === "fixed")) return false;
  const common = shared(a.box, b.box);
  return common !== null && common.w * common.h > LEAST_OVERLAP * Math.min(a.box.w * a.box.h, b.box.w * b.box.h);
}

/** Tells when an element that moved has come to lie across a sibling or a watched element. */
export function tellOverlap(tape: Tape, looks: WeakMap<Element, Look>, element: Element): void {
  const look = looks.get(element);
  const siblings = Array.from({ length: MAX_NEIGHBOURS }, (_, at) => element.parentElement?.children[at] ?? element);
  const others = tape.watched.has(element) ? [...siblings, ...tape.watched.keys()] : siblings;
  const met = others.find(
    (other) => !element.contains(other) && !other.contains(element) && lieAcross(look, looks.get(other)),
  );
  if (met && met !== look?.overlaps) tape.tell(element, () => ({ kind: "overlap", to: tape.name(met) }));
  if (look) look.overlaps = met;
}

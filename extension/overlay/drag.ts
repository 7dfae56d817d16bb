import { holds, type Point, sum } from "../protocol/box";
import type { Box, Delta } from "../protocol/wire.gen";
import type { Edits } from "./edits";
import { neighboursOf } from "./neighbours";
import { type Alignment, alignments, at, type Corner, dragged, type Neighbour, pull } from "./snap";
import type { Surface } from "./surface";
import type { Tracked } from "./tracked";

const HANDLE_REACH = 6;
const SMALLEST = 2;

export const CORNERS: NonNullable<Corner>[] = [
  { x: "left", y: "top" },
  { x: "right", y: "top" },
  { x: "left", y: "bottom" },
  { x: "right", y: "bottom" },
];

/** The corner whose handle is at a point. A small box keeps its inside for moving. */
export function cornerAt(box: Box, point: Point): Corner {
  if (Math.min(box.w, box.h) < 3 * HANDLE_REACH && holds(box, point)) {
    const onRim = Math.min(point.x - box.x, box.x + box.w - point.x, point.y - box.y, box.y + box.h - point.y) <= 1.5;
    if (!onRim) return null;
  }
  const near = ({ x, y }: NonNullable<Corner>): boolean =>
    Math.max(Math.abs(at(box, x) - point.x), Math.abs(at(box, y) - point.y)) <= HANDLE_REACH;
  return CORNERS.findLast(near) ?? null;
}

/** Keeps a resize from turning a box of some size inside out. */
export function keptOpen(size: Box, delta: Delta, corner: Corner): Delta {
  const short = (length: number): number => Math.max(0, SMALLEST - length);
  const [x, y] = [short(size.w + delta.dw), short(size.h + delta.dh)];
  return corner ? sum(delta, dragged(corner, corner.x === "left" ? -x : x, corner.y === "top" ? -y : y)) : delta;
}

/** One move or resize by the pointer. The lead is the node that was pressed, and the one that snaps. */
export class Drag<N> {
  guides: Alignment<N>[] = [];
  private readonly starts: Map<Tracked<N>, Delta>;
  private neighbours: Neighbour<N>[];
  private from: Box;
  /** Where the press was, from the lead's own place, so that scrolling meanwhile changes nothing. */
  private readonly grip: Point;

  constructor(
    private readonly surface: Surface<N>,
    private readonly edits: Edits<N>,
    readonly lead: Tracked<N>,
    all: Tracked<N>[],
    private readonly corner: Corner,
    press: Point,
  ) {
    const items = corner ? [lead] : all;
    this.starts = new Map(items.map((item) => [item, edits.changeOf(item.node).delta]));
    this.from = this.origin() ?? { ...press, w: 0, h: 0 };
    this.neighbours = this.others();
    this.grip = { x: press.x - this.from.x, y: press.y - this.from.y };
    edits.checkpoint(items);
  }

  to(point: Point, { free, straight }: { free: boolean; straight: boolean }): void {
    const from = this.origin() ?? this.from;
    if (Math.abs(from.x - this.from.x) + Math.abs(from.y - this.from.y) > 1) {
      this.from = from;
      this.neighbours = this.others();
    }
    let dx = Math.round(point.x - this.from.x - this.grip.x);
    let dy = Math.round(point.y - this.from.y - this.grip.y);
    if (straight && Math.abs(dx) > Math.abs(dy)) dy = 0;
    else if (straight) dx = 0;
    const total = (item: Tracked<N>): Delta =>
      sum(dragged(this.corner, dx, dy), this.starts.get(item) ?? dragged(null, 0, 0));
    if (!free) {
      const [x, y] = pull(this.from, total(this.lead), this.corner, this.neighbours);
      [dx, dy] = [dx + x, dy + y];
    }
    for (const item of this.starts.keys()) {
      const { hidden } = this.edits.changeOf(item.node);
      this.edits.set(item, { delta: keptOpen(this.from, total(item), this.corner), hidden }, "drag");
    }
    this.guides = alignments(this.from, total(this.lead), this.neighbours);
  }

  drop(): void {
    for (const { node } of this.starts.keys()) this.edits.land(node);
  }

  private origin(): Box | null {
    return this.edits.of(this.lead.node)?.boxes()?.from ?? this.lead.box();
  }

  private others(): Neighbour<N>[] {
    const moving = [...this.starts.keys()].map(({ node }) => node);
    return this.lead.node
      ? neighboursOf(this.surface, this.lead.node).filter(({ node }) => !moving.includes(node))
      : [];
  }
}

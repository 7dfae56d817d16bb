/** The geometry of lining a box up with its neighbours. */
import { NOISE, plus } from "../protocol/box";
import type { Box, Delta, Edge } from "../protocol/wire.gen";

/** How close an edge must come for it to snap. */
const REACH = 3;

const ACROSS: Edge[] = ["left", "right", "centerX"];
const DOWN: Edge[] = ["top", "bottom", "centerY"];

export interface Neighbour<N> {
  node: N;
  box: Box;
  isParent: boolean;
}

export interface Alignment<N> {
  edge: Edge;
  to: Neighbour<N>;
  toEdge: Edge;
  /** How far the edge still has to go. */
  gap: number;
}

export function isAcross(edge: Edge): boolean {
  return ACROSS.includes(edge);
}

export function at(box: Box, edge: Edge): number {
  const [start, size] = isAcross(edge) ? [box.x, box.w] : [box.y, box.h];
  if (edge === "left" || edge === "top") return start;
  return start + (edge.startsWith("center") ? size / 2 : size);
}

function distance(a: Box, b: Box): number {
  return Math.hypot(Math.max(0, a.x - b.x - b.w, b.x - a.x - a.w), Math.max(0, a.y - b.y - b.h, b.y - a.y - a.h));
}

/** The best alignment of one of edges that is within reach: the closest, to the nearest neighbour. */
function nearest<N>(box: Box, edges: Edge[], neighbours: Neighbour<N>[], reach: number): Alignment<N> | undefined {
  let best: { alignment: Alignment<N>; cost: number } | undefined;
  for (const edge of edges) {
    for (const to of neighbours) {
      // A side meets the same side or, of a sibling, the facing one. A centre meets only a centre.
      const sides = (isAcross(edge) ? ACROSS : DOWN).slice(0, 2);
      for (const toEdge of to.isParent || edge.startsWith("center") ? [edge] : sides) {
        const gap = at(to.box, toEdge) - at(box, edge);
        const cost = Math.round(Math.abs(gap) * 2) * 1e6 + (to.isParent ? 1e5 : distance(box, to.box));
        if (Math.abs(gap) <= reach && (!best || cost < best.cost))
          best = { alignment: { edge, to, toEdge, gap }, cost };
      }
    }
  }
  return best?.alignment;
}

/** The edges that a change carries along, on each axis. */
function movedEdges({ dx, dy, dw, dh }: Delta): [Edge[], Edge[]] {
  const moved = (edges: Edge[], shift: number, growth: number): Edge[] =>
    edges.filter((_, i) => Math.abs([shift, shift + growth, growth === 0 ? shift : 0][i] ?? 0) > NOISE);
  return [moved(ACROSS, dx, dw), moved(DOWN, dy, dh)];
}

/** What the edges that delta moves now line up with: at most one thing on each axis. */
export function alignments<N>(from: Box, delta: Delta, neighbours: Neighbour<N>[]): Alignment<N>[] {
  return movedEdges(delta).flatMap((edges) => nearest(plus(from, delta), edges, neighbours, NOISE) ?? []);
}

/** The corner being dragged, as the sides that it lies on; null for a move. */
export type Corner = { x: "left" | "right"; y: "top" | "bottom" } | null;

export function dragged(corner: Corner, dx: number, dy: number): Delta {
  if (!corner) return { dx, dy, dw: 0, dh: 0 };
  const [left, top] = [corner.x === "left", corner.y === "top"];
  return { dx: left ? dx : 0, dy: top ? dy : 0, dw: left ? -dx : dx, dh: top ? -dy : dy };
}

/** The further travel that brings a dragged box back into line with its old place, else with a neighbour. */
export function pull<N>(from: Box, delta: Delta, corner: Corner, neighbours: Neighbour<N>[]): [number, number] {
  const box = plus(from, delta);
  const along = (edges: Edge[]): number => {
    const [edge = "left"] = edges;
    const back = at(from, edge) - at(box, edge);
    return Math.abs(back) < REACH ? back : (nearest(box, edges, neighbours, REACH)?.gap ?? 0);
  };
  return [along(corner ? [corner.x] : ACROSS), along(corner ? [corner.y] : DOWN)];
}

/** The siblings that a box now lies between, if it was moved past any. */
export function newNeighbours<N>(from: Box, delta: Delta, siblings: Neighbour<N>[]): { after?: N; before?: N } {
  const box = plus(from, delta);
  const across = Math.abs(delta.dx) > Math.abs(delta.dy);
  const [centre, start, end]: [Edge, Edge, Edge] = across ? ["centerX", "top", "bottom"] : ["centerY", "left", "right"];
  const inLine = siblings
    .filter((other) => at(other.box, start) < at(box, end) && at(other.box, end) > at(box, start))
    .sort((a, b) => at(a.box, centre) - at(b.box, centre));
  // A box dropped right on a sibling means to change places with it.
  const lean = Math.sign(across ? delta.dx : delta.dy) * REACH;
  const rank = (position: number): number => inLine.filter((other) => at(other.box, centre) < position).length;
  const now = rank(at(box, centre) + lean);
  const was = rank(at(from, centre) + lean);
  return now === was ? {} : { after: inLine[now - 1]?.node, before: inLine[now]?.node };
}

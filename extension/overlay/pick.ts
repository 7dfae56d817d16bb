import type { Edit, Node, Target } from "../protocol/wire.gen";
import type { LiveEdit } from "./edits";
import { neighboursOf } from "./neighbours";
import { alignments, newNeighbours } from "./snap";
import type { Surface } from "./surface";
import type { Tracked } from "./tracked";

/** Describes a selected node for a note, with its own edit and what its new place lines up with. */
export function describe<N>(surface: Surface<N>, tracked: Tracked<N>, live: LiveEdit<N> | undefined): Target | null {
  const { node, locator } = tracked;
  if (!node || !tracked.box()) return null;
  const from = live && !live.lifted ? live.boxes()?.from : undefined;
  if (!live || !from) return surface.target(node, locator, []);

  const { id, delta, hidden, nudged } = live.saved;
  const neighbours = hidden ? [] : neighboursOf(surface, node);
  const lined = alignments(from, delta, neighbours);
  const { after, before } = newNeighbours(
    from,
    delta,
    neighbours.filter(({ isParent }) => !isParent),
  );
  const named = [...lined.map(({ to }) => to.node), after, before].filter((other) => other !== undefined);
  const target = surface.target(node, locator, named);
  const relatives = [...(target.siblings ?? []), ...(target.ancestors ?? [])];
  const described = (other: N | undefined): Node | undefined =>
    relatives.find(({ ref }) => other !== undefined && ref === surface.ref(other));
  const edit: Edit = {
    id,
    delta,
    hidden,
    nudged,
    snaps: lined.flatMap(({ edge, to, toEdge }) => {
      const other = described(to.node);
      return other ? [{ edge, to: other, toEdge }] : [];
    }),
    after: described(after),
    before: described(before),
  };
  return { ...target, edit };
}

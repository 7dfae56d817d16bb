import { MAX_WRAPPERS } from "../protocol/box";
import type { Neighbour } from "./snap";
import type { Surface } from "./surface";

/** How many siblings on each side can be lined up with. A list may have tens of thousands. */
const EACH_SIDE = 60;

/** A node's siblings and parent, as they are shown now. An only child has those of its parent too. */
export function neighboursOf<N>(surface: Surface<N>, node: N, wrappers = MAX_WRAPPERS): Neighbour<N>[] {
  const parent = surface.parent(node);
  if (!parent) return [];
  const family = surface.children(parent);
  const at = family.indexOf(node);
  const near = [...family.slice(Math.max(0, at - EACH_SIDE), at + EACH_SIDE + 1), parent].flatMap((other) => {
    const box = other === node ? null : surface.box(other);
    return box && box.w > 0 && box.h > 0 ? [{ node: other, box, isParent: other === parent }] : [];
  });
  return family.length === 1 && wrappers > 0 ? [...near, ...neighboursOf(surface, parent, wrappers - 1)] : near;
}

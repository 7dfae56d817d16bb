/** A tab's selection as the hub wants it: in the top page's coordinates, whichever frame holds it. */
import { placed } from "../protocol/box";
import type { Node, Pick, Place, Target } from "../protocol/wire.gen";
import { askProbe, frameIn, framesOf, placeOf } from "./frames";
import { stateOf } from "./tabs";

function moved(target: Target, place: Place): Target {
  const move = (node: Node): Node => ({ ...node, box: placed(node.box, place) });
  const { node, ancestors, siblings, children, edit } = target;
  const scaled =
    edit &&
    placed({ x: edit.delta.dx, y: edit.delta.dy, w: edit.delta.dw, h: edit.delta.dh }, { ...place, x: 0, y: 0 });
  return {
    ...target,
    node: move(node),
    ancestors: ancestors?.map(move),
    siblings: siblings?.map(move),
    children: children?.map(move),
    edit: edit &&
      scaled && {
        ...edit,
        delta: { dx: scaled.x, dy: scaled.y, dw: scaled.w, dh: scaled.h },
        snaps: edit.snaps?.map((snap) => ({ ...snap, to: move(snap.to) })),
        after: edit.after && move(edit.after),
        before: edit.before && move(edit.before),
      },
  };
}

export async function pickOf(tab: number): Promise<Pick | undefined> {
  const { selection, frame } = stateOf(tab);
  if (!selection || frame === 0) return selection?.pick;
  const frames = await framesOf(tab);
  const [place, { page }] = await Promise.all([
    placeOf(frameIn(frames, frame)),
    askProbe(frames[0], "tree", { maxDepth: 0 }),
  ]);
  const { targets, region } = selection.pick;
  return { page, targets: targets?.map((target) => moved(target, place)), region: region && placed(region, place) };
}

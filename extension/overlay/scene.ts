/** Turns the overlay's state into the shapes to draw. */
import { isStill, signed, since } from "../protocol/box";
import type { Box, Delta } from "../protocol/wire.gen";
import { CORNERS } from "./drag";
import type { Model } from "./model";
import { type Alignment, at, isAcross } from "./snap";
import type { Sides, Surface } from "./surface";

export interface Shape {
  /** The classes that draw it. */
  kind: string;
  box: Box;
  text?: string;
  /** Border widths. */
  sides?: Sides;
}

const LABEL_HEIGHT = 20;

function dot(x: number, y: number): Box {
  return { x, y, w: 0, h: 0 };
}

function size(box: Box): string {
  return `${Math.round(box.w)} × ${Math.round(box.h)}`;
}

/** A label over a box, or under it if there is no room, and always on screen. */
function label(kind: string, box: Box, text: string, view: Box, below = false): Shape {
  const [over, under] = [box.y - LABEL_HEIGHT - 5, box.y + box.h + 5];
  const fits = (y: number): boolean => y >= 0 && y + LABEL_HEIGHT <= view.h;
  const y = (below ? [under, over] : [over, under]).find(fits) ?? Math.max(4, Math.min(view.h - 24, box.y + 4));
  const x = Math.max(2, Math.min(box.x, view.w - text.length * 6.5 - 16));
  return { kind: `label ${kind}`, box: dot(x, y), text };
}

function deltaText({ dx, dy, dw, dh }: Delta, to: Box): string {
  return dw === 0 && dh === 0 ? `${signed(dx)}, ${signed(dy)}` : size(to);
}

/** The gaps between two boxes; between their sides, where they overlap on an axis and one holds the other. */
export function distances(a: Box, b: Box): Shape[] {
  const spans = (start: "x" | "y", length: "w" | "h"): [number, number][] => {
    const [a0, a1, b0, b1] = [a[start], a[start] + a[length], b[start], b[start] + b[length]];
    if (a1 <= b0) return [[a1, b0]];
    return b1 <= a0 ? [[b1, a0]] : [];
  };
  let [across, down] = [spans("x", "w"), spans("y", "h")];
  if (across.length + down.length === 0) {
    across = [
      [a.x, b.x],
      [a.x + a.w, b.x + b.w],
    ];
    down = [
      [a.y, b.y],
      [a.y + a.h, b.y + b.h],
    ];
  }
  // Along the middle of what the two have in common, else of the selection.
  const middle = (start: "x" | "y", length: "w" | "h"): number => {
    const [low, high] = [Math.max(a[start], b[start]), Math.min(a[start] + a[length], b[start] + b[length])];
    return low < high ? (low + high) / 2 : a[start] + a[length] / 2;
  };
  const lines = [
    ...across.map(([from, to]) => ({ x: Math.min(from, to), y: middle("y", "h"), w: Math.abs(to - from), h: 0 })),
    ...down.map(([from, to]) => ({ x: middle("x", "w"), y: Math.min(from, to), w: 0, h: Math.abs(to - from) })),
  ];
  return lines
    .filter((line) => line.w + line.h >= 1)
    .flatMap((line) => [
      { kind: "line", box: line },
      {
        kind: `label gap ${line.h === 0 ? "across" : "down"}`,
        box: dot(line.x + line.w / 2, line.y + line.h / 2),
        text: String(Math.round((line.w + line.h) * 10) / 10),
      },
    ]);
}

function guide<N>(box: Box, { edge, to }: Alignment<N>): Shape {
  const [start, length] = isAcross(edge) ? (["y", "h"] as const) : (["x", "w"] as const);
  const from = Math.min(box[start], to.box[start]) - 6;
  const span = Math.max(box[start] + box[length], to.box[start] + to.box[length]) + 6 - from;
  const position = at(box, edge);
  return {
    kind: "line guide",
    box: isAcross(edge) ? { ...dot(position, from), h: span } : { ...dot(from, position), w: span },
  };
}

function isOutOfSight<N>(surface: Surface<N>, node: N | null, box: Box): boolean {
  return node !== null && surface.isOutOfSight?.(node, box) === true;
}

function hoverShapes<N>({ hover, surface, selected }: Model<N>): Shape[] {
  const box = hover && surface.box(hover);
  if (!hover || !box) return [];
  const shapes: Shape[] = [{ kind: "hover", box }];
  const from = selected.region ?? selected.items[0]?.box();
  const spacing = surface.spacing(hover);
  if (from && selected.first !== hover) {
    shapes.push(...distances(from, box));
  } else if (spacing) {
    const { top, right, bottom, left } = spacing.margin;
    const outer = { x: box.x - left, y: box.y - top, w: box.w + left + right, h: box.h + top + bottom };
    shapes.push(
      { kind: "margin", box: outer, sides: spacing.margin },
      { kind: "padding", box, sides: spacing.padding },
    );
  }
  return [...shapes, label("name", box, `${surface.label(hover)}  ${size(box)}`, surface.viewport())];
}

function editShapes<N>({ edits, selected, surface }: Model<N>): Shape[] {
  return edits.all.flatMap((edit) => {
    const boxes = edit.boxes();
    if (!boxes || isOutOfSight(surface, edit.tracked.node, boxes.from)) return [];
    const { delta, hidden } = edit.saved;
    if (edit.lifted) return hidden || isStill(since(boxes.to, boxes.from)) ? [] : [{ kind: "target", box: boxes.to }];
    if (hidden) return [{ kind: "ghost hidden", box: boxes.to }];
    const shapes: Shape[] = [{ kind: "ghost", box: boxes.from }];
    if (selected.first !== edit.tracked.node) return [...shapes, { kind: "edited", box: boxes.to }];
    return [...shapes, label("delta", boxes.to, deltaText(delta, boxes.to), surface.viewport(), true)];
  });
}

function selectionShapes<N>({ selected, drag, marquee, surface }: Model<N>): Shape[] {
  if (marquee)
    return [{ kind: "region", box: marquee }, label("delta", marquee, size(marquee), surface.viewport(), true)];
  if (selected.region) return [{ kind: "region", box: selected.region }];
  const boxes = selected.items.flatMap((item) => item.box() ?? []);
  const shapes = boxes.map((box): Shape => ({ kind: "selected", box }));
  const [only, lead] = [boxes.length === 1 ? boxes[0] : undefined, drag?.lead.box()];
  if (drag && lead) shapes.push(...drag.guides.map((alignment) => guide(lead, alignment)));
  if (only) shapes.push(...CORNERS.map(({ x, y }) => ({ kind: "handle", box: dot(at(only, x), at(only, y)) })));
  return shapes;
}

export function scene<N>(model: Model<N>): Shape[] {
  const notes = model.threads.open.flatMap(({ state, tracked }): Shape[] => {
    const box = tracked.box();
    return box && !isOutOfSight(model.surface, tracked.node, box) ? [{ kind: `note ${state}`, box }] : [];
  });
  return [...notes, ...editShapes(model), ...selectionShapes(model), ...hoverShapes(model)];
}

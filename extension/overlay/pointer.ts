import { holds, type Point, shared, spanning } from "../protocol/box";
import type { Box } from "../protocol/wire.gen";
import { cornerAt, Drag } from "./drag";
import type { Model } from "./model";
import type { Corner } from "./snap";
import type { Tracked } from "./tracked";

/** A press that travels no further than this is a click. */
const SLOP = 3;
/** How much wheel travel makes one step through the layers. */
const WHEEL_STEP = 40;

export interface Pointing extends Point {
  picking: boolean;
  shift: boolean;
  /** Snapping is off. */
  free: boolean;
}

interface Grip<N> {
  item: Tracked<N>;
  corner: Corner;
}

/** A press of the button that is ours, for as long as it lasts. */
export interface Press<N> {
  at: Pointing;
  grip: Grip<N> | null;
  travelled: boolean;
}

/** Turns the pointer's gestures into changes to the model. */
export class Pointer<N> {
  /** The layers that the wheel is walking through, while the pointer stays on one spot. */
  private walk: { at: Point; layers: N[]; index: number; travel: number } | null = null;
  private lastPick: Point | null = null;

  constructor(private readonly model: Model<N>) {}

  get pressed(): boolean {
    return this.model.press !== null;
  }

  get travelling(): boolean {
    return this.model.press?.travelled ?? false;
  }

  /** The handle or the selected node at a point. */
  gripAt(point: Point): Grip<N> | null {
    const items = this.model.selected.movable;
    for (const item of items) {
      const box = item.box();
      const corner = box && items.length === 1 ? cornerAt(box, point) : null;
      if (!box || !item.node || !(corner || holds(box, point))) continue;
      // Handles are drawn over everything.
      if (corner || !this.model.surface.isOutOfReach?.(item.node, point)) return { item, corner };
    }
    return null;
  }

  /** Highlights what is under the pointer; nothing, with no point. */
  hover(point: Point | null): void {
    // A press picks what the walk had reached, even if the key is let go before the button.
    if (!this.model.press && (!point || !near(point, this.walk?.at))) this.walk = null;
    if (this.model.press?.travelled || !point) this.model.hover = null;
    else
      this.model.hover =
        (this.walk ? this.walk.layers[this.walk.index] : this.model.surface.layersAt(point)[0]) ?? null;
  }

  wheel(point: Point, travel: number): void {
    if (!this.walk || !near(point, this.walk.at)) {
      this.walk = { at: point, layers: this.model.surface.layersAt(point), index: 0, travel: 0 };
    }
    const { walk } = this;
    walk.travel += travel;
    if (Math.abs(walk.travel) >= WHEEL_STEP) {
      walk.index = Math.max(0, Math.min(walk.layers.length - 1, walk.index - Math.sign(walk.travel)));
      walk.travel = 0;
    }
    this.hover(point);
  }

  /** Starts a gesture, and reports whether the press is ours rather than the page's. */
  down(at: Pointing): boolean {
    if (!near(at, this.walk?.at)) this.walk = null;
    let grip = this.gripAt(at);
    // The pick key is often still down from selecting. Inside something large it marks a region.
    const [box, view] = [grip?.item.box(), this.model.surface.viewport()];
    if (at.picking && box && !grip?.corner && box.w * box.h > (view.w * view.h) / 16) grip = null;
    this.model.press = at.picking || grip ? { at, grip, travelled: false } : null;
    return this.model.press !== null;
  }

  move(to: Pointing): void {
    const { model } = this;
    const { press } = model;
    if (!press || (!press.travelled && near(to, press.at))) return;
    this.walk = null;
    if (!press.travelled && press.grip) {
      const { item, corner } = press.grip;
      model.drag = new Drag(model.surface, model.edits, item, model.selected.movable, corner, press.at);
    }
    press.travelled = true;
    model.hover = null;
    if (press.grip) model.drag?.to(to, { free: to.free, straight: to.shift });
    else model.marquee = spanning(press.at, to);
  }

  up(): void {
    const { model } = this;
    const { press } = model;
    const region = model.marquee;
    model.press = model.marquee = null;
    if (!press) return;
    model.pointedAt = Date.now();
    // A hand that slips while clicking marks no region.
    if (region && Math.max(region.w, region.h) > 3 * SLOP) model.select(this.around(region), region);
    else if (press.at.picking && (region || !press.travelled)) this.pick(press.at);
    else model.settle();
  }

  private pick(at: Pointing): void {
    const { model } = this;
    const current = model.selected.first;
    const again =
      current && !at.shift && !this.walk && !model.selected.region && near(at, this.lastPick) && this.gripAt(at);
    this.hover(at);
    const node = again ? (model.surface.parent(current) ?? current) : model.hover;
    this.lastPick = at;
    if (node && at.shift) model.toggle(node);
    else if (node) model.select(node);
    this.walk = model.hover = null;
  }

  /** The tightest node that holds most of a region, since one that is drawn by hand spills over. */
  private around(region: Box): N | null {
    const { surface } = this.model;
    const layers = surface.layersAt({ x: region.x + region.w / 2, y: region.y + region.h / 2 });
    const holdsRegion = (node: N): boolean => {
      const box = surface.box(node);
      const common = box && shared(box, region);
      return common !== null && common.w * common.h >= 0.7 * region.w * region.h;
    };
    return layers.find(holdsRegion) ?? layers.at(-1) ?? null;
  }
}

function near(a: Point, b: Point | null | undefined): boolean {
  return b != null && Math.hypot(a.x - b.x, a.y - b.y) <= SLOP;
}

import type { Point } from "../protocol/box";
import type { Box, Delta, Locator, Page, Target } from "../protocol/wire.gen";

export interface Sides {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export interface Change {
  delta: Delta;
  hidden: boolean;
}

/** What the overlay works on. N is a node; boxes are in the overlay's own pixels. */
export interface Surface<N> {
  /** The page's address, without what only scrolls it or holds its state. */
  route(): string;
  page(): Page;
  viewport(): Box;

  /** The nodes under a point: the one to pick, then those around and beneath it. */
  layersAt(point: Point): N[];
  /** Whether a press at a point of a node's box is meant for something that is in front of it. */
  isOutOfReach?(node: N, point: Point): boolean;
  /** The box as shown, previews included; null if the node is not shown. */
  box(node: N): Box | null;
  /** The box that the page itself gives a node, which neither scrolling nor a preview changes. */
  restBox(node: N): Box;
  /** Whether something else shows at a box of a node's, so that its marks would seem to be that thing's. */
  isOutOfSight?(node: N, box: Box): boolean;
  spacing(node: N): { margin: Sides; padding: Sides } | null;
  parent(node: N): N | null;
  children(node: N): N[];
  label(node: N): string;
  reveal(node: N): void;

  /** Shows a change to a node; null takes it away. One that is passing may show in the node's box alone. */
  preview(node: N, change: Change | null, passing?: boolean): void;

  ref(node: N): string;
  byRef(ref: string): N | null;
  /** Describes a node for a note. also are siblings that the note must name. */
  target(node: N, locator: Locator, also: N[]): Target;
  locate(node: N): Locator;
  /** The node that a locator names now. last is the one that it named before. */
  find(locator: Locator, last: N | null): N | null;
  /** A quick check that spares searching for a locator that cannot be a node's. */
  resembles(node: N, locator: Locator): boolean;
}

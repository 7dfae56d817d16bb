import type { Box, Locator } from "../protocol/wire.gen";
import type { Surface } from "./surface";

/** A search for a missing node may take this share of the time, at most. */
const SEARCH_SHARE = 1 / 20;

/** A node that is found again when the page renders it anew. */
export class Tracked<N> {
  private nextSearch = 0;

  constructor(
    private readonly surface: Surface<N>,
    public locator: Locator,
    public node: N | null,
  ) {}

  static of<N>(surface: Surface<N>, node: N): Tracked<N> {
    return new Tracked(surface, surface.locate(node), node);
  }

  /** Looks for the node, and reports whether it is now another or none. */
  follow(): boolean {
    const start = performance.now();
    if (start < this.nextSearch) return false;
    const before = this.node;
    this.node = this.surface.find(this.locator, before);
    const end = performance.now();
    this.nextSearch = end - start > 1 ? end + (end - start) / SEARCH_SHARE : 0;
    return this.node !== before;
  }

  box(): Box | null {
    return this.node && this.surface.box(this.node);
  }
}

import { isStill, plus, since } from "../protocol/box";
import { MAX_TARGETS, type Selection, type Step } from "../protocol/state";
import type { Box, Delta, Locator, Pick, Target } from "../protocol/wire.gen";
import type { Edits } from "./edits";
import { describe } from "./pick";
import type { Surface } from "./surface";
import type { Threads } from "./threads";
import { Tracked } from "./tracked";

/** What the user has selected: some nodes, or a region inside one. */
export class Selected<N> {
  items: Tracked<N>[] = [];
  thread = "";
  /** The last description, which stands while the nodes cannot be seen. */
  pick: Pick | null = null;
  /** The region, as it differs from the box of the node around it. */
  private inset: Delta | null = null;
  private boxes: (Box | null)[] = [];

  constructor(
    private readonly surface: Surface<N>,
    private readonly threads: Threads<N>,
  ) {}

  get first(): N | null {
    return this.items[0]?.node ?? null;
  }

  get region(): Box | null {
    const around = this.inset && this.items[0]?.box();
    return around && this.inset ? plus(around, this.inset) : null;
  }

  /** The nodes that can be edited. One inside another moves with it, and must not move twice. */
  get movable(): Tracked<N>[] {
    const inAnother = (node: N | null): boolean => {
      const parent = node && this.surface.parent(node);
      return parent !== null && (this.items.some((item) => item.node === parent) || inAnother(parent));
    };
    if (this.inset) return [];
    return this.items.filter((item) => item.box() && (this.items.length === 1 || !inAnother(item.node)));
  }

  set(node: N | null, region?: Box): void {
    const tracked = node && Tracked.of(this.surface, node);
    const around = tracked?.box();
    this.items = tracked ? [tracked] : [];
    this.inset = region && around ? since(region, around) : null;
    this.pick = null;
    if (node && tracked) this.thread = this.threads.of(node, tracked.locator, region && JSON.stringify(this.inset));
  }

  toggle(node: N): void {
    const others = this.items.filter((item) => item.node !== node);
    if (this.inset || this.items.length === 0) this.set(node);
    else if (others.length < this.items.length) this.items = others;
    else if (others.length < MAX_TARGETS) this.items = [...others, Tracked.of(this.surface, node)];
  }

  /** Selects by locators, which may find their nodes only later. */
  restore(locators: Locator[], thread: string, saved?: Selection): void {
    this.items = locators.map((locator) => new Tracked(this.surface, locator, null));
    this.thread = thread;
    this.pick = saved?.pick ?? null;
    const [region, around] = [this.pick?.region, this.pick?.targets?.[0]?.node.box];
    this.inset = region && around ? since(region, around) : null;
  }

  /** The relative that a step from the first node leads to. */
  relative(step: Step): N | null {
    const node = this.first;
    if (!node) return null;
    if (step === "child") return this.surface.children(node)[0] ?? null;
    const parent = this.surface.parent(node);
    if (step === "parent" || !parent) return parent;
    const family = this.surface.children(parent);
    return family.at((family.indexOf(node) + (step === "next" ? 1 : -1)) % family.length) ?? null;
  }

  /** Follows the nodes, and reports whether any is another now, or has another box. */
  follow(): boolean {
    let changed = false;
    this.items.forEach((item, i) => {
      if (item.follow()) {
        changed = true;
        // Its text or its classes may be new, and the next search starts from what it is now.
        if (item.node) item.locator = this.surface.locate(item.node);
      }
      const [before, box] = [this.boxes[i], item.box()];
      changed ||= before && box ? !isStill(since(box, before)) : (before ?? null) !== box;
      this.boxes[i] = box;
    });
    return changed;
  }

  /** Describes the selection anew. A node that cannot be seen keeps what was measured before. */
  describe(edits: Edits<N>): Pick | null {
    const earlier = (locator: Locator): Target | undefined =>
      this.pick?.targets?.find((target) => JSON.stringify(target.locator) === JSON.stringify(locator));
    const targets = this.items.flatMap(
      (item) =>
        describe(this.surface, item, this.inset ? undefined : edits.of(item.node)) ?? earlier(item.locator) ?? [],
    );
    const region = this.region ?? this.pick?.region;
    this.pick = targets.length > 0 ? { page: this.surface.page(), targets, region } : null;
    return this.pick;
  }
}

/** A device's screen as the overlay's surface. A node is its ref, and a pixel is a dp. */
import type { Change, Surface } from "../../overlay/surface";
import { holds, NO_DELTA, type Point, plus } from "../../protocol/box";
import { packageOf } from "../../protocol/device";
import type { Box, Locator, Node, Override, Page, Part, Target } from "../../protocol/wire.gen";

const MAX_ANCESTORS = 6;
const MAX_CHILDREN = 12;

export type Changes = ReadonlyMap<string, Change>;

export class DeviceSurface implements Surface<string> {
  /** The edits that the user wants to see. */
  readonly wanted = new Map<string, Change>();
  /** In drawing order. */
  private parts = new Map<string, Part>();
  private families = new Map<string | undefined, string[]>();
  private byKey = new Map<string, string>();
  private shown: Page = { url: "", width: 0, height: 0, unit: "dp" };

  constructor(private readonly edited: () => void) {}

  /** Takes in a screen. With no refs, its nodes are as they were; changed are those that are not. */
  load(page: Page, refs: string[] | undefined, changed: Part[]): void {
    this.shown = page;
    if (!refs) return;
    for (const part of changed) this.parts.set(part.node.ref, part);
    const parts = refs.flatMap((ref) => this.parts.get(ref) ?? []);
    this.parts = new Map(parts.map((part) => [part.node.ref, part]));
    this.families = Map.groupBy(this.parts.keys(), (ref) => this.parent(ref) ?? undefined);
    this.byKey = new Map(parts.flatMap(({ node, keys = [] }) => keys.map((key) => [key, node.ref] as const)));
  }

  refs(): string[] {
    return [...this.parts.keys()];
  }

  /** The wanted edits of the nodes that are on the screen. */
  overrides(): Override[] {
    return [...this.wanted].flatMap(([ref, change]) => (this.parts.has(ref) ? [{ ref, ...change }] : []));
  }

  route(): string {
    return this.shown.url;
  }

  page(): Page {
    return this.shown;
  }

  viewport(): Box {
    return { x: 0, y: 0, w: this.shown.width, h: this.shown.height };
  }

  /** The tightest first, in the top window that is there. */
  layersAt(point: Point): string[] {
    const has = (ref: string): boolean => holds(this.box(ref) ?? this.viewport(), point);
    const hits: string[] = [];
    const visit = (ref: string): void => {
      if (this.wanted.get(ref)?.hidden) return;
      if (has(ref)) hits.unshift(ref);
      else if (this.parts.get(ref)?.clips) return;
      this.children(ref).forEach(visit);
    };
    const area = (ref: string): number => {
      const { w, h } = this.box(ref) ?? this.viewport();
      return w * h;
    };
    // A popup's window may be as large as the screen, and empty but for the popup.
    const windows = this.families.get(undefined) ?? [];
    for (const root of windows.toReversed()) {
      visit(root);
      if (root === windows[0] || hits.some((ref) => area(ref) < this.shown.width * this.shown.height)) break;
      hits.length = 0;
    }
    return hits.sort((a, b) => area(a) - area(b));
  }

  box(ref: string): Box | null {
    return this.boxWith(ref, this.wanted);
  }

  /** The box that some edits give a node. It goes along with its ancestors' moves. */
  boxWith(ref: string, changes: Changes): Box | null {
    const rest = this.parts.get(ref)?.node.box;
    if (!rest) return null;
    const box = plus(rest, changes.get(ref)?.delta ?? NO_DELTA);
    for (let up = changes.size > 0 ? this.parent(ref) : null; up; up = this.parent(up)) {
      box.x += changes.get(up)?.delta.dx ?? 0;
      box.y += changes.get(up)?.delta.dy ?? 0;
    }
    return box;
  }

  restBox(ref: string): Box {
    return this.node(ref).box;
  }

  spacing(): null {
    return null;
  }

  parent(ref: string): string | null {
    return this.parts.get(ref)?.node.parent ?? null;
  }

  children(ref: string): string[] {
    return this.families.get(ref) ?? [];
  }

  label(ref: string): string {
    const { kind, anchors } = this.node(ref);
    const name = anchors.id ?? anchors.testId;
    return (name ? `${kind}#${name}` : kind).slice(0, 40);
  }

  /** All that has a node is on the screen already. */
  reveal(): void {}

  preview(ref: string, change: Change | null): void {
    if (change) this.wanted.set(ref, { delta: change.delta, hidden: change.hidden });
    else this.wanted.delete(ref);
    this.edited();
  }

  ref(ref: string): string {
    return ref;
  }

  byRef(ref: string): string | null {
    return this.parts.has(ref) ? ref : null;
  }

  target(ref: string, locator: Locator, also: string[]): Target {
    const [parent, children] = [this.parent(ref), this.children(ref)];
    const family = parent ? this.children(parent) : [];
    const at = family.indexOf(ref);
    const ancestors: string[] = [];
    for (let up = parent; up && ancestors.length < MAX_ANCESTORS; up = this.parent(up)) ancestors.push(up);
    const nodes = (refs: string[]): Node[] => refs.map((other) => this.node(other));
    return {
      node: { ...this.node(ref), more: Math.max(0, children.length - MAX_CHILDREN) || undefined },
      locator,
      ancestors: nodes(ancestors),
      siblings: nodes(family.filter((other, index) => Math.abs(index - at) === 1 || also.includes(other))),
      children: nodes(children.slice(0, MAX_CHILDREN)),
    };
  }

  locate(ref: string): Locator {
    const { kind, text = "", anchors } = this.node(ref);
    return { kind, text, anchors, twins: {}, shape: packageOf(this.shown.url), keys: this.parts.get(ref)?.keys };
  }

  find({ keys = [], kind }: Locator, last: string | null): string | null {
    const found = keys.map((key) => this.byKey.get(key)).find((ref) => ref !== undefined);
    // A ref outlasts every key of a node whose text and neighbours have all changed.
    return found ?? (last && this.parts.get(last)?.node.kind === kind ? last : null);
  }

  resembles(ref: string, { keys = [] }: Locator): boolean {
    return keys.some((key) => this.byKey.get(key) === ref);
  }

  private node(ref: string): Node {
    return this.parts.get(ref)?.node ?? { ref, kind: "", box: { x: 0, y: 0, w: 0, h: 0 }, anchors: {} };
  }
}

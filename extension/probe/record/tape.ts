/** A recording's samples in one document, its clock, and what its parts need to know of each other. */
import { placed } from "../../protocol/box";
import type { Box, Node, Place, Sample } from "../../protocol/wire.gen";
import { flatParent, parentOf } from "../dom";
import { nodeOf } from "../node";
import { refOf } from "../refs";
import { textOf } from "../text";

/** How many changes outside the focus are told one by one: at once, and for each second. */
const BURST = 120;
const PER_SECOND = 600;
const OWN_SPANS = 600;

export type Fact = Omit<Sample, "t" | "ref"> & { t?: number };

/** When our own scripts ran, on the page's clock, so that their time is never blamed on the page. */
const ownSpans: [number, number][] = [];

export function noteOwnTime(start: number, end: number): void {
  if (end - start > 1 && ownSpans.push([start, end]) > OWN_SPANS) ownSpans.shift();
}

export function ownTimeIn(start: number, end: number): number {
  return ownSpans.reduce((sum, [from, to]) => sum + Math.max(0, Math.min(to, end) - Math.max(from, start)), 0);
}

export class Tape {
  /** The samples that the hub may not have yet. first counts those before them. */
  samples: Sample[] = [];
  first = 0;
  /** When the page last did anything, and when it last changed in a way that a scan could see. */
  active: number;
  touched: number;
  /** The focus, with the fields of each element. */
  watched = new Map<Element, string[]>();
  narrow = false;
  readonly roots = new Set<Document | ShadowRoot>();
  /** The positioned elements in view that the pointer passes through, as of the last whole scan. */
  readonly untouchable = new Set<Element>();
  readonly appeared = new WeakMap<Element, number>();

  private readonly offset: number;
  private readonly described = new WeakSet<Element>();
  private allowance = BURST;
  private refilled = 0;
  private untold = 0;

  constructor(
    origin: number,
    public place: Place,
  ) {
    // timeOrigin stands still while a computer sleeps, so it is not the hub's clock.
    this.offset = Date.now() - performance.now() - origin;
    this.active = this.touched = this.now();
  }

  /** A time of the page's clock on the recording's. */
  at(time: number): number {
    return Math.round((time + this.offset) * 10) / 10;
  }

  now(): number {
    return this.at(performance.now());
  }

  stir(): void {
    this.active = this.touched = this.now();
  }

  box(box: Box): Box {
    return placed(box, this.place);
  }

  node(element: Element, text = textOf(element, 40)): Node {
    const node = nodeOf(element, text);
    const parent = parentOf(element);
    return { ...node, box: this.box(node.box), layout: undefined, parent: parent ? refOf(parent) : undefined };
  }

  /** An element's ref, which the hub can look up. */
  name(element: Element): string {
    if (!this.described.has(element)) {
      this.described.add(element);
      this.samples.push({ kind: "node", t: this.now(), node: this.node(element) });
    }
    return refOf(element);
  }

  add(element: Element | null, fact: Fact): void {
    const ref = element ? this.name(element) : undefined;
    this.samples.push({ ...fact, ref, t: fact.t ?? this.now() });
  }

  /** Adds a change of an element, unless they come too thick. Returns whether it did. */
  tell(element: Element, fact: () => Fact): boolean {
    if (!this.watched.has(element) && !this.spend()) return false;
    this.add(element, { ...fact(), aside: this.isAside(element) || undefined });
    return true;
  }

  skip(count: number): void {
    this.untold += count;
  }

  isAside(element: Element): boolean {
    if (!this.narrow) return false;
    for (let at: Element | null = element; at; at = flatParent(at)) if (this.watched.has(at)) return false;
    return true;
  }

  private spend(): boolean {
    const affordable = this.allowance >= 1;
    if (affordable) this.allowance--;
    else this.untold++;
    return affordable;
  }

  /** Begins a frame. */
  refill(now: number): void {
    this.allowance = Math.min(BURST, this.allowance + ((now - this.refilled) * PER_SECOND) / 1000);
    this.refilled = now;
  }

  /** Drops the samples that the hub has, and returns the rest. */
  read(have: number): Sample[] {
    if (this.untold > 0) this.add(null, { kind: "more", count: this.untold, aside: this.narrow || undefined });
    this.untold = 0;
    if (have > this.first) {
      this.samples = this.samples.slice(have - this.first);
      this.first = have;
    }
    return [...this.samples];
  }

  get count(): number {
    return this.first + this.samples.length;
  }
}

/** Hears of changes to the DOM. It reads no style as they come: that would start transitions which the page did not. */
import type { Box } from "../../protocol/wire.gen";
import { boxOf, childrenOf, isContent, shadowOf } from "../dom";
import { textOf } from "../text";
import { isFloating } from "./exam";
import type { Habits } from "./habits";
import { OPEN_FLAGS } from "./signs";
import { noteOwnTime, type Tape } from "./tape";

/** The attributes whose values are told. None holds what a person typed. */
const TOLD = (
  `class ${OPEN_FLAGS.join(" ")} hidden disabled inert aria-expanded aria-checked aria-pressed aria-selected aria-hidden ` +
  "aria-invalid aria-busy aria-current data-state"
).split(" ");
/** How many elements are looked at for each kind of change in one frame. The rest are counted. */
const MAX_EACH = 30;
const MAX_HOT = 4000;
/** Mutations this close together are one run. */
const RUN_GAP_MS = 120;

export interface Run {
  first: number;
  last: number;
}

/** What an element's text nodes held before, which is "" for new ones, and the text of those that went. */
interface Rewording {
  t: number;
  olds: Map<Node, string>;
  gone: string;
}

function textBefore(element: Element, { olds, gone }: Rewording): string {
  const nodes = [...(element.shadowRoot ?? element).childNodes].slice(0, MAX_EACH);
  const parts = nodes.map(
    (node) => olds.get(node) ?? (node instanceof Element ? textOf(node) : node instanceof Text ? node.data : ""),
  );
  parts.splice(Math.max(0, parts.indexOf("")), 0, gone);
  return parts.join("").replace(/\s+/g, " ").trim().slice(0, 80).toWellFormed();
}

export interface Changes {
  mounted(element: Element, t: number): void;
  /** An element has come in the place of one with the same words. */
  replaced(old: Element, element: Element): void;
  /** An empty element has been given words. */
  filled(element: Element, t: number): void;
  attribute(element: Element, name: string, from: string | null, to: string | null, justMounted: boolean): void;
}

function sightOf(element: Element, { display, opacity, visibility }: CSSStyleDeclaration): string {
  if (display !== "contents" && !element.checkVisibility()) return "display: none";
  if (visibility !== "visible") return `visibility: ${visibility}`;
  return opacity === "0" ? "opacity: 0" : "visible";
}

/** The box of an element or, if it is only a holder with no size, of the first thing in it that has one. */
function drawnBoxOf(element: Element): Box {
  const box = boxOf(element);
  const [inner] = box.w * box.h === 0 ? childrenOf(element) : [];
  return inner ? drawnBoxOf(inner) : box;
}

export class Mutations {
  /** The elements that were mutated lately. */
  readonly hot = new Map<Element, Run>();
  /** The elements that were mounted since the last scan. */
  readonly fresh = new Set<Element>();
  /** Elements came or went since the last frame. */
  restructured = false;
  private readonly added = new Map<Element, number>();
  private readonly removed = new Map<Element, number>();
  private readonly texts = new Map<Element, Rewording>();
  private readonly attributes = new Map<Element, Map<string, { from: string | null; t: number }>>();
  private readonly observers: MutationObserver[];

  constructor(
    private readonly tape: Tape,
    private readonly habits: Habits,
    private readonly changes: Changes,
  ) {
    // Two observers, because asking for the old value of a style attribute has the browser write it out.
    this.observers = [
      new MutationObserver((records) => {
        const started = performance.now();
        this.hear(records);
        noteOwnTime(started, performance.now());
      }),
      new MutationObserver((records) => this.hearOldValues(records)),
    ];
  }

  observe(root: Document | ShadowRoot): void {
    const [all, told] = this.observers;
    all?.observe(root, { subtree: true, childList: true, attributes: true, characterDataOldValue: true });
    told?.observe(root, { subtree: true, attributeFilter: TOLD, attributeOldValue: true });
  }

  stop(): void {
    for (const observer of this.observers) observer.disconnect();
  }

  /** A text changed since the last frame. */
  get reworded(): boolean {
    return this.texts.size > 0;
  }

  hasRemoved(element: Element): boolean {
    return this.removed.has(element);
  }

  cool(before: number): void {
    for (const [element, { last }] of this.hot) if (last < before - RUN_GAP_MS) this.hot.delete(element);
  }

  /** Notes a mutation of an element, and returns whether it is news. */
  private heat(element: Element, now: number, change: "attribute" | "text"): boolean {
    if (!this.habits.changed(element, now, change) && !this.tape.watched.has(element)) return false;
    const run = this.hot.get(element);
    if (run && now - run.last < RUN_GAP_MS) run.last = now;
    else if (run || this.hot.size < MAX_HOT) this.hot.set(element, { first: now, last: now });
    return true;
  }

  private hear(records: MutationRecord[]): void {
    const now = this.tape.now();
    let news = false;
    for (const record of records) {
      const { type, target } = record;
      // Most records of a busy page are of this sort, and need no more than this.
      const run = type === "attributes" ? this.hot.get(target as Element) : undefined;
      if (run && now - run.last < RUN_GAP_MS && this.habits.changed(target as Element, now, "attribute")) {
        run.last = now;
        news = true;
        continue;
      }
      const holder = type === "characterData" ? target.parentNode : target;
      const element = holder instanceof ShadowRoot ? holder.host : holder;
      if (!(element instanceof Element)) continue;
      if (type === "childList") news = this.hearChildren(element, record, now) || news;
      else if (isContent(element) && this.heat(element, now, type === "attributes" ? "attribute" : "text")) {
        news = true;
        if (type === "characterData") this.retext(element, now, [target], record.oldValue ?? "");
      }
    }
    if (news) this.tape.stir();
  }

  private hearChildren(parent: Element, { addedNodes, removedNodes }: MutationRecord, now: number): boolean {
    const [came, went]: [Text[], Text[]] = [[], []];
    let news = false;
    for (let at = 0, node = removedNodes[0]; node; node = removedNodes[++at]) {
      if (node instanceof Text) went.push(node);
      else if (node instanceof Element && isContent(node) && this.habits.turned(parent, node, now, "went")) {
        news = true;
        // What came and went between two frames was never drawn.
        if (!this.added.delete(node)) this.removed.set(node, now);
      }
    }
    for (let at = 0, node = addedNodes[0]; node; node = addedNodes[++at]) {
      if (node instanceof Text) came.push(node);
      else if (node instanceof Element && isContent(node) && this.habits.turned(parent, node, now, "came")) {
        news = true;
        if (!this.removed.delete(node)) this.added.set(node, now);
      }
    }
    this.restructured ||= news;
    if (!isContent(parent)) return true;
    if (came.length + went.length === 0 || news) return news;
    if (!this.heat(parent, now, "text")) return false;
    const rewording = this.retext(parent, now, came, "");
    for (const node of went) rewording.gone += rewording.olds.get(node) ?? node.data;
    return true;
  }

  private retext(element: Element, t: number, nodes: Node[], old: string): Rewording {
    const rewording = this.texts.get(element) ?? { t, olds: new Map(), gone: "" };
    for (const node of nodes) if (!rewording.olds.has(node)) rewording.olds.set(node, old);
    if (element.localName !== "textarea") this.texts.set(element, rewording);
    return rewording;
  }

  private hearOldValues(records: MutationRecord[]): void {
    const t = this.tape.now();
    for (const { target, attributeName, oldValue } of records) {
      if (!(target instanceof Element) || !attributeName || !isContent(target)) continue;
      if (!this.habits.changed(target, t, "attribute") && !this.tape.watched.has(target)) continue;
      const known = this.attributes.get(target) ?? new Map();
      if (!known.has(attributeName)) known.set(attributeName, { from: oldValue, t });
      this.attributes.set(target, known);
    }
  }

  /** Tells what was heard since the last frame, and returns whether something may have appeared. */
  frame(): boolean {
    const { tape, added } = this;
    const eventful = added.size + this.attributes.size > 0;
    this.restructured = false;
    const isInAdded = ({ parentElement }: Element): boolean =>
      parentElement !== null && (added.has(parentElement) || isInAdded(parentElement));
    if (added.size <= MAX_EACH && this.removed.size <= MAX_EACH) this.pair();
    this.each(this.removed, (element, t) =>
      tape.tell(element, () => ({ kind: "unmount", t, count: element.getElementsByTagName("*").length })),
    );
    this.each(this.texts, (element, rewording) => {
      const [before, to] = [textBefore(element, rewording), textOf(element)];
      const wanted = tape.watched.get(element)?.includes("text") ?? true;
      if (before === "" && to !== "") this.changes.filled(element, rewording.t);
      if (before === to || !wanted || added.has(element) || isInAdded(element) || !element.checkVisibility()) return;
      tape.tell(element, () => ({ kind: "text", t: rewording.t, from: before, to }));
    });
    this.each(this.attributes, (element, known) => {
      const justMounted = added.has(element) || isInAdded(element);
      for (const [name, { from, t }] of known) {
        const to = element.getAttribute(name);
        if (from === to || !element.isConnected) continue;
        this.changes.attribute(element, name, from, to, justMounted);
        const shown = (value: string | null): string | undefined =>
          value === "" && name !== "class" ? name : value?.slice(0, 600);
        if (!justMounted) tape.tell(element, () => ({ kind: "attribute", t, name, from: shown(from), to: shown(to) }));
      }
    });
    this.each(added, (element, t) => {
      if (!element.isConnected || isInAdded(element)) return;
      this.fresh.add(element);
      tape.appeared.set(element, t);
      this.changes.mounted(element, t);
      tape.tell(element, () => {
        const style = getComputedStyle(element);
        // A portal's own box is often an empty one around what floats.
        const inner = (shadowOf(element) ?? element).firstElementChild;
        const hollow = inner !== null && element.getBoundingClientRect().height === 0;
        const floating =
          isFloating(element, style.position) || (hollow && isFloating(inner, getComputedStyle(inner).position));
        const [box, count] = [
          floating ? tape.box(drawnBoxOf(element)) : undefined,
          element.getElementsByTagName("*").length,
        ];
        return { kind: "mount", t, to: sightOf(element, style), floating, box, count };
      });
    });
    return eventful;
  }

  private pair(): void {
    if (this.added.size === 0 || this.removed.size === 0) return;
    const key = ({ localName, classList, textContent }: Element): string =>
      `${localName} ${classList[0]} ${textContent}`;
    const went = Map.groupBy(this.removed.keys(), key);
    for (const element of this.added.keys()) {
      const old = went.get(key(element))?.shift();
      if (old) this.changes.replaced(old, element);
    }
  }

  /** Visits the first and the last few entries, and the watched ones, and empties the map. */
  private each<V>(entries: Map<Element, V>, visit: (element: Element, value: V) => void): void {
    let at = 0;
    const tail = entries.size - MAX_EACH / 3;
    for (const [element, value] of entries) {
      if (at++ < MAX_EACH || at > tail || this.tape.watched.has(element)) visit(element, value);
      else this.tape.skip(1);
    }
    entries.clear();
  }
}

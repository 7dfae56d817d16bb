/**
 * Finds what changed by looking: at everything in view now and then, and at single elements in between.
 * That catches what no mutation tells, such as a menu that :hover opens.
 */
import type { Point } from "../../protocol/box";
import type { Box } from "../../protocol/wire.gen";
import { flatParent, isContent, shadowOf } from "../dom";
import type { Animations } from "./animations";
import { isFloating } from "./exam";
import { ASPECTS } from "./focus";
import type { Lapses } from "./lapses";
import { isInView, type Look, MAX_NEIGHBOURS, tellOverlap } from "./look";
import type { Tape } from "./tape";

/** A page of this many elements is scanned whole; a larger one, only where it is in view. */
const SMALL_PAGE = 1200;
const MAX_LOOKS = 2500;
const MAX_BOXES = 8000;
const MAX_ENTRIES = 5;
const LEAST_MOVE = 0.05;
const USUAL_STYLES = ["opacity", "color", "background-color"];
const NO_BOX = "display: none";

/** What the scan needs to know of the other observers, and tells them. */
export interface Scene {
  /** When an element was mutated, first and last, if it was since a time. */
  mutated(element: Element, after: number): { first: number; last: number } | undefined;
  /** Whether an element has changed out of habit since a time, and so is no news. */
  isAmbient(element: Element, since: number): boolean;
  isNew(element: Element): boolean;
  onRoot(root: ShadowRoot): void;
  onSight(element: Element, visible: boolean): void;
  onMove(element: Element): void;
}

interface Above {
  /** The origin of the parent's content. */
  x: number;
  y: number;
  look?: Look;
  silent: boolean;
  fresh: boolean;
}

export class Scan {
  readonly looks = new WeakMap<Element, Look>();
  /** The sticky and fixed elements. */
  readonly pinned = new Set<Element>();
  /** The first few elements whose boxes the last whole scan found changed. */
  readonly displaced = new Set<Element>();
  private readonly shadows = new WeakMap<Element, ShadowRoot | null>();
  private pass = { now: 0, looks: 0, boxes: 0, entries: 0, whole: false, silent: false, fresh: false };
  private lastWhole = Number.NEGATIVE_INFINITY;
  private moved: Element[] = [];

  constructor(
    private readonly tape: Tape,
    private readonly animations: Animations,
    private readonly lapses: Lapses,
    private readonly scene: Scene,
  ) {}

  /** Looks at the page, then at those of extra that lay outside the view. A silent scan only learns. */
  all(now: number, extra: Iterable<Element>, { silent = false, fresh = false } = {}): void {
    const whole = document.getElementsByTagName("*")[SMALL_PAGE] === undefined;
    this.pass = { now, looks: 0, boxes: 0, entries: 0, whole, silent, fresh };
    this.displaced.clear();
    this.tape.untouchable.clear();
    this.visit(document.documentElement, { x: -scrollX, y: -scrollY, silent, fresh }, true);
    for (const element of extra) {
      this.pass.looks = Math.min(this.pass.looks, MAX_LOOKS - 50);
      if (this.looks.get(element)?.at !== now) this.alone(element, true);
    }
    this.lastWhole = now;
    for (const element of new Set(this.moved.splice(0))) tellOverlap(this.tape, this.looks, element);
  }

  some(now: number, elements: Iterable<Element>): void {
    this.pass = { ...this.pass, now, looks: 0, boxes: 0, silent: false, fresh: false };
    for (const element of elements) if (this.looks.get(element)?.at !== now) this.alone(element, false);
  }

  private alone(element: Element, deep: boolean): void {
    if (!element.isConnected) return;
    let parent = flatParent(element);
    while (parent && parent.getClientRects().length === 0) {
      if (getComputedStyle(parent).display !== "contents") return;
      parent = flatParent(parent);
    }
    let sweeping = this.pass.silent || !this.looks.has(element);
    for (let at = parent; at && !sweeping; at = flatParent(at)) {
      const look = this.looks.get(at);
      // What lies in an element that has yet to be seen is told with it.
      sweeping = look ? look.sweeping === true || look.sight === NO_BOX : this.scene.isNew(at);
    }
    const origin = parent ? this.contentOf(parent, parent.getBoundingClientRect()) : { x: -scrollX, y: -scrollY };
    const above = { ...origin, look: parent ? this.looks.get(parent) : undefined, silent: sweeping, fresh: false };
    this.visit(element, above, deep);
  }

  private contentOf(element: Element, { x, y }: Point): Point {
    return element === document.scrollingElement ? { x, y } : { x: x - element.scrollLeft, y: y - element.scrollTop };
  }

  private visit(element: Element, above: Above, deep: boolean): void {
    const { pass } = this;
    const fields = this.tape.watched.get(element);
    if (!fields && (pass.boxes++ > MAX_BOXES || pass.looks > MAX_LOOKS)) return;
    const { x, y, width: w, height: h } = element.getBoundingClientRect();
    const box = { x, y, w, h };
    const before = this.looks.get(element);
    const inView = isInView(box) || (w * h === 0 && isInView({ x, y, w: 1, h: 1 }));
    if (!inView && !pass.whole && !fields && !before?.inView && !this.pinned.has(element) && deep && above.look) {
      if (element !== document.body && !this.scene.mutated(element, this.lastWhole)) return;
    }
    pass.looks++;
    const style = getComputedStyle(element);
    const display = w * h === 0 ? style.display : "";
    if (display === "contents") {
      if (deep) this.descend(element, above);
      return;
    }
    const look = this.read(style, box, above, display === "none", fields);
    look.inView = inView && display !== "none";
    const fresh = above.fresh || (!before && this.scene.isNew(element)) || before?.sight === NO_BOX;
    if (display === "none") this.lapses.hide(element);
    else this.lapses.see(element, style, fresh);
    if (look.position === "fixed" || look.position === "sticky") this.pinned.add(element);
    if (look.inView && look.position !== "static" && style.pointerEvents === "none") this.tape.untouchable.add(element);
    this.looks.set(element, look);

    look.sweeping = before?.sweeping || (!before && fresh);
    look.recoloured = before?.recoloured;
    if (!deep) look.scroll = before?.scroll;
    const known = before && (fields || before.at >= this.lastWhole);
    // Getting a box is an element's own doing, whatever its ancestors do meanwhile.
    const told = fields || !above.silent || (before?.sight === NO_BOX && look.sight !== NO_BOX);
    if (known && !pass.silent && told) this.compare(element, before, look, above, style, fields);
    else if (!known && !above.silent && !look.sweeping && deep && above.look) this.enter(element, look);
    // What lies in an element that has just got its box starts from where it is now.
    if (!deep && (before ? before.sight !== NO_BOX : !fresh)) return;
    const silent = above.silent || look.sweeping === true || (!known && !pass.fresh);
    if (display !== "none" && !(element instanceof SVGElement)) {
      const content = this.contentOf(element, box);
      const scrolled = element === document.scrollingElement || content.x !== x || content.y !== y;
      if (scrolled) look.scroll = { x: element.scrollLeft, y: element.scrollTop };
      this.descend(element, { ...content, look, silent, fresh });
    }
    look.sweeping = look.recoloured = false;
  }

  private descend(element: Element, above: Above): void {
    let root = element.shadowRoot ?? this.shadows.get(element);
    if (root === undefined) {
      root = shadowOf(element);
      // A custom element gets its tree when it is defined, which may be later.
      if (root || element.matches(":defined")) this.shadows.set(element, root);
    }
    if (root && !this.tape.roots.has(root)) this.scene.onRoot(root);
    const assigned = element instanceof HTMLSlotElement ? element.assignedElements() : [];
    for (const child of assigned) if (isContent(child)) this.visit(child, above, true);
    if (assigned.length > 0) return;
    for (let child = (root ?? element).firstElementChild; child; child = child.nextElementSibling) {
      if (this.pass.boxes > MAX_BOXES) return;
      if (isContent(child)) this.visit(child, above, true);
    }
  }

  private read(style: CSSStyleDeclaration, box: Box, above: Above, boxless: boolean, fields?: string[]): Look {
    const base = { box, x: box.x - above.x, y: box.y - above.y, inView: false, at: this.pass.now };
    if (boxless) return { ...base, sight: NO_BOX, visibility: "", position: "", styles: {} };
    const styles: Record<string, string> = {};
    for (const name of fields ?? USUAL_STYLES) if (!ASPECTS.includes(name)) styles[name] = style.getPropertyValue(name);
    const { visibility, position } = style;
    let sight = (styles.opacity ?? style.opacity) === "0" ? "opacity: 0" : "visible";
    if (visibility !== "visible" && above.look?.visibility !== visibility) sight = `visibility: ${visibility}`;
    return { ...base, sight, visibility, position, styles };
  }

  /** A watched element, or one of the first few that a scroll brings in, has come into view. */
  private enter(element: Element, look: Look): void {
    if (!look.inView || look.sight !== "visible" || look.box.w * look.box.h === 0) return;
    if (this.tape.watched.has(element) || this.pass.entries++ < MAX_ENTRIES) {
      this.tape.tell(element, () => ({ kind: "entry", box: this.tape.box(look.box) }));
    }
  }

  private compare(
    element: Element,
    before: Look,
    look: Look,
    above: Above,
    style: CSSStyleDeclaration,
    fields?: string[],
  ): void {
    const { tape } = this;
    const moving = this.animations.moving.get(element);
    if (!fields && (moving === false || this.scene.isAmbient(element, before.at))) {
      look.sweeping = true;
      return;
    }
    const mutated = moving ? undefined : this.scene.mutated(element, before.at);
    const t = mutated?.last ?? (moving === undefined ? Math.max(before.at, Math.min(look.at, tape.touched)) : look.at);
    const when = { t, since: mutated && mutated.first > before.at && mutated.first < t ? mutated.first : undefined };
    const wants = (field: string): boolean => fields?.includes(field) ?? !tape.narrow;

    if (look.sight !== before.sight) {
      const visible = look.sight === "visible";
      if (before.sight === NO_BOX || look.visibility !== before.visibility) look.sweeping = true;
      if (before.sight === NO_BOX || visible) tape.appeared.set(element, t);
      if (before.sight === NO_BOX || visible || before.sight === "visible") {
        this.scene.onSight(element, visible || before.sight === NO_BOX);
      }
      const [from, to, floating] = [before.sight, look.sight, isFloating(element, look.position)];
      if (fields?.includes("visibility") ?? true) {
        tape.tell(element, () => ({ kind: "visibility", t, from, to, floating, box: tape.box(look.box) }));
      }
      if (before.sight === NO_BOX || look.sight === NO_BOX) return;
    }
    if (look.inView && !before.inView) {
      if (look.position === "fixed") {
        tape.appeared.set(element, t);
        this.scene.onSight(element, true);
      }
      if (fields || !above.look?.entered) this.enter(element, look);
      look.entered = true;
    }
    if (look.inView || before.inView || fields) {
      this.compareBoxes(element, before, look, style, wants("rect") ? when : undefined);
      for (const name in look.styles) {
        const [from, to = ""] = [before.styles[name], look.styles[name]];
        if (from === undefined || from === to) continue;
        if (name === "color") look.recoloured = true;
        const inherited = name === "color" && above.look?.recoloured && !fields;
        // An animation object tells of its own properties, up to the frame after its end.
        if (inherited || this.animations.hasDrawn(element, name, before.at) || !wants(name)) continue;
        tape.tell(element, () => ({ kind: "style", ...when, name, from, to }));
      }
    }
  }

  private compareBoxes(
    element: Element,
    before: Look,
    look: Look,
    style: CSSStyleDeclaration,
    when?: { t: number },
  ): void {
    const { box } = look;
    // A pinned element holds still in the view while its place in its parent changes.
    const own = (local: number, inView: number): number => (Math.abs(inView) < LEAST_MOVE ? 0 : local);
    const [viewX, viewY] = [box.x - before.box.x, box.y - before.box.y];
    const sticks = look.position === "sticky";
    const pinned = look.position === "fixed";
    const dx = sticks ? 0 : pinned ? viewX : own(look.x - before.x, viewX);
    const dy = sticks ? 0 : pinned ? viewY : own(look.y - before.y, viewY);
    const resized = Math.abs(box.w - before.box.w) >= LEAST_MOVE || Math.abs(box.h - before.box.h) >= LEAST_MOVE;
    look.transformed = before.transformed;
    look.overlaps = before.overlaps;
    if (resized) {
      look.transformed = style.transform !== "none" || style.scale !== "none" || style.rotate !== "none";
      if (look.transformed || before.transformed) look.sweeping = true;
    }
    if (!resized && Math.abs(dx) < LEAST_MOVE && Math.abs(dy) < LEAST_MOVE) return;
    if (!when || element === document.documentElement || element === document.body) return;
    const was = { x: box.x - dx, y: box.y - dy, w: before.box.w, h: before.box.h };
    this.tape.tell(element, () => ({ kind: "box", ...when, box: this.tape.box(box), was: this.tape.box(was) }));
    if (!resized && (this.animations.moving.has(element) || this.scene.mutated(element, before.at)))
      this.scene.onMove(element);
    if (this.displaced.size < MAX_NEIGHBOURS) this.displaced.add(element);
    if (!resized && this.moved.length < MAX_NEIGHBOURS) this.moved.push(element);
  }
}

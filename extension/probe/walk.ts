/** Reads a part of the page in order, and keeps what a map would list. */
import { shared } from "../protocol/box";
import type { Box } from "../protocol/wire.gen";
import { boxOf, isContent, shadowOf } from "./dom";
import { Figures } from "./figures";
import { apparentRole, CONTROL_SELECTOR, CONTROLS, GROUPS, roleOf, SIGHTS } from "./roles";

export interface Entry {
  element: Element;
  role: string;
  depth: number;
  /** The words of a "text" entry, whose element holds the first of them. */
  text?: string;
}

export interface Bounds {
  /** Without it, all is listed. With it, leads are entered even if they lie outside. */
  view?: Box;
  leads?: Set<Element>;
  limit: number;
  textLimit: number;
}

const LEAVES = /^(select|textarea|iframe|canvas|video|img)$/;
/** A smaller picture is an icon, and a smaller box is hidden for all but screen readers. */
const ICON = 40;
const SPECK = 2;
/** Beyond this many, a shape in a drawing is a control only if its markup says so. */
const SHAPES = 500;
const SIGNS = 4;

export class Walk {
  readonly entries: Entry[] = [];
  /** The groups that are open. One is listed only once something inside it is. */
  private readonly groups: { entry: Entry; listed: boolean }[] = [];
  /** The text of the current block. It takes in its links, so that a sentence stays whole. */
  private run: Entry | null = null;
  /** Signs, such as a minus or an arrow, that are told only if words follow in their block. */
  private signs = "";
  private lastSign: Text | null = null;
  private readonly figures = new Figures();
  private readonly walked = new Set<Element>();
  private readonly range = new Range();
  private shapes = 0;

  constructor(private readonly bounds: Bounds) {}

  /** Lists root and what is in it, leaving out the roots that came before. */
  from(root: Element, role?: string): void {
    if (!this.walked.has(root)) this.element(root, false, false, role);
    this.walked.add(root);
    this.endRun();
  }

  private endRun(): void {
    if (this.signs && this.lastSign) this.figures.lone(this.lastSign);
    this.run = this.lastSign = null;
    this.signs = "";
  }

  private list(element: Element, role: string, text?: string): Entry {
    for (const group of this.groups.filter(({ listed }) => !listed)) {
      group.listed = true;
      this.entries.push(group.entry);
    }
    const entry = { element, role, depth: this.groups.length, text };
    this.entries.push(entry);
    return entry;
  }

  private isInView(box: Box): boolean {
    const { view } = this.bounds;
    return !view || shared({ ...box, w: box.w || 1, h: box.h || 1 }, view) !== null;
  }

  /** named is set inside something whose name already gives its text. */
  private element(element: Element, named: boolean, inheritsPointer: boolean, given?: string): void {
    if (element instanceof SVGGeometryElement && ++this.shapes > SHAPES && !element.matches(CONTROL_SELECTOR)) return;
    const box = boxOf(element);
    const inView = this.isInView(box);
    const empty = box.w === 0 || box.h === 0;
    if (!inView && !empty && !this.bounds.leads?.has(element)) {
      this.endRun();
      return;
    }
    const style = getComputedStyle(element);
    if (!element.checkVisibility() && style.display !== "contents") return;
    const shown = style.visibility === "visible";
    let role = given ?? roleOf(element);
    if (!named && !CONTROLS.has(role) && !GROUPS.has(role) && !SIGHTS.has(role))
      role = apparentRole(element, style, inheritsPointer);
    const isControl = CONTROLS.has(role);
    const flows = /^(inline|contents|ruby)/.test(style.display) && element.localName !== "br";
    const inline = flows && (!isControl || role === "link");
    if (!inline) this.endRun();

    const large = Math.min(box.w, box.h) >= ICON || (role !== "img" && Math.min(box.w, box.h) >= SPECK);
    if (shown && inView && (isControl || (SIGHTS.has(role) && large && !named))) this.list(element, role);
    const isGroup = GROUPS.has(role) && shown;
    if (isGroup) this.groups.push({ entry: { element, role, depth: this.groups.length }, listed: false });
    if (!LEAVES.test(element.localName)) {
      const labels = element instanceof HTMLLabelElement && element.control?.checkVisibility() === true;
      const speck = box.w < SPECK && box.h < SPECK && style.overflow !== "visible";
      const says = named || isControl || role === "heading" || labels || speck;
      this.children(element, says, style.cursor === "pointer", shown);
    }
    if (isGroup) this.groups.pop();
    if (!inline) this.endRun();
  }

  private children(parent: Element, named: boolean, pointer: boolean, shown: boolean): void {
    const visit = (node: Node): void => {
      if (node instanceof Text) {
        if (shown) this.text(node, parent, named);
      } else if (node instanceof Element && isContent(node) && !this.walked.has(node)) {
        this.element(node, named, pointer);
      }
    };
    const assigned = parent instanceof HTMLSlotElement ? parent.assignedNodes() : [];
    if (assigned.length > 0) {
      for (const node of assigned) if (this.entries.length <= this.bounds.limit) visit(node);
      return;
    }
    let node = (shadowOf(parent) ?? parent).firstChild;
    for (; node && this.entries.length <= this.bounds.limit; node = node.nextSibling) visit(node);
  }

  private text(node: Text, parent: Element, named: boolean): void {
    const { run, range, bounds } = this;
    if (run?.text !== undefined) {
      if (run.text.length <= bounds.textLimit) run.text = (run.text + node.data).replace(/\s+/g, " ");
      if (/\S/.test(node.data)) this.figures.listed(node, run);
    } else if (named) {
      this.signs = "";
    } else if (/[\p{L}\p{N}\p{Sc}\p{So}]/u.test(node.data)) {
      range.selectNodeContents(node);
      const { x, y, width, height } = range.getBoundingClientRect();
      if (width > 0 && this.isInView({ x, y, w: width, h: height })) {
        this.run = this.list(parent, "text", this.figures.before(node) + this.signs + node.data);
        this.figures.listed(node, this.run);
      }
      this.signs = "";
      this.lastSign = null;
    } else {
      if (/\S/.test(node.data)) this.lastSign = node;
      this.signs = (this.signs + node.data).replace(/\s+/g, " ").slice(-SIGNS);
    }
  }
}

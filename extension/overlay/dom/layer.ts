/** Our one element in the page: a closed shadow tree, drawn in the top layer. */
import { boxOf, flatParent, focusedElement, shadowOf } from "../../probe/dom";
import { host } from "../../probe/host";
import { isStill, since } from "../../protocol/box";
import css from "../overlay.css?inline";

/** Important rules from inside a shadow tree beat all of the page's. */
const HOST_RULE = ":host { all: initial !important; display: contents !important }";
const TOP_LAYER = ":modal, :popover-open, :fullscreen";
const MAX_COMPARED = 400;
const CHILDLESS =
  /^(img|input|br|hr|select|option|textarea|button|a|label|video|audio|canvas|iframe|object|style|script|slot)$/;

declare global {
  interface Element {
    moveBefore(node: Node, before: Node | null): void;
  }
}

export class Layer {
  readonly element = document.createElement("layout-delta");
  readonly content = document.createElement("div");
  /** False over a modal dialog that has no place for us, where nothing of ours takes input. */
  usable = true;
  private modal: Element | null = null;
  private raisedOver = new Set<Element>();

  constructor(signal: AbortSignal) {
    const root = this.element.attachShadow({ mode: "closed" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(HOST_RULE + css);
    root.adoptedStyleSheets = [sheet];
    this.content.className = "layer";
    this.content.popover = "manual";
    root.append(this.content);
    host.overlay = this.element;
    signal.addEventListener("abort", () => this.element.remove());
  }

  add(className: string): HTMLElement {
    return Object.assign(this.content.appendChild(document.createElement("div")), { className });
  }

  /**
   * Keeps the layer in the page and over everything. near is what the user is pointing at. Only a
   * card needs input, so only for one does the layer move into a modal dialog.
   */
  keepOnTop(near: Element | null, needsInput: boolean): void {
    if (!this.element.isConnected) {
      this.modal = null;
      document.documentElement.append(this.element);
    }
    const modal = needsInput ? topModal(this.modal, near) : null;
    const moved = modal !== this.modal;
    if (moved) {
      this.modal = modal;
      this.usable = modal === null || this.moveInto(modal);
      if (!modal || !this.usable) document.documentElement.moveBefore(this.element, null);
    }
    // The page's zoom would scale every coordinate that we set.
    this.content.style.zoom = String(1 / (this.element.parentElement?.currentCSSZoom ?? 1));
    const rival = closest(near, TOP_LAYER);
    if (moved || !this.content.matches(":popover-open") || (rival && !this.raisedOver.has(rival))) {
      this.content.hidePopover();
      this.content.showPopover();
      if (rival) this.raisedOver.add(rival);
    }
    // One that closes and opens again comes back over us.
    for (const old of this.raisedOver) if (!old.matches(TOP_LAYER)) this.raisedOver.delete(old);
  }

  /** Everything outside a modal dialog is inert. Tries places inside it until one moves nothing. */
  private moveInto(modal: Element): boolean {
    const inner = [...modal.querySelectorAll("*")].filter((element) => element !== this.element).slice(0, MAX_COMPARED);
    const slotted = inner.flatMap((slot) => (slot instanceof HTMLSlotElement ? slot.assignedElements() : []));
    const watched = [modal, ...inner, ...slotted];
    const before = watched.map((element) => ({ element, box: boxOf(element) }));
    const leaves = inner.filter(
      (element) => element instanceof HTMLElement && !element.firstElementChild && !CHILDLESS.test(element.localName),
    );
    const places: [Element, Node | null][] = [
      [modal, null],
      [modal, modal.firstChild],
      ...leaves
        .filter((leaf) => leaf.checkVisibility() && !shadowOf(leaf))
        .slice(0, 6)
        .map((leaf): [Element, null] => [leaf, null]),
    ];
    return places.some(([parent, next]) => {
      parent.moveBefore(this.element, next === this.element ? null : next);
      return before.every(({ element, box }) => isStill(since(boxOf(element), box)));
    });
  }
}

function closest(element: Element | null, selector: string): Element | null {
  let at = element;
  while (at && !at.matches(selector)) at = flatParent(at);
  return at;
}

/** The modal dialog that is on top has the focus, unless the card in it has taken that. */
function topModal(current: Element | null, near: Element | null): Element | null {
  return closest(focusedElement(), ":modal") ?? (current?.matches(":modal") ? current : closest(near, ":modal"));
}

/** Decides, for each of the page's events, whether it is ours or the page's. */
import { boxOf, focusedElement } from "../../probe/dom";
import { host } from "../../probe/host";
import { override } from "../../probe/rest";
import type { Command } from "../../protocol/state";
import { commandFor, isPicking, keyOf, writes } from "../keys";
import type { Model } from "../model";
import { Pointer, type Pointing } from "../pointer";
import type { Shape } from "../scene";
import { FOCUS_EVENTS, type Gate, HOVER_EVENTS, PRESS_EVENTS, swallow } from "./gate";
import type { Guard } from "./guard";
import type { Keeper } from "./keeper";

const KEYLESS_INPUT = /^(button|submit|reset|checkbox|radio|file|color|image)$/;

function cardHasFocus(): boolean {
  const root = host.overlay?.getRootNode() as Partial<DocumentOrShadowRoot> | undefined;
  return host.overlay !== null && root?.activeElement === host.overlay;
}

function isTyping(): boolean {
  const active = focusedElement();
  if (active instanceof HTMLInputElement) return !KEYLESS_INPUT.test(active.type);
  if (!(active instanceof HTMLElement)) return false;
  const editor = "textarea, select, [role=textbox], [role=combobox], [role=searchbox]";
  return active.isContentEditable || active.matches(editor) || ("editContext" in active && active.editContext !== null);
}

export interface InputDesk {
  /** Runs a command here and in the tab's other frames. */
  everywhere(command: Command): void;
  redraw(): void;
}

export class Input {
  /** The pick key is down. */
  picking = false;
  /** The pointer has moved with the pick key down since the last pick. */
  seeking = false;
  private readonly pointer: Pointer<Element>;
  /** The page sees nothing of the current press, down to its click. */
  private ownsPress = false;
  private pointerHere = true;
  /** The pick key has been down since the last press here, for all that is known. */
  private heldSincePress = false;
  private readonly swallowedKeys = new Set<string>();
  private wheel: AbortController | null = null;
  private cursor: { element: Element; name: string; animation: Animation } | null = null;
  /** Live collections, which cost nothing to read until the page changes. */
  private readonly embeds = ["iframe", "embed", "object"].map((kind) => document.getElementsByTagName(kind));
  /** The last frame that the pointer was over, since those in shadow trees are in no collection. */
  private lastFrame: Element | null = null;

  constructor(
    private readonly gate: Gate,
    private readonly model: Model<Element>,
    private readonly guard: Guard,
    private readonly keeper: Keeper,
    private readonly desk: InputDesk,
  ) {
    this.pointer = new Pointer(model);
    gate.signal.addEventListener("abort", () => {
      this.setPicking(false);
      this.setCursor(null, "");
    });
  }

  get pressed(): boolean {
    return this.pointer.pressed;
  }

  handle(event: Event): void {
    if (event instanceof KeyboardEvent) this.key(event);
    else if (FOCUS_EVENTS.includes(event.type)) this.focus(event);
    else if (event instanceof MouseEvent && PRESS_EVENTS.includes(event.type)) this.press(event);
    else if (event instanceof MouseEvent && HOVER_EVENTS.includes(event.type)) this.hover(event);
    else if (event.type === "pointercancel") this.model.run({ type: "cancel" });
  }

  /** Takes in what the card or another frame knows of the pick key. A pick itself takes the keyboard from the card. */
  hear(held: boolean | null): void {
    this.setPicking(held ?? (this.heldSincePress && document.hasFocus()));
  }

  private setPicking(picking: boolean): void {
    this.heldSincePress &&= picking;
    if (picking === this.picking) return;
    this.picking = picking;
    this.seeking = false;
    this.wheel?.abort();
    this.wheel = picking ? new AbortController() : null;
    // A wheel listener that can cancel slows scrolling, so there is one only while it is needed.
    if (this.wheel)
      addEventListener("wheel", (event) => this.walk(event), {
        capture: true,
        passive: false,
        signal: this.wheel.signal,
      });
    if (!picking && !this.model.frozen) this.guard.repay();
    this.desk.redraw();
  }

  /** Highlights what is under the pointer now, once a frame, however often it has moved. */
  highlight(): void {
    const point = this.picking && this.pointerHere ? this.gate.pointer : null;
    this.pointer.hover(point);
    // A frame that can be read highlights its own content.
    const { hover } = this.model;
    if (hover instanceof HTMLIFrameElement && host.frameOf(hover) !== undefined && hover.matches(":hover"))
      this.model.hover = null;
  }

  /** Covers for the frames that would keep the pointer's events from us. */
  shields(): Shape[] {
    const unreadable = (frame: Element): boolean =>
      !(frame instanceof HTMLIFrameElement) || host.frameOf(frame) === undefined;
    const frames = this.picking ? [...this.embeds.flatMap((kind) => [...kind]), this.lastFrame ?? []].flat() : [];
    const selected = this.model.selected.items.flatMap(({ node }) => (node instanceof HTMLIFrameElement ? [node] : []));
    return [...frames.filter(unreadable), ...selected].map((frame) => ({ kind: "shield", box: boxOf(frame) }));
  }

  private pointing(event: MouseEvent): Pointing {
    const picking = isPicking(event, this.gate.pickKey);
    return {
      x: event.clientX,
      y: event.clientY,
      picking,
      shift: event.shiftKey,
      free: !picking && (event.ctrlKey || event.metaKey),
    };
  }

  private press(event: MouseEvent): void {
    if (event.type === "pointerdown" && event instanceof PointerEvent) {
      this.pointerHere = true;
      this.setPicking(isPicking(event, this.gate.pickKey));
      this.heldSincePress = this.picking;
      this.ownsPress = event.button === 0 && this.pointer.down(this.pointing(event));
      // The first move may be far enough to land on the card. Held by what it is over, the pointer keeps its :hover.
      const target = event.composedPath()[0];
      if (this.ownsPress && target instanceof Element) target.setPointerCapture(event.pointerId);
      // What is typed next is for the element that is being picked, not for the one that the card shows.
      if (this.ownsPress && this.picking && cardHasFocus()) this.keeper.take(null);
      if (!this.ownsPress) {
        if (this.model.fault) this.desk.redraw();
        this.model.fault = null;
        this.keeper.waiting = false;
        this.guard.hold(null);
        this.guard.repay();
      }
    } else if (event.type === "pointerup" && this.ownsPress) {
      this.seeking = false;
      this.pointer.up();
    }
    // A click made with the keyboard has no press, and is the page's.
    if (this.ownsPress && (event.type !== "click" || event.detail > 0)) {
      swallow(event);
      this.desk.redraw();
    }
  }

  private hover(event: MouseEvent): void {
    const { type } = event;
    if (type === "pointermove" || type === "pointerover") {
      const at = this.pointing(event);
      const target = event.composedPath()[0] ?? event.target;
      if (target instanceof HTMLIFrameElement) this.lastFrame = target;
      this.pointerHere = true;
      // The key may have gone down or up while another window had the keyboard.
      this.setPicking(at.picking);
      this.seeking ||= at.picking && Math.hypot(event.movementX, event.movementY) > 3;
      if (this.pointer.pressed && event.buttons === 0) this.pointer.up();
      else if (type === "pointermove") this.pointer.move(at);
      // Else a drag across a frame would lose the pointer to it. It also ends every :hover, so not before.
      if (this.pointer.travelling && event instanceof PointerEvent && event.eventPhase !== Event.NONE) {
        document.documentElement.setPointerCapture(event.pointerId);
      }
      if (!this.pointer.pressed) this.setCursor(target, this.cursorAt(at));
      if (this.picking || this.pointer.pressed) this.desk.redraw();
    } else if (type === "pointerout" && event.relatedTarget === null) {
      this.pointerHere = false;
    }
    this.guard.hover(event, this.picking || this.pointer.pressed || this.model.frozen);
  }

  private cursorAt(at: Pointing): string {
    const grip = at.picking ? null : this.pointer.gripAt(at);
    if (!grip?.corner) return grip ? "move" : "";
    return (grip.corner.x === "left") === (grip.corner.y === "top") ? "nwse-resize" : "nesw-resize";
  }

  private setCursor(element: EventTarget | null, name: string): void {
    if (this.cursor?.element === element && this.cursor.name === name) return;
    this.cursor?.animation.cancel();
    this.cursor =
      name && element instanceof Element ? { element, name, animation: override(element, { cursor: name }) } : null;
  }

  /** Takes back the cursor once there is nothing to grip. */
  releaseCursor(): void {
    if (!this.model.hasSelection) this.setCursor(null, "");
  }

  private walk(event: WheelEvent): void {
    if (!event.isTrusted || !isPicking(event, this.gate.pickKey)) return;
    swallow(event);
    this.pointer.wheel({ x: event.clientX, y: event.clientY }, event.deltaY || event.deltaX);
    this.desk.redraw();
  }

  private focus(event: Event): void {
    // The focus goes to the card that was asked to take it, or to a frame in which something is being picked.
    const toFrame = this.picking && document.hasFocus() && event instanceof FocusEvent && !event.relatedTarget;
    const expected = this.keeper.waiting || toFrame;
    // Alt+Tab takes the key's release with it.
    if (event.type === "blur" && event.target === window && !cardHasFocus() && !this.keeper.waiting)
      this.setPicking(false);
    this.guard.focus(event, expected);
  }

  private key(event: KeyboardEvent): void {
    const { model, gate } = this;
    const modifier = event.key === gate.pickKey || event.key === "Shift";
    const picking = modifier && isPicking(event, gate.pickKey);
    if (picking !== this.picking) this.desk.everywhere({ type: "pickKey", held: picking });
    if (event.type === "keyup") {
      if (this.swallowedKeys.delete(event.code)) swallow(event);
      return;
    }
    const action = isTyping() && !model.press && !this.keeper.waiting ? null : this.actionFor(event);
    if (!action) return;
    swallow(event);
    this.swallowedKeys.add(event.code);
    action();
    this.desk.redraw();
  }

  private actionFor(event: KeyboardEvent): (() => void) | null {
    const { model } = this;
    if (this.keeper.waiting && writes(event)) return () => this.keeper.keys.push(keyOf(event));
    const command = commandFor(event, model);
    if (model.press && event.key === "Escape") return () => model.run({ type: "cancel" });
    if (command?.type === "cancel") return null;
    if (command?.type === "freeze") return () => this.desk.everywhere(command);
    if (event.code === "KeyS" && isPicking(event, "Alt")) return () => model.select(focusedElement() ?? document.body);
    if (command?.type === "escape" && model.frozen && !model.hasSelection) {
      return () => this.desk.everywhere({ type: "freeze", frozen: false });
    }
    if (command?.type === "escape" && model.fault) return () => model.run(command);
    if (!model.hasSelection) {
      // Another frame may have the selection.
      if (command?.type === "escape") this.desk.everywhere(command);
      return null;
    }
    if (command) return () => model.run(command);
    const plain = !event.altKey && !event.ctrlKey && !event.metaKey && !event.shiftKey;
    return event.code === "KeyC" && plain ? () => model.settle() : null;
  }
}

/** Keeps from the page the events that would close what the user is pointing at. */
import { ancestorsOf, isWithin } from "../../probe/dom";
import { host } from "../../probe/host";

const MAX_OWED = 200;

/** Whether an element is in a menu, a tooltip or the like, as opposed to the page's flow. */
function floats(element: Element): boolean {
  return [element, ...ancestorsOf(element)].some((at) => {
    const { position } = getComputedStyle(at);
    return (position === "absolute" || position === "fixed") && at.getBoundingClientRect().height < innerHeight;
  });
}

export class Guard {
  /** The picked element, until the user goes back to the page. */
  private held: Element | null = null;
  private heldFloats = false;
  /** The leave events that the page has not had, and gets when the hold ends. */
  private owed: MouseEvent[] = [];
  /** What the page believes has the focus, while the card has it. */
  private believed: EventTarget | null = null;
  private takingFocus = false;

  hold(element: Element | null): void {
    this.held = element;
    this.heldFloats = element !== null && floats(element);
  }

  /** Runs a move of the focus that the page must not notice. */
  quietly(move: () => void): void {
    this.takingFocus = true;
    move();
    this.takingFocus = false;
  }

  /** all is set while every hover must stay as it is, as when the pick key is down. */
  hover(event: MouseEvent, all: boolean): void {
    const target = event.composedPath()[0];
    const leaving = /out$|leave$/.test(event.type);
    const ours = target === host.overlay;
    const related = (element: Element): boolean =>
      target instanceof Element && (isWithin(element, target) || isWithin(target, element));
    if (!all && !ours && !this.heldFloats && !(leaving && this.held && related(this.held))) return;
    event.stopImmediatePropagation();
    if (leaving && !ours && this.owed.length < MAX_OWED) this.owed.push(event);
  }

  /** expected is set while a loss of the focus is our doing. */
  focus(event: Event, expected: boolean): void {
    const target = event.composedPath()[0] ?? event.target;
    const losing = event.type === "blur" || event.type === "focusout";
    // From a frame, or on a click into the card, nothing says where the focus is going.
    const toCard =
      losing && (expected || this.held !== null || host.overlay?.matches(":hover, :focus-within") === true);
    const ours = target === host.overlay;
    if (this.takingFocus || toCard || ours) {
      if (losing && target instanceof Element && !ours) this.believed = target;
      event.stopImmediatePropagation();
    } else if (!losing && target instanceof Element && this.believed) {
      const believed = this.believed;
      this.believed = null;
      if (believed !== target) {
        believed.dispatchEvent(new FocusEvent("blur", { relatedTarget: target }));
        believed.dispatchEvent(new FocusEvent("focusout", { bubbles: true, composed: true, relatedTarget: target }));
      }
    }
  }

  /** Tells the page of the pointer's leaving, unless something is still being held. */
  repay(): void {
    if (this.held) return;
    for (const event of this.owed.splice(0)) {
      const { target } = event;
      if (target instanceof Element && !target.matches(":hover")) {
        const Kind = event instanceof PointerEvent ? PointerEvent : MouseEvent;
        target.dispatchEvent(new Kind(event.type, event));
      }
    }
  }
}

/**
 * Keeps the keyboard from a pick until the card comes for it. Keys that are on their way to a frame as
 * it gives the focus away are lost, so the card takes the focus rather than being given it.
 */
import { focusedElement } from "../../probe/dom";
import type { Typed } from "../../protocol/calls";
import type { Key } from "../../protocol/state";
import type { Layer } from "./layer";

export class Keeper {
  /** The keys are the card's, and it has not come for them. */
  waiting = false;
  readonly keys: Key[] = [];
  /** The card has come since the focus was last taken, so it is this turn that its last call ends. */
  private answered = false;
  private readonly standIn: HTMLElement;
  private returnTo: Element | null = null;

  constructor(
    private readonly layer: Layer,
    /** Runs a move of the focus that the page must not notice. */
    private readonly quietly: (move: () => void) => void,
  ) {
    this.standIn = Object.assign(layer.add(""), { tabIndex: -1 });
    this.standIn.style.outline = "none";
  }

  /** What has the focus, if that is the card or the keeper. */
  private get holder(): HTMLElement | null {
    const { activeElement } = this.layer.content.getRootNode() as ShadowRoot;
    return activeElement === this.standIn || activeElement instanceof HTMLIFrameElement
      ? (activeElement as HTMLElement)
      : null;
  }

  /** Takes the focus, and gives it straight back if picked turns out to show only while it has it. */
  take(picked: Element | null): void {
    const shows = (): boolean => picked?.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ?? true;
    if (!this.holder) this.returnTo = focusedElement();
    const showed = shows();
    // The page's styles for having lost the focus may take a transition to show.
    const before = new Set(document.getAnimations());
    this.quietly(() => this.standIn.focus({ preventScroll: true }));
    [this.waiting, this.answered] = [true, false];
    const fades = document.getAnimations().filter((animation) => !before.has(animation) && hides(animation, picked));
    if (showed && (!shows() || fades.length > 0)) this.giveBack();
  }

  handOver(last: boolean): Typed {
    const { waiting } = this;
    if (!last) this.answered = true;
    else if (this.answered) this.waiting = false;
    return { keys: this.keys.splice(0), waiting };
  }

  /** Returns the focus to the page, if it is ours. */
  giveBack(): void {
    this.waiting = false;
    // A child frame that has lost the focus must not take it from the one that has.
    if (!this.holder || (window !== top && !document.hasFocus())) return;
    if (this.returnTo instanceof HTMLElement && this.returnTo.isConnected) this.returnTo.focus({ preventScroll: true });
    this.holder?.blur();
    window.focus();
  }
}

function hides(animation: Animation, picked: Element | null): boolean {
  const { target } = animation.effect as KeyframeEffect;
  const end = (animation.effect as KeyframeEffect).getKeyframes().at(-1);
  return (
    target?.contains(picked) === true &&
    (end?.opacity === "0" || end?.visibility === "hidden" || end?.display === "none")
  );
}

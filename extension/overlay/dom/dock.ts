/** Holds the card, an extension page in a frame, which the page can neither read nor type into. */
import { boxOf, focusedElement } from "../../probe/dom";
import type { Box } from "../../protocol/wire.gen";
import { berth, type Side } from "../berth";
import type { Layer } from "./layer";

const WIDTH = 348;

export class Dock {
  /** The box to keep off; null while there is no card. */
  anchor: Box | null = null;
  /** The keys that were meant for the note before the card could take them; null once it has. */
  typed: string[] | null = [];
  private drawnHeight = 170;
  private loaded = false;
  /** Has the focus while the card loads, since keys that go to a loading frame are lost. */
  private readonly standIn: HTMLElement;
  private readonly frame = document.createElement("iframe");
  private side: Side | undefined;
  private returnTo: Element | null = null;

  constructor(
    private readonly layer: Layer,
    token: string,
    /** Runs a move of the focus that the page must not notice. */
    private readonly quietly: (move: () => void) => void,
  ) {
    this.frame.className = "card";
    this.frame.src = `${chrome.runtime.getURL("card.html")}#${token}`;
    layer.content.append(this.frame);
    this.standIn = Object.assign(layer.add(""), { tabIndex: -1 });
    this.standIn.style.outline = "none";
  }

  set title(title: string) {
    this.frame.title = title;
  }

  get focused(): boolean {
    const { activeElement } = this.frame.getRootNode() as ShadowRoot;
    return activeElement === this.frame || activeElement === this.standIn;
  }

  /** Takes the height of a card that has drawn itself. */
  set height(height: number) {
    this.drawnHeight = height;
    if (!this.loaded && this.focused) this.quietly(() => this.frame.focus({ preventScroll: true }));
    this.loaded = true;
  }

  get box(): Box | null {
    return this.anchor && this.layer.usable ? boxOf(this.frame) : null;
  }

  /** aside keeps the card out of the way of a drag or a pick. */
  draw(aside: boolean): void {
    const open = this.anchor !== null && this.layer.usable;
    if (!open && this.focused) this.giveFocusBack();
    this.frame.classList.toggle("open", open);
    this.frame.classList.toggle("aside", aside);
    const { clientWidth, clientHeight } = this.layer.content;
    const card = { w: Math.min(WIDTH, clientWidth - 16), h: Math.min(this.drawnHeight, clientHeight - 16) };
    Object.assign(this.frame.style, { width: `${card.w}px`, height: `${card.h}px` });
    if (!this.anchor) this.side = undefined;
    if (!this.anchor || aside) return;
    const place = berth(this.anchor, card, { x: 0, y: 0, w: clientWidth, h: clientHeight }, this.side);
    this.side = place.side;
    this.frame.style.translate = `${place.x}px ${place.y}px`;
  }

  /** Takes the focus, and gives it straight back if picked turns out to show only while it has it. */
  focus(picked: Element | null): void {
    if (!this.layer.usable || !this.anchor) return;
    const shows = (): boolean => picked?.checkVisibility({ visibilityProperty: true, opacityProperty: true }) ?? true;
    if (!this.focused) this.returnTo = focusedElement();
    const showed = shows();
    // The page's styles for having lost the focus may take a transition to show.
    const before = new Set(document.getAnimations());
    this.quietly(() => (this.loaded ? this.frame : this.standIn).focus({ preventScroll: true }));
    const fades = document.getAnimations().filter((animation) => !before.has(animation) && hides(animation, picked));
    if (showed && (!shows() || fades.length > 0)) this.giveFocusBack();
  }

  private giveFocusBack(): void {
    if (this.returnTo instanceof HTMLElement && this.returnTo.isConnected) this.returnTo.focus({ preventScroll: true });
    if (this.focused) for (const ours of [this.frame, this.standIn]) ours.blur();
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

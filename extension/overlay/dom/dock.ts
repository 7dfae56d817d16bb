/** Holds the card, an extension page in a frame, which the page can neither read nor type into. */
import { boxOf } from "../../probe/dom";
import type { Box } from "../../protocol/wire.gen";
import { berth, type Side } from "../berth";
import type { Layer } from "./layer";

const WIDTH = 348;

export class Dock {
  /** The box to keep off; null while there is no card. */
  anchor: Box | null = null;
  /** The height at which the card has drawn itself. */
  height = 170;
  private readonly frame = document.createElement("iframe");
  private side: Side | undefined;

  constructor(
    private readonly layer: Layer,
    token: string,
  ) {
    this.frame.className = "card";
    this.frame.src = `${chrome.runtime.getURL("card.html")}#${token}`;
    layer.content.append(this.frame);
  }

  set title(title: string) {
    this.frame.title = title;
  }

  get focused(): boolean {
    return (this.frame.getRootNode() as ShadowRoot).activeElement === this.frame;
  }

  /** Lets a press that began in the page move across the card. */
  set through(through: boolean) {
    this.frame.classList.toggle("through", through);
  }

  get box(): Box | null {
    return this.anchor && this.layer.usable ? boxOf(this.frame) : null;
  }

  /** aside keeps the card out of the way of a drag or a pick. */
  draw(aside: boolean): void {
    const open = this.anchor !== null && this.layer.usable;
    if (!open && this.focused) {
      this.frame.blur();
      window.focus();
    }
    this.frame.classList.toggle("open", open);
    this.frame.classList.toggle("aside", aside);
    const { clientWidth, clientHeight } = this.layer.content;
    const card = { w: Math.min(WIDTH, clientWidth - 16), h: Math.min(this.height, clientHeight - 16) };
    Object.assign(this.frame.style, { width: `${card.w}px`, height: `${card.h}px` });
    if (!this.anchor) this.side = undefined;
    if (!this.anchor || aside) return;
    const place = berth(this.anchor, card, { x: 0, y: 0, w: clientWidth, h: clientHeight }, this.side);
    this.side = place.side;
    this.frame.style.translate = `${place.x}px ${place.y}px`;
  }

  focus(): void {
    if (this.layer.usable && this.anchor) this.frame.focus({ preventScroll: true });
  }
}

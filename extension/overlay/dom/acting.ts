/** Shows that an agent is acting in the tab, with a button to stop it, and keeps the agent's input from the overlay. */
import { aiming } from "../../probe/aim";
import { boxOf } from "../../probe/dom";
import { hitAt } from "../../probe/sight";
import { ACTING_WORDS, type Acting } from "../../protocol/acting";
import { grown, holds, type Point } from "../../protocol/box";
import { askWorker } from "../../protocol/calls";
import css from "../acting.css?inline";
import { type Gate, PRESS_EVENTS, swallow } from "./gate";
import type { Layer } from "./layer";

export class ActingSign {
  private parts: { sign: HTMLElement; text: HTMLElement; button: HTMLElement } | undefined;
  private state: Acting | undefined;
  /** The page sees nothing of a press on the button, down to its click. */
  private pressed = false;

  /** layer is made when it is first asked for; made returns it only if it has been. */
  constructor(
    private readonly gate: Gate,
    private readonly layer: () => Layer,
    private readonly made: () => Layer | undefined,
  ) {}

  show(state: Acting): void {
    this.state = state;
    const shown = window === top && (state.agent !== "" || state.stopped);
    this.gate.intercept = (event) => this.press(event) || state.locked;
    const layer = shown ? this.layer() : this.made();
    if (!layer) return;
    layer.content.style.opacity = state.veiled ? "0" : "";
    const { sign, text, button } = this.parts ?? this.build(layer);
    if (state.locked && document.activeElement === layer.element) {
      layer.content.querySelector("iframe")?.blur();
      window.focus();
    }
    layer.content.inert = state.locked;
    layer.content.classList.toggle("locked", state.locked);
    const words = ACTING_WORDS[state.language];
    sign.hidden = !shown;
    sign.classList.toggle("stopped", state.stopped);
    text.textContent = state.stopped ? words.stopped : words.acting(state.agent);
    button.textContent = state.stopped ? words.allow : words.stop;
    // With a card open, the overlay keeps the layer on top itself.
    if (shown && !layer.content.querySelector(".card.open")) layer.keepOnTop(hitAt({ x: 1, y: 1 }), false);
  }

  private build(layer: Layer): NonNullable<ActingSign["parts"]> {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    (layer.content.getRootNode() as ShadowRoot).adoptedStyleSheets.push(sheet);
    const [sign, text, button] = [
      layer.add("acting"),
      document.createElement("span"),
      document.createElement("button"),
    ];
    sign.role = "status";
    sign.append(text, button);
    // For the keyboard and screen readers.
    button.addEventListener("click", (event) => event.isTrusted && this.toggle());
    // The agent's pointer must reach the page, so the sign gets out of its way.
    aiming.at = (point) => holds(grown(boxOf(sign), 8), point) && sign.classList.toggle("high");
    this.parts = { sign, text, button };
    return this.parts;
  }

  /** Goes by position, since during a turn and under a modal dialog the button is inert. Says whether the event was its. */
  private press(event: Event): boolean {
    if (!(event instanceof MouseEvent) || !PRESS_EVENTS.includes(event.type)) return false;
    if (event.type === "pointerdown") {
      this.pressed = this.isOnButton({ x: event.clientX, y: event.clientY });
      if (this.pressed) this.toggle();
    }
    const ours = this.pressed && (event.type !== "click" || event.detail > 0);
    if (ours) swallow(event);
    return ours;
  }

  private isOnButton(point: Point): boolean {
    return this.parts?.sign.hidden === false && holds(boxOf(this.parts.button), point);
  }

  private toggle(): void {
    // A worker that has been replaced has no agent acting.
    askWorker("stopHere", !this.state?.stopped).catch(() => undefined);
  }
}

/** What reaches a recording from outside the DOM: the person's input, and replay.js. */
import { isContent } from "../dom";
import * as channel from "./channel";
import { noteOwnTime, type Tape } from "./tape";

const NAMED_KEY = /^(Enter|Escape|Tab|Arrow\w+|Page\w+|Home|End)$/;
const TYPED_IN = "input:not([type=checkbox], [type=radio]), textarea, :read-write";

export interface Hands {
  /** A pointer or a key goes down, before the page has heard of it. */
  press(target: Element, now: number): void;
  /** Any input begins. */
  approach(): void;
  /** The page's handlers are about to run. */
  handle(): void;
  release(): void;
  resize(): void;
  leave(): void;
}

export function hearInput(tape: Tape, signal: AbortSignal, hands: Hands): void {
  const options = { capture: true, passive: true, signal };
  const on = (type: string, act: (target: Element, event: Event) => void): void => {
    const listener = (event: Event): void => {
      const [target] = event.composedPath();
      if (!(target instanceof Element) || !(event.target instanceof Element) || !isContent(event.target)) return;
      tape.stir();
      act(target, event);
    };
    addEventListener(type, listener, options);
  };
  for (const type of ["pointerover", "pointerdown", "wheel", "keydown", "beforeinput"])
    addEventListener(type, hands.approach, options);
  for (const type of ["click", "keydown", "input"]) addEventListener(type, hands.handle, options);
  on("pointerdown", (target) => {
    hands.press(target, tape.now());
    tape.add(target, { kind: "action", name: "press" });
  });
  on("click", (target) => {
    hands.release();
    tape.add(target, { kind: "action", name: "click" });
  });
  // What is typed is never recorded, so no secret can be.
  on("input", (target, event) => event instanceof InputEvent && tape.add(target, { kind: "action", name: "type" }));
  on("keydown", (target, event) => {
    const key = event instanceof KeyboardEvent ? event.key : "";
    const activates = key === " " && !target.matches(TYPED_IN);
    if (!NAMED_KEY.test(key) && !activates) return;
    hands.press(target, tape.now());
    tape.add(target, { kind: "action", name: "keydown", to: activates ? "Space" : key });
  });
  const resize = (): void => {
    hands.resize();
    tape.stir();
    // A frame is resized by its page, not by the person.
    if (window === top) tape.add(null, { kind: "action", name: "viewport", to: `${innerWidth}x${innerHeight}` });
  };
  addEventListener("resize", resize, options);
  addEventListener("beforeunload", hands.leave, options);
}

/** Takes rrweb's events for the recorder with an id, whether replay.js has loaded yet or not. */
export function takeReplay(tape: Tape, id: string, withErrors: boolean, signal: AbortSignal): void {
  const span = (detail: string): void => noteOwnTime(Number.parseFloat(detail), Number(detail.split(" ")[1]));
  const error = (detail: string): void => {
    const [line = "", from, ...message] = detail.slice(0, 1000).split("\n");
    tape.add(null, {
      kind: "error",
      name: "uncaught",
      count: Number.parseInt(line, 10) || 0,
      from,
      to: message.join(" "),
    });
  };
  channel.receive(channel.REPLAY_EVENT, (to) => tape.add(null, { kind: "replay", to }), signal);
  channel.receive(channel.REPLAY_READY, () => channel.send(channel.REPLAY_WANTED, id), signal);
  channel.receive(channel.REPLAY_SPAN, span, signal);
  if (withErrors) {
    channel.receive(channel.REPLAY_ERROR, error, signal);
    channel.receive(
      channel.REPLAY_LOGGED,
      (to) => tape.add(null, { kind: "error", name: "error", to: to.slice(0, 1000) }),
      signal,
    );
  }
  signal.addEventListener("abort", () => channel.send(channel.REPLAY_DONE, id));
  channel.send(channel.REPLAY_WANTED, id);
}

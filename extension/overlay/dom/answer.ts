/** Answers the worker in one frame: the probe's questions, and the overlay once it is wanted. */
import { answer } from "../../probe/answer";
import { host } from "../../probe/host";
import { askWorker, dispatch, type Handlers, type Message, type ToPage } from "../../protocol/calls";
import { type Answer, answerOf } from "../../protocol/failure";
import { ActingSign } from "./acting";
import type { Gate } from "./gate";
import { Layer } from "./layer";
import { Overlay } from "./overlay";

type FirefoxElement = HTMLElement & { openOrClosedShadowRoot: ShadowRoot | null };

/** A framework that is hydrating the page must find nothing of ours in it. */
function afterLoad(): Promise<unknown> {
  return new Promise((done) => {
    const whenIdle = (): unknown => requestIdleCallback(done, { timeout: 500 });
    if (document.readyState === "complete") whenIdle();
    else addEventListener("load", whenIdle, { once: true });
    setTimeout(done, 2000);
  });
}

export function answerWorker(gate: Gate): void {
  if (gate.answering) return;
  gate.answering = true;
  host.closedRoot = chrome.dom?.openOrClosedShadowRoot ?? ((element: FirefoxElement) => element.openOrClosedShadowRoot);
  host.frameOf = ({ contentWindow }) => (contentWindow ? gate.frames.get(contentWindow) : undefined);
  host.used = () => [...gate.used];

  let layer: Layer | undefined;
  const makeLayer = (): Layer => {
    layer ??= new Layer(gate.signal);
    return layer;
  };
  const sign = new ActingSign(gate, makeLayer, () => layer);
  let overlay: Overlay | undefined;
  let starting: Promise<void> | undefined;
  const start = async (): Promise<void> => {
    overlay = new Overlay(gate, makeLayer(), await askWorker("restore", undefined));
  };
  const handlers: Handlers<ToPage> = {
    ask: answer,
    announce: (frame) => parent.postMessage({ layoutDeltaFrame: frame }, "*"),
    heard: (frame) => gate.announced.has(frame),
    async start({ restoring }) {
      if (restoring && !starting) await afterLoad();
      starting ??= start().catch((error: unknown) => {
        starting = undefined;
        throw error;
      });
      await starting;
    },
    command: (command) => overlay?.command(command),
    async refresh(state) {
      // It may be news since the marks that the overlay is about to start from.
      await starting;
      overlay?.refresh(state);
    },
    dock: (place) => overlay?.place(place) ?? false,
    typed: ({ last }) => overlay?.takeTyped(last) ?? { keys: [], waiting: false },
    veil: (on) => overlay?.veil(on) ?? null,
    acting: (state) => sign.show(state),
    stop: () => gate.stop(),
  };

  const listen = (message: Message, _: unknown, respond: (answer: Answer<unknown>) => void): boolean => {
    if (gate.signal.aborted) return false;
    void answerOf(() => dispatch(handlers, message, undefined)).then(respond);
    return true;
  };
  chrome.runtime.onMessage.addListener(listen);
}

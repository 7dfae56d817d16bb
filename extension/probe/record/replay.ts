/** Runs rrweb in the page's own world, where it can see shadow roots and style sheets being made. */
import { record } from "@rrweb/record";
import { isSecret } from "../secrets";
import * as channel from "./channel";

const OVERLAY = "layout-delta";
const LOADED = Symbol.for("layout-delta.replay");
const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

function isOverlay(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return "node" in value ? isOverlay(value.node) : "tagName" in value && value.tagName === OVERLAY;
}

/** rrweb keeps an empty box in the place of what it is told to leave out. */
function withoutOverlay(key: string, value: unknown): unknown {
  return (key === "childNodes" || key === "adds") && Array.isArray(value)
    ? value.filter((node) => !isOverlay(node))
    : value;
}

function maskSecret(text: string, field: HTMLElement): string {
  return isSecret(field) || field.hasAttribute("data-rr-is-password") ? "***" : text;
}

function timed<T>(work: () => T): T {
  const start = performance.now();
  try {
    return work();
  } finally {
    channel.send(channel.REPLAY_SPAN, `${start} ${performance.now()}`);
  }
}

/** The console's own method is back when the recording ends, unless the page has wrapped ours meanwhile. */
function hearConsole(signal: AbortSignal): void {
  const { error } = console;
  const heard = new Proxy(error, {
    apply(target, self, values: unknown[]) {
      Reflect.apply(target, self, values);
      try {
        if (!signal.aborted) channel.send(channel.REPLAY_LOGGED, lineOf(values));
      } catch {
        channel.send(channel.REPLAY_LOGGED, "(a value that cannot be printed)");
      }
    },
  });
  console.error = heard;
  signal.addEventListener("abort", () => {
    if (console.error === heard) console.error = error;
  });
}

/** Objects are not looked into: that could run the page's getters, and keep what it never showed. */
function lineOf(values: unknown[]): string {
  const words = values.map((value) => (value instanceof Error || Object(value) !== value ? String(value) : "{…}"));
  const first = words
    .shift()
    ?.replace(/%[sdifoOc]/g, (mark) => (mark === "%c" ? words.shift() && "" : words.shift()) ?? mark);
  return [first, ...words].join(" ").slice(0, 1000);
}

function start(): () => void {
  const life = new AbortController();
  const report = (message: unknown, url = "", line = 0): void =>
    channel.send(channel.REPLAY_ERROR, `${line}\n${url}\n${message}`);
  addEventListener("error", ({ message, filename, lineno }) => report(message, filename, lineno), life);
  addEventListener("unhandledrejection", ({ reason }) => report(`Uncaught (in promise) ${reason}`), life);
  hearConsole(life.signal);
  // Observers are called in the order of their making, so these two time rrweb's between them.
  let began = 0;
  const before = new MutationObserver(() => {
    began = performance.now();
  });
  const stop = timed(() =>
    record({
      emit: (event) => {
        const plain = JSON.stringify(event);
        channel.send(channel.REPLAY_EVENT, plain.includes(OVERLAY) ? JSON.stringify(event, withoutOverlay) : plain);
      },
      blockSelector: OVERLAY,
      // Naming the elements rather than the types brings in hidden inputs too.
      maskInputOptions: Object.fromEntries(["input", "textarea", "select"].map((name) => [name, true])),
      maskInputFn: maskSecret,
      errorHandler: () => true,
      slimDOMOptions: "all",
    }),
  );
  const after = new MutationObserver(() => channel.send(channel.REPLAY_SPAN, `${began} ${performance.now()}`));
  for (const observer of [before, after]) observer.observe(document, EVERYTHING);
  return () => {
    stop?.();
    life.abort();
    for (const observer of [before, after]) observer.disconnect();
  };
}

export function serveReplay(): void {
  if (LOADED in globalThis) return;
  Object.defineProperty(globalThis, LOADED, {});
  const wanting = new Set<string>();
  let stop: (() => void) | undefined;
  channel.receive(channel.REPLAY_WANTED, (recorder) => {
    wanting.add(recorder);
    stop?.();
    stop = start();
  });
  channel.receive(channel.REPLAY_DONE, (recorder) => {
    if (!wanting.delete(recorder) || wanting.size > 0) return;
    stop?.();
    stop = undefined;
  });
  channel.send(channel.REPLAY_READY);
}

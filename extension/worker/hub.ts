/** The worker's link to the hub: JSON-RPC through the native host. */
import { dispatch, type Handlers } from "../protocol/calls";
import { type Answer, answerOf, Failure, type Fault, resultOf } from "../protocol/failure";
import type { HubMethods, WorkerMethods } from "../protocol/wire.gen";
import { live } from "./stores";

const HOST = "dev.layoutdelta.host";
const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 5000;
const INTERNAL_ERROR = -32603;

interface Frame {
  id?: number | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string; data?: Fault };
  /** A long message comes in parts. */
  part?: string;
  last?: boolean;
}

let port: chrome.runtime.Port | null = null;
let reachable = false;
let nextId = 1;
let retryMs = FIRST_RETRY_MS;
let parts = "";
const waiting = new Map<number, (answer: Answer<unknown>) => void>();

export function connectHub(handlers: Handlers<WorkerMethods>): void {
  const receive = (frame: Frame): void => {
    retryMs = FIRST_RETRY_MS;
    if (frame.part !== undefined) {
      parts += frame.part;
      if (!frame.last) return;
      const whole = parts;
      parts = "";
      receive(JSON.parse(whole));
    } else if (frame.method) {
      void answer(handlers, frame.method, frame);
    } else if (typeof frame.id === "number") {
      const { error, result } = frame;
      waiting.get(frame.id)?.(
        error ? { fault: error.data ?? { code: "internal", message: error.message } } : { result },
      );
      waiting.delete(frame.id);
    }
  };
  parts = "";
  port = chrome.runtime.connectNative(HOST);
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(() => {
    const message = chrome.runtime.lastError?.message ?? "the native host ended";
    port = null;
    setReachable({ code: /not found|forbidden/i.test(message) ? "host_missing" : "hub_unreachable", message });
    setTimeout(() => connectHub(handlers), retryMs);
    retryMs = Math.min(2 * retryMs, SLOWEST_RETRY_MS);
  });
}

async function answer(handlers: Handlers<WorkerMethods>, method: string, { id, params }: Frame): Promise<void> {
  const asker = port;
  const outcome = await answerOf(() => dispatch(handlers, { method, params }, undefined));
  if (id === undefined || asker !== port || !reachable) return;
  const body =
    "fault" in outcome
      ? { error: { code: INTERNAL_ERROR, message: outcome.fault.message, data: outcome.fault } }
      : { result: outcome.result ?? {} };
  port?.postMessage({ jsonrpc: "2.0", id, ...body });
}

/** With a fault, the hub cannot be reached: every call in flight fails, and nobody is listening. */
export function setReachable(fault?: Fault): void {
  reachable = !fault;
  if (!fault) return;
  for (const settle of waiting.values()) settle({ fault });
  waiting.clear();
  if (JSON.stringify(live.get("link")) === JSON.stringify({ up: false, fault })) return;
  void live.set("link", { up: false, fault });
  void live.set("roster", {});
}

export function isReachable(): boolean {
  return reachable;
}

/** Has the native host start a hub that the user stopped. Any message tells it that one is needed. */
export function wakeHub(): void {
  if (!reachable) port?.postMessage({ jsonrpc: "2.0", method: "wake" });
}

/** Sends a message that has no answer. The hub takes these in order. */
export function notifyHub<M extends keyof HubMethods>(method: M, params: HubMethods[M]["params"]): void {
  if (reachable) port?.postMessage({ jsonrpc: "2.0", method, params });
}

export async function callHub<M extends keyof HubMethods>(
  method: M,
  params: HubMethods[M]["params"],
): Promise<HubMethods[M]["result"]> {
  const link = live.get("link");
  if (!reachable || !port) {
    throw new Failure(
      (link?.up === false && link.fault) || { code: "hub_unreachable", message: "the hub is not connected" },
    );
  }
  const id = nextId++;
  const answered = new Promise<Answer<unknown>>((settle) => waiting.set(id, settle));
  port.postMessage({ jsonrpc: "2.0", id, method, params });
  return resultOf(await answered) as HubMethods[M]["result"];
}

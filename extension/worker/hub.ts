/** The worker's link to the hub: JSON-RPC over whichever port it has. */
import { dispatch, type Handlers } from "../protocol/calls";
import { type Answer, answerOf, Failure, type Fault, resultOf } from "../protocol/failure";
import type { HubMethods, WorkerMethods } from "../protocol/wire.gen";
import { type Frame, type Listener, nativePort, type Port, pairBy, pairedPort } from "./ports";
import { kept, live } from "./stores";

const FIRST_RETRY_MS = 100;
const SLOWEST_RETRY_MS = 3000;
const INTERNAL_ERROR = -32603;

let port: Port | null = null;
let reachable = false;
let nextId = 1;
let retryMs = FIRST_RETRY_MS;
const waiting = new Map<number, (answer: Answer<unknown>) => void>();

export function connectHub(handlers: Handlers<WorkerMethods>): void {
  const listener: Listener = {
    receive(frame) {
      retryMs = FIRST_RETRY_MS;
      if (frame.method) {
        void answer(handlers, frame.method, frame);
      } else if (typeof frame.id === "number") {
        const { error, result } = frame;
        waiting.get(frame.id)?.(
          error ? { fault: error.data ?? { code: "internal", message: error.message } } : { result },
        );
        waiting.delete(frame.id);
      }
    },
    ended(fault) {
      port = null;
      void answer(handlers, "link.changed", { params: { error: fault } });
      setTimeout(() => connectHub(handlers), retryMs);
      retryMs = Math.min(2 * retryMs, SLOWEST_RETRY_MS);
    },
  };
  const pairing = kept.get("pairing");
  port = pairing ? pairedPort(pairing, listener) : nativePort(listener);
}

/** Pairs this browser by a code; with none, goes back to the native host. */
export async function pair(code: string | null): Promise<void> {
  await (code === null ? kept.remove("pairing") : kept.set("pairing", await pairBy(code)));
  port?.close();
}

async function answer(handlers: Handlers<WorkerMethods>, method: string, { id, params }: Frame): Promise<void> {
  const asker = port;
  const outcome = await answerOf(() => dispatch(handlers, { method, params }, undefined));
  if (id === undefined || asker !== port || !reachable) return;
  const body =
    "fault" in outcome
      ? { error: { code: INTERNAL_ERROR, message: outcome.fault.message, data: outcome.fault } }
      : { result: outcome.result ?? {} };
  port?.send({ id, ...body });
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

/** Has the native host start a hub that the user stopped. */
export function wakeHub(): void {
  if (!reachable) port?.wake();
}

/** Sends a message that has no answer. The hub takes these in order. */
export function notifyHub<M extends keyof HubMethods>(method: M, params: HubMethods[M]["params"]): void {
  if (reachable) port?.send({ method, params });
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
  port.send({ id, method, params });
  return resultOf(await answered) as HubMethods[M]["result"];
}

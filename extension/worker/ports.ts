/** The two ways to the hub, which look the same from above: the native host, and a paired socket. */
import { type Fault, fail, faultOf, resultOf } from "../protocol/failure";
import { newId } from "../protocol/ids";
import type { Pairing } from "../protocol/state";
import type { Credentials, Text } from "../protocol/wire.gen";
import { kept } from "./stores";

const HOST = "dev.layoutdelta.host";
const HANDSHAKE_MS = 5000;
/** A socket keeps the worker alive only while messages pass. */
const KEEP_ALIVE_MS = 20_000;

export interface Frame {
  id?: number | string | null;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { code: number; message: string; data?: Fault };
  /** The native host sends a long message in parts. */
  part?: string;
  last?: boolean;
}

export interface Listener {
  receive(frame: Frame): void;
  ended(fault: Fault): void;
}

export interface Port {
  send(frame: Frame): void;
  /** Starts a hub that the user stopped, if this way can. */
  wake(): void;
  close(): void;
}

export function nativePort({ receive, ended }: Listener): Port {
  const port = chrome.runtime.connectNative(HOST);
  let parts = "";
  port.onMessage.addListener((frame: Frame) => {
    if (frame.part === undefined) return receive(frame);
    parts += frame.part;
    if (!frame.last) return;
    const whole = parts;
    parts = "";
    receive(JSON.parse(whole));
  });
  port.onDisconnect.addListener(() => {
    // Firefox puts the reason on the port.
    const { message = "the native host ended" } = chrome.runtime.lastError ?? (port as { error?: Error }).error ?? {};
    ended({ code: /not found|forbidden|no such native/i.test(message) ? "host_missing" : "hub_unreachable", message });
  });
  return {
    send: (frame) => port.postMessage({ jsonrpc: "2.0", ...frame }),
    wake: () => port.postMessage("wake"),
    close() {
      port.disconnect();
      ended({ code: "hub_unreachable", message: "the link was closed" });
    },
  };
}

async function sign(key: string, text: string): Promise<string> {
  const bytes = (value: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(value);
  const hmac = await crypto.subtle.importKey("raw", bytes(key), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const signature = new Uint8Array(await crypto.subtle.sign("HMAC", hmac, bytes(text)));
  return Array.from(signature, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Resolves with the socket's next event of a kind, and rejects if it closes or stays silent. */
function next(socket: WebSocket, type: "open" | "message"): Promise<Event> {
  return new Promise((resolve, reject) => {
    const silent = (): void => reject(fail("hub_unreachable", `nothing answers at ${socket.url}`));
    socket.addEventListener(type, resolve, { once: true });
    socket.addEventListener("close", silent, { once: true });
    setTimeout(silent, HANDSHAKE_MS);
  });
}

/**
 * Each side proves that it has the key, and until the hub has, nothing that it says is obeyed: any
 * program may be listening on the port. Returns the secret that a first meeting, by code, agrees on.
 */
async function shakeHands(socket: WebSocket, key: string, first: boolean): Promise<string> {
  const ask = async (method: string, params: object): Promise<string> => {
    socket.send(JSON.stringify({ jsonrpc: "2.0", id: 0, method, params }));
    const { error, result }: Frame = JSON.parse(((await next(socket, "message")) as MessageEvent).data);
    return resultOf(error?.data ? { fault: error.data } : { result: (result as Text | undefined)?.text ?? "" });
  };
  await next(socket, "open");
  const [challenge, nonce, profile] = [await ask("pair.challenge", {}), newId(), kept.get("profile") ?? ""];
  const signed = (purpose: string): Promise<string> => sign(key, `${purpose} ${challenge} ${nonce} ${profile}`);
  const credentials: Credentials = { profile, first, nonce, proof: await signed("browser") };
  if ((await ask("pair.prove", credentials)) !== (await signed("hub"))) {
    throw fail("not_paired", "the program on that port is not the hub");
  }
  return signed("secret");
}

function socketTo(port: number): WebSocket {
  return new WebSocket(`ws://127.0.0.1:${port}/pair`);
}

/** Trades a code, as `layout-delta pair` prints it or as people type it, for a lasting pairing. */
export async function pairBy(code: string): Promise<Pairing> {
  const [, port, rest = ""] = /^\s*(\d{1,5})[^\da-z]+(.*)$/i.exec(code) ?? [];
  // The code has no 0, 1 or 8, which look like its O, I and B.
  const key = rest
    .toUpperCase()
    .replace(/[018]/g, (digit) => "OI------B".charAt(Number(digit)))
    .replace(/[^A-Z2-7]/g, "");
  if (!port || Number(port) > 65535 || key.length !== 12) throw fail("not_paired", "that is not a whole code");
  const socket = socketTo(Number(port));
  try {
    return { port: Number(port), secret: await shakeHands(socket, key, true) };
  } finally {
    socket.close();
  }
}

export function pairedPort({ port, secret }: Pairing, { receive, ended }: Listener): Port {
  const socket = socketTo(port);
  let proved = false;
  const send = (frame: Frame): void => void (proved && socket.send(JSON.stringify({ jsonrpc: "2.0", ...frame })));
  const keepAlive = setInterval(() => send({ method: "keepAlive" }), KEEP_ALIVE_MS);
  const closed = new Promise((done) => socket.addEventListener("close", done));
  const session = async (): Promise<never> => {
    await shakeHands(socket, secret, false);
    proved = true;
    socket.addEventListener("message", ({ data }) => receive(JSON.parse(data)));
    receive({ method: "link.changed", params: {} });
    await closed;
    throw fail("hub_unreachable", "the link to the hub broke");
  };
  session().catch((error: unknown) => {
    clearInterval(keepAlive);
    socket.close();
    ended(faultOf(error));
  });
  return { send, wake: () => undefined, close: () => socket.close() };
}

/** Relays the debugger between the hub and a tab, for as long as the tab stays on the site it was attached on. */
import type { Handlers } from "../protocol/calls";
import { fail } from "../protocol/failure";
import { originOf } from "../protocol/sites";
import type { Debugger, Order, TabRef, WorkerMethods } from "../protocol/wire.gen";
import { beginTurn, checkInput, checkNotStopped, endTurn, stopAgents, veiled } from "./acting";
import { isAllowed, type Params, type Sieve, sift } from "./allowed";
import { framesOf } from "./frames";
import { notifyHub } from "./hub";
import { isEnabled } from "./sites";

const attached = new Map<number, Sieve & { origin: string }>();

async function detach(tab: number, reason: string): Promise<void> {
  if (!attached.delete(tab)) return;
  notifyHub("browser.event", { tab, method: "Inspector.detached", params: { reason } });
  // The browser may have detached it first.
  await chrome.debugger.detach({ tabId: tab }).catch(() => undefined);
  void endTurn(tab);
}

/** With no hub, nothing will come to end a turn or to take the debugger off. */
export function detachAll(): void {
  for (const tab of [...attached.keys()]) void detach(tab, "unlinked");
}

async function attach({ tab, origin }: TabRef): Promise<Debugger> {
  if (!chrome.debugger) {
    const why = "Firefox gives an add-on no debugger, which pictures and trusted input need";
    throw fail("no_debugger", why, "use an isolated session");
  }
  checkNotStopped(tab);
  if (attached.get(tab)?.origin === origin && isEnabled(origin)) return {};
  await framesOf(tab, origin);
  await detach(tab, "left");
  const target = { tabId: tab };
  // An earlier run of the worker may have left it attached.
  await chrome.debugger.detach(target).catch(() => undefined);
  await chrome.debugger.attach(target, "1.3").catch((error: Error) => {
    throw fail("no_debugger", `the debugger cannot be attached: ${error.message}`, "use an isolated session");
  });
  // A page's target has the id of its top frame.
  const topFrame = (await chrome.debugger.getTargets()).find(({ tabId }) => tabId === tab)?.id ?? "";
  attached.set(tab, { origin, topFrame, contexts: new Set(), requests: new Set(), isEnabled });
  return { fresh: true };
}

async function order({ to: { tab, origin }, method, params }: Order): Promise<unknown> {
  const given = (params ?? {}) as Params;
  if (!isAllowed(method, given, origin))
    throw fail("not_allowed", `${method} is not allowed like that in the user's tab`, "use an isolated session");
  if (method !== "Page.stopScreencast") checkNotStopped(tab);
  const frames = await framesOf(tab, origin, true);
  if (method.startsWith("Input.")) await checkInput(frames, given);
  const send = (): Promise<unknown> =>
    chrome.debugger.sendCommand({ tabId: tab }, method, given).catch(async ({ message }: Error) => {
      checkNotStopped(tab);
      await framesOf(tab, origin, true);
      if (/crashed/i.test(message)) throw fail("page_crashed", "the page has crashed", "call page_reload");
      throw fail(attached.has(tab) ? "internal" : "no_debugger", `${method} failed: ${message}`, "try again");
    });
  if (method !== "Page.captureScreenshot") return send();
  const shot = await veiled(frames, send);
  await framesOf(tab, origin);
  return shot;
}

export function watchDebugger(): void {
  chrome.debugger.onEvent.addListener(({ tabId: tab }, method, params) => {
    const sieve = tab === undefined ? undefined : attached.get(tab);
    if (tab === undefined || !sieve) return;
    const given = (params ?? {}) as Params;
    const frame = given.frame as { parentId?: string; url: string; unreachableUrl?: string } | undefined;
    const moved = method === "Page.frameNavigated" && frame && !frame.parentId;
    if (!isEnabled(sieve.origin) || (moved && originOf(frame.unreachableUrl ?? frame.url) !== sieve.origin)) {
      void detach(tab, "left");
      return;
    }
    const sifted = sift(method, given, sieve);
    if (sifted) notifyHub("browser.event", { tab, method, params: sifted });
  });
  chrome.debugger.onDetach.addListener(({ tabId: tab }, reason) => {
    if (tab === undefined) return;
    // Cancel in the browser's own bar is the user's Stop too.
    if (reason === "canceled_by_user") void stopAgents(tab, true);
    void detach(tab, reason);
  });
}

type Relayed = "tab.attach" | "tab.detach" | "tab.order" | "tab.turn";

export const debuggerHandlers: Handlers<Pick<WorkerMethods, Relayed>> = {
  "tab.attach": attach,
  "tab.order": order,
  async "tab.detach"({ tab }) {
    await detach(tab, "unused");
    return {};
  },
  async "tab.turn"({ to, agent }) {
    await (agent ? beginTurn(await framesOf(to.tab, to.origin, true), agent) : endTurn(to.tab));
    return {};
  },
};

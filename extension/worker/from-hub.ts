/** Answers the hub. */
import { addressOf } from "../protocol/address";
import type { Handlers } from "../protocol/calls";
import { isAndroid } from "../protocol/device";
import { fail, faultOf } from "../protocol/failure";
import type { Keep, ProbeMethods, WorkerMethods } from "../protocol/wire.gen";
import { debuggerHandlers, detachAll } from "./debugger";
import { showDevice } from "./device";
import { askProbe, type Frame, frameIn, framesOf, introduce } from "./frames";
import { isReachable, setReachable } from "./hub";
import { loadNotes, remember } from "./notes";
import { flushOutbox } from "./outbox";
import { recordingEnded } from "./recordings";
import { pickOf } from "./selection";
import { isEnabled } from "./sites";
import { live } from "./stores";
import { enabledTabs, locate, stateOf, syncTabs } from "./tabs";
import { showTab } from "./toolbar";
import { describeBuild, reloadIfUpgraded } from "./upgrade";

const RETRY_MS = 3000;

/** Tells a hub that has just been reached all that it needs, and learns what it knows. */
async function meet(): Promise<void> {
  try {
    await reloadIfUpgraded();
    await syncTabs();
    flushOutbox();
    await Promise.all([loadNotes(), ...enabledTabs().flatMap(({ tab }) => (tab.located ? [] : [locate(tab.id)]))]);
    if (isReachable()) await live.set("link", { up: true });
  } catch (error) {
    if (!isReachable()) return;
    await live.set("link", { up: false, fault: faultOf(error) });
    setTimeout(meet, RETRY_MS);
  }
}

/** A reload of the tab would take what is unsaved in any of its frames. */
async function keepOf([top, ...children]: [Frame, ...Frame[]]): Promise<Keep> {
  const own = await askProbe(top, "keep", {});
  // A frame that is still loading has nothing to lose.
  const ask = (frame: Frame): Promise<Keep> => askProbe(frame, "keep", {}).catch(() => ({}));
  const others = own.reason ? [] : await Promise.all(children.map(ask));
  return others.find(({ reason }) => reason) ?? own;
}

export const hubHandlers: Handlers<WorkerMethods> = {
  ...debuggerHandlers,
  "worker.ping": () => ({ text: describeBuild() }),
  "link.changed"({ error }) {
    detachAll();
    setReachable(error);
    if (!error) void meet();
    return {};
  },
  "recording.ended": recordingEnded,
  "note.changed"(note) {
    remember(note);
    return {};
  },
  async "roster.changed"(roster) {
    await live.set("roster", roster);
    return {};
  },
  async "tab.open"({ url }) {
    if (isAndroid(url)) return showDevice(url).then(() => ({ enabled: true }));
    const tabs = await chrome.tabs.query({});
    const open = tabs.find((tab) => addressOf(tab.pendingUrl ?? tab.url ?? "") === addressOf(new URL(url).href));
    await showTab(url, open?.id);
    await syncTabs();
    return { enabled: isEnabled(url) };
  },
  async "tab.reload"({ tab, origin }) {
    await framesOf(tab, origin);
    await chrome.tabs.reload(tab, { bypassCache: true });
    return {};
  },
  async "tab.selection"({ tab, origin }) {
    if (!stateOf(tab).tab.device) await framesOf(tab, origin);
    const pick = await pickOf(tab);
    if (!pick) throw fail("no_selection", "nothing is selected in that tab", "ask the user to Alt+click an element");
    return pick;
  },
  async "tab.frames"({ tab, origin }) {
    const frames = await framesOf(tab, origin);
    await introduce(frames);
    return { frames: frames.flatMap(({ id, parent, url }) => (parent ? [{ id, parent: parent.id, url }] : [])) };
  },
  async "tab.ask"({ to, frame, method, params }) {
    const frames = await framesOf(to.tab, to.origin);
    if (method === "keep") return keepOf(frames);
    return askProbe(frameIn(frames, frame), method as keyof ProbeMethods, params as never);
  },
};

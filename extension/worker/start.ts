/** Joins the browser's events to the worker's parts. Listeners must be in place before any waiting. */
import { routeOf } from "../protocol/address";
import { dispatch, type Message } from "../protocol/calls";
import { answerOf, fail } from "../protocol/failure";
import { originOf } from "../protocol/sites";
import { watchTyping } from "./acting";
import { watchDebugger } from "./debugger";
import { deviceHandlers } from "./device";
import { abandonedDrafts } from "./drafts";
import { tellTab } from "./frames";
import { hubHandlers } from "./from-hub";
import { connectHub } from "./hub";
import { refreshTabs } from "./marks";
import { recallNotes } from "./notes";
import { pageHandlers, startOverlays } from "./overlays";
import { openPanel } from "./panel";
import { showRecording } from "./recordings";
import { isEnabled, registerSites } from "./sites";
import { kept, live, loadStores } from "./stores";
import { forget, locate, see, stateOf, update, updateTab } from "./tabs";
import { adoptTabs, SWITCH_OFF, setSite, showSwitch } from "./toolbar";
import { uiHandlers } from "./ui";
import { welcome } from "./upgrade";
import { supplyViewers } from "./viewers";

function answer(message: Message, { origin, tab, frameId = 0 }: chrome.runtime.MessageSender): unknown {
  if (origin === location.origin && Object.hasOwn(deviceHandlers, message.method))
    return dispatch(deviceHandlers, message, tab?.id);
  if (origin === location.origin) return dispatch(uiHandlers, message, tab?.id);
  if (tab?.id === undefined || !isEnabled(tab.url)) throw fail("not_allowed", "the site is not enabled");
  if (!live.get(`tab:${tab.id}`)?.tab.url) see(tab);
  return dispatch(pageHandlers, message, { tab: tab.id, frame: frameId });
}

/** A new document has none of our scripts, and may be another project's. */
async function committed({ tabId, frameId, url }: { tabId: number; frameId: number; url: string }): Promise<void> {
  if (frameId !== 0) return;
  see({ id: tabId, url });
  if (live.get(`recording:${tabId}`)) showRecording(tabId);
  if (!isEnabled(url)) return;
  update(tabId, ({ tab }) => ({ overlays: {}, cardInPanel: false, tab: { ...tab, located: false } }));
  await locate(tabId);
  refreshTabs();
}

/** Brings back the selection and the edits of a page that was reloaded, and takes in new frames. */
async function loaded({ tabId }: { tabId: number }): Promise<void> {
  const { tab, selection, edits, overlays } = stateOf(tabId);
  const edited = Object.entries(edits).some(
    ([page, list]) => page.startsWith(`${routeOf(tab.url)} `) && list.length > 0,
  );
  if (tab.url && (selection || edited || overlays[0])) await startOverlays(tabId, true);
}

async function activated(tabId: number): Promise<void> {
  if (live.get(`tab:${tabId}`)) updateTab(tabId, { activeAt: Date.now() });
  await showSwitch(await chrome.tabs.get(tabId));
}

export function startWorker(): void {
  let started = false;
  const ready = loadStores().then(async () => {
    await Promise.all([live.set("link", { up: false }), live.set("roster", {})]);
    void kept.remove(...abandonedDrafts(kept, Date.now()));
    recallNotes();
    await adoptTabs();
    connectHub(hubHandlers);
    refreshTabs();
    started = true;
  });
  /** Work on a tab or a link that has gone meanwhile is moot, so its failure is only logged. */
  const on =
    <A extends unknown[]>(work: (...args: A) => unknown) =>
    (...args: A): void =>
      void ready.then(() => work(...args)).catch((error: unknown) => console.debug(error));

  chrome.runtime.onMessage.addListener((message: Message, sender, respond) => {
    // Opening the side panel needs the click that the message carries, which does not outlast a wait.
    const work = (): unknown => answer(message, sender);
    void answerOf(() => (started ? work() : ready.then(work))).then(respond);
    return true;
  });
  supplyViewers(ready);
  // These only start a worker that has ended.
  chrome.runtime.onStartup.addListener(() => undefined);
  chrome.alarms.onAlarm.addListener(() => undefined);
  void chrome.alarms.create("wake", { periodInMinutes: 0.5 });
  chrome.runtime.onInstalled.addListener(
    on(async ({ reason }) => {
      await chrome.contextMenus.removeAll();
      chrome.contextMenus.create({ id: SWITCH_OFF, title: "Layout Delta", contexts: ["action"], enabled: false });
      await Promise.all([chrome.action.setBadgeBackgroundColor({ color: "#5b5bf0" }), registerSites()]);
      if (reason === "install") await welcome();
    }),
  );

  if (chrome.debugger) watchDebugger();
  watchTyping();
  chrome.webNavigation.onCommitted.addListener(on(committed));
  chrome.webNavigation.onDOMContentLoaded.addListener(on(loaded));
  chrome.tabs.onUpdated.addListener(
    on(async (tabId, change, tab) => {
      see(tab);
      if (change.url || change.status) await showSwitch(tab);
      // A router may have gone back to a page with edits.
      if (change.url && stateOf(tabId).overlays[0]) await tellTab(tabId, "dock", {}, 0);
    }),
  );
  chrome.tabs.onRemoved.addListener(on(forget));
  chrome.tabs.onActivated.addListener(on(({ tabId }) => activated(tabId)));

  chrome.action.onClicked.addListener(({ url, windowId }) => {
    const origin = originOf(url);
    if (origin && started && !isEnabled(url)) void setSite(origin, true);
    else if (origin && !started) on(() => isEnabled(url) || setSite(origin, true))();
    else void openPanel({ windowId });
  });
  chrome.contextMenus.onClicked.addListener(
    on((_, tab) => {
      const origin = originOf(tab?.url);
      return origin && setSite(origin, false);
    }),
  );
}

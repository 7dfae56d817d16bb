/** The toolbar button: it switches a site on, and on one that is on it opens the side panel. */

import { isLocal, originOf } from "../protocol/sites";
import { pause } from "../protocol/time";
import { framesOf, inject, tellTab } from "./frames";
import { isEnabled, storeSite } from "./sites";
import { settings } from "./stores";
import { locate, see } from "./tabs";

export const SWITCH_OFF = "switch-off";
const LOAD_MS = 10_000;

const TITLES = {
  en: {
    on: "Layout Delta: open the inbox",
    off: "Switch Layout Delta on for this site",
    menu: "Switch off for this site",
  },
  ru: {
    on: "Layout Delta: открыть входящие",
    off: "Включить Layout Delta на этом сайте",
    menu: "Выключить на этом сайте",
  },
};

export async function showSwitch({ id: tabId, url, active }: chrome.tabs.Tab): Promise<void> {
  const [origin, titles] = [originOf(url), TITLES[settings().language]];
  const state = origin && !isEnabled(url) ? "off" : "on";
  const folder = state === "on" ? "/icon" : "/icon/off";
  // The tab may have closed, and the menu is not there before the extension is installed.
  await Promise.allSettled([
    chrome.action.setTitle({ tabId, title: titles[state] }),
    chrome.action.setIcon({ tabId, path: { 16: `${folder}/16.png`, 32: `${folder}/32.png` } }),
    active &&
      chrome.contextMenus.update(SWITCH_OFF, {
        title: titles.menu,
        enabled: !!origin && isEnabled(url) && !isLocal(origin),
      }),
  ]);
}

/** Takes in every open tab, and gives the gate to those that were loaded without it. */
export async function adoptTabs(): Promise<void> {
  for (const tab of await chrome.tabs.query({})) {
    see(tab);
    void showSwitch(tab);
    if (tab.id === undefined || tab.discarded || !isEnabled(tab.url)) continue;
    for (const frame of await framesOf(tab.id).catch(() => [])) void inject(frame, ["gate.js"]);
  }
}

export async function setSite(origin: string, enabled: boolean): Promise<void> {
  await storeSite(origin, enabled);
  for (const { id, url } of await chrome.tabs.query({})) {
    if (id === undefined || enabled) continue;
    if (originOf(url) === origin) void tellTab(id, "stop", undefined);
    for (const frame of (await chrome.webNavigation.getAllFrames({ tabId: id })) ?? []) {
      if (originOf(frame.url) === origin) void tellTab(id, "stop", undefined, frame.frameId);
    }
  }
  await adoptTabs();
}

/** Brings a tab to the front, or opens one on url, and returns it once it has loaded. */
export async function showTab(url: string, id?: number): Promise<number> {
  let tab = await (id === undefined ? chrome.tabs.create({ url }) : chrome.tabs.update(id, { active: true }));
  if (tab?.id === undefined) throw new Error("the browser opened no tab");
  const shown = tab.id;
  await chrome.windows.update(tab.windowId, { focused: true });
  for (const deadline = Date.now() + LOAD_MS; tab.status !== "complete" && Date.now() < deadline; ) {
    await pause(30);
    tab = await chrome.tabs.get(shown);
  }
  see(tab);
  await locate(shown);
  return shown;
}

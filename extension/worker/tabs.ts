/** What is known of each tab on an enabled site, and keeping the hub informed of it. */
import { routeOf } from "../protocol/address";
import { isDeviceView } from "../protocol/device";
import { newId } from "../protocol/ids";
import { originOf } from "../protocol/sites";
import type { TabState } from "../protocol/state";
import type { Tab } from "../protocol/wire.gen";
import { callHub, isReachable } from "./hub";
import { isEnabled } from "./sites";
import { kept, live } from "./stores";

export function stateOf(id: number): TabState {
  const fresh = {
    tab: { id, url: "" },
    nextRef: 1,
    edits: {},
    frame: 0,
    cardFocused: false,
    cardInPanel: false,
    overlays: {},
  };
  return live.get(`tab:${id}`) ?? { ...fresh, token: newId() };
}

export function update(id: number, change: (state: TabState) => Partial<TabState>): TabState {
  const before = stateOf(id);
  const after = { ...before, ...change(before) };
  void live.set(`tab:${id}`, after);
  if (JSON.stringify(after.tab) !== JSON.stringify(before.tab)) syncSoon();
  return after;
}

export function updateTab(id: number, change: Partial<Tab>): TabState {
  return update(id, ({ tab }) => ({ tab: { ...tab, ...change } }));
}

/** Takes in a tab's address. Of a site that is not enabled, not even that is kept. */
export function see({ id, url = "", title }: { id?: number; url?: string; title?: string }): void {
  if (id === undefined || isDeviceView(url) || (!isEnabled(url) && !live.get(`tab:${id}`))) return;
  update(id, ({ tab, selection, edits: all }) => {
    // Edits wait for a tab that is on another site, as it is for a sign-in.
    const edits = Object.fromEntries(Object.entries(all).filter(([pages]) => isEnabled(pages.split(" ")[0])));
    if (!isEnabled(url)) return { tab: { id, url: "" }, selection: undefined, edits, overlays: {} };
    const sameSite = originOf(tab.url) === originOf(url);
    const samePage = routeOf(tab.url) === routeOf(url);
    const carried = sameSite ? tab : { id, activeAt: tab.activeAt };
    return {
      tab: {
        ...carried,
        url,
        title: title?.slice(0, 200) ?? tab.title,
        selectedAt: samePage ? tab.selectedAt : undefined,
      },
      selection: samePage ? selection : undefined,
      edits,
    };
  });
}

export function forget(id: number): void {
  if (!live.get(`tab:${id}`)) return;
  void live.remove(`tab:${id}`, `picture:${id}`, `recording:${id}`);
  syncSoon();
}

export function enabledTabs(): TabState[] {
  return live.all("tab").filter(({ tab }) => tab.url !== "");
}

/**
 * Asks which project serves a tab. It is asked as each page loads, since by the time a note is sent
 * another project may have taken over the port.
 */
export async function locate(id: number): Promise<void> {
  const { url } = stateOf(id).tab;
  if (!url || !isReachable()) return;
  const { project } = await callHub("browser.locate", { url });
  const { tab } = stateOf(id);
  if (originOf(tab.url) !== originOf(url)) return;
  // A choice of agent was made for the project that was there before.
  updateTab(id, { served: project, located: true, for: project === tab.served ? tab.for : undefined });
}

let syncing: Promise<unknown> = Promise.resolve();
let queued = false;

/** Sends the hub every tab. One list is in flight at a time, so a newer one is never overtaken. */
export function syncTabs(): Promise<unknown> {
  queued = true;
  const sent = syncing.then(() => {
    queued = false;
    return callHub("browser.sync", { profile: kept.get("profile") ?? "", tabs: enabledTabs().map(({ tab }) => tab) });
  });
  syncing = sent.catch(() => undefined); // the next link syncs anew
  return sent;
}

function syncSoon(): void {
  if (!queued && isReachable()) syncTabs().catch(() => undefined);
}

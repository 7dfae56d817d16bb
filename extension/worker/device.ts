/** Makes the device view a tab like any other: its selection, edits and notes take the same roads. */
import { grown, shared, union } from "../protocol/box";
import type { Handlers } from "../protocol/calls";
import { ANDROID, type FromDevice, isDeviceView, packageOf } from "../protocol/device";
import { fail } from "../protocol/failure";
import type { Note, Pick } from "../protocol/wire.gen";
import { tellTab } from "./frames";
import { marksFor } from "./marks";
import { cut, MARGIN } from "./picture";
import { live, settings } from "./stores";
import { stateOf, update } from "./tabs";

/** Notes to show, by tab, once the view there is on their app. */
const toReveal = new Map<number, Note>();

/** Brings the device view to the front. The address may name an app, and a device by its query. */
export async function showDevice(address: string): Promise<number> {
  const wish = new URLSearchParams(address.split("?")[1]);
  if (packageOf(address)) wish.set("package", decodeURIComponent(packageOf(address)));
  const views = await chrome.runtime.getContexts({ contextTypes: ["TAB"] });
  const open = views.find(({ documentUrl }) => isDeviceView(documentUrl));
  const shown = new URL(open?.documentUrl ?? "about:blank").searchParams;
  const url = [...wish].every(([name, value]) => shown.get(name) === value) && open ? undefined : `device.html?${wish}`;
  const tab = await (open ? chrome.tabs.update(open.tabId, { active: true, url }) : chrome.tabs.create({ url }));
  if (tab?.id === undefined) throw new Error("the browser opened no tab");
  await chrome.windows.update(tab.windowId, { focused: true });
  return tab.id;
}

export async function revealOnDevice(note: Note): Promise<void> {
  const tab = await showDevice(ANDROID);
  toReveal.set(tab, note);
  await reveal(tab);
}

async function reveal(tab: number): Promise<void> {
  const note = toReveal.get(tab);
  if (note?.pick.page.url !== stateOf(tab).tab.url) return;
  toReveal.delete(tab);
  const locators = note.pick.targets?.map(({ locator }) => locator) ?? [];
  await tellTab(tab, "command", { type: "reveal", locators, thread: note.thread }, 0);
}

async function keepPicture(tab: number, { page, region, targets = [] }: Pick, image?: string): Promise<void> {
  const subject = region ?? targets.map(({ node }) => node.box).reduce(union);
  const crop = shared(grown(subject, MARGIN), { x: 0, y: 0, w: page.width, h: page.height });
  const picture = image && crop ? await cut(image, page.width, crop, []) : undefined;
  await (picture ? live.set(`picture:${tab}`, picture) : live.remove(`picture:${tab}`));
}

/** Takes the selection's picture again, unless the app has left the screen that it is on. */
export async function retakeOnDevice(tab: number): Promise<void> {
  const image = await tellTab(tab, "still", undefined, 0);
  const {
    selection,
    tab: { url },
  } = stateOf(tab);
  if (selection && !selection.missing && selection.pick.page.url === url) await keepPicture(tab, selection.pick, image);
}

function tabOf(from: number | undefined): number {
  if (from === undefined) throw fail("not_allowed", "the device view must be in a tab");
  return from;
}

export const deviceHandlers: Handlers<FromDevice, number | undefined> = {
  openDevice: async () => void (await showDevice(ANDROID)),

  enterScreen({ session, page: { url, title }, project }, from) {
    const id = tabOf(from);
    const state = update(id, ({ tab, selection }) => ({
      tab: {
        ...tab,
        url,
        title,
        device: session,
        served: project,
        located: true,
        activeAt: Date.now(),
        // A selection opens its own app to an agent, and no other.
        selectedAt:
          tab.device === session && selection?.pick.page.url === url ? (tab.selectedAt ?? Date.now()) : undefined,
      },
      overlays: { 0: url },
      // The selection outlasts the launcher that shows while the app is installed anew.
      selection: tab.device === session ? selection : undefined,
    }));
    // The view must have its answer first.
    setTimeout(() => reveal(id), 50);
    return {
      frame: 0,
      refFloor: 0,
      settings: settings(),
      scope: project ?? "",
      marks: marksFor(state, undefined),
      edits: state.edits[`${session} ${url}`] ?? [],
      selection: state.selection?.pick.page.url === url ? state.selection : undefined,
      cardFocused: state.cardFocused,
      token: state.token,
    };
  },

  async publishScreen({ selection, edits, picked, image }, from) {
    const id = tabOf(from);
    update(id, ({ tab, edits: all }) => ({
      edits: { ...all, [`${tab.device} ${tab.url}`]: edits },
      selection: selection ?? undefined,
      tab: { ...tab, selectedAt: selection ? (picked ? Date.now() : tab.selectedAt) : undefined },
    }));
    if (picked && selection) await keepPicture(id, selection.pick, image);
    return undefined;
  },
};

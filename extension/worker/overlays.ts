/** Starts the overlay in a tab's frames, and answers it. */
import { routeOf } from "../protocol/address";
import { placed } from "../protocol/box";
import type { FromPage, FromUi, Handlers } from "../protocol/calls";
import type { Command, Settings } from "../protocol/state";
import type { Box } from "../protocol/wire.gen";
import { stopAgents } from "./acting";
import { callFrame, frameIn, framesOf, introduce, placeOf, tellTab } from "./frames";
import { wakeHub } from "./hub";
import { marksFor, refreshTabs } from "./marks";
import { takePicture } from "./picture";
import { pickOf } from "./selection";
import { kept, settings } from "./stores";
import { stateOf, update } from "./tabs";

/** The frame that a message came from. */
export interface Sender {
  tab: number;
  frame: number;
}

/** The selection's box in its own frame, by tab, while a child frame has it. */
const anchors = new Map<number, Box | null>();

/** Starts the overlay in every frame that may be read. restoring waits for a page that is loading. */
export async function startOverlays(tab: number, restoring = false): Promise<void> {
  const frames = await framesOf(tab);
  const [top, ...children] = frames;
  await callFrame(top, "start", { restoring });
  // A frame that is still loading starts when it has loaded.
  await Promise.allSettled([introduce(frames), ...children.map((frame) => callFrame(frame, "start", { restoring }))]);
}

export async function configure(change: Partial<Settings>): Promise<void> {
  await kept.set("settings", { ...kept.get("settings"), ...change });
  refreshTabs();
}

/** Sends a command to the frame with the selection, or to all if it is for the whole tab. */
export async function command(tab: number, given: Command): Promise<void> {
  const everywhere = given.type === "pickKey" || given.type === "freeze";
  await tellTab(tab, "command", given, everywhere ? undefined : stateOf(tab).frame);
}

function tellOthers({ tab, frame }: Sender, given: Command): void {
  for (const other of Object.keys(stateOf(tab).overlays).map(Number)) {
    if (other !== frame) void tellTab(tab, "command", given, other);
  }
}

/** Moves the card to a selection in a child frame, and reports whether it can take input there. */
async function placeCard(tab: number, box: Box | null | undefined): Promise<boolean> {
  if (box !== undefined) anchors.set(tab, box);
  const place = await placeOf(frameIn(await framesOf(tab), stateOf(tab).frame));
  const [own, { selection, frame }] = [anchors.get(tab), stateOf(tab)];
  if (!own || !selection || frame === 0) return false;
  return (await tellTab(tab, "dock", { box: placed(own, place) }, 0)) === true;
}

/** Fetches the keys that a tab kept for its card. */
export async function typed(tab: number, last: boolean): Promise<FromUi["typed"]["result"]> {
  const { keys = [], waiting = false } = (await tellTab(tab, "typed", { last }, stateOf(tab).frame)) ?? {};
  return { keys, waiting, selectedAt: stateOf(tab).tab.selectedAt ?? 0 };
}

export const pageHandlers: Handlers<FromPage, Sender> = {
  wake(_, { tab }) {
    wakeHub();
    return startOverlays(tab);
  },

  async restore(_, { tab, frame }) {
    const frames = await framesOf(tab);
    const { url } = frameIn(frames, frame);
    const framed = frame === 0 ? undefined : url;
    const state = update(tab, ({ overlays, selection, tab: { url: known } }) => ({
      overlays: { ...overlays, [frame]: url },
      // The worker may not have heard yet that a router has changed the page.
      selection: routeOf(known) === frames[0].url ? selection : undefined,
    }));
    const owns = state.selection?.pick.targets?.[0]?.locator.frame === framed;
    if (state.selection && owns) update(tab, () => ({ frame }));
    return {
      frame,
      address: url,
      refFloor: state.nextRef,
      settings: settings(),
      scope: state.tab.served ?? "",
      marks: marksFor({ ...state, tab: { ...state.tab, url: frames[0].url } }, framed),
      edits: state.edits[`${frames[0].url} ${url}`] ?? [],
      selection: owns ? state.selection : undefined,
      cardFocused: state.cardFocused,
      token: state.token,
    };
  },

  publish({ selection, edits, nextRef, picked }, sender) {
    const { tab, frame } = sender;
    const before = stateOf(tab);
    const speaks = before.frame === frame || (picked && selection !== null);
    update(tab, (state) => ({
      nextRef: Math.max(state.nextRef, nextRef),
      edits: { ...state.edits, [`${state.overlays[0]} ${state.overlays[frame]}`]: edits },
      ...(speaks && {
        frame,
        selection: selection ?? undefined,
        tab: { ...state.tab, selectedAt: selection ? (picked ? Date.now() : state.tab.selectedAt) : undefined },
      }),
    }));
    if (!speaks) return;
    if (before.frame !== frame) tellOthers(sender, { type: "deselect" });
    if (frame !== 0 && !selection) void tellTab(tab, "dock", { box: null }, 0);
    if (picked && selection) {
      wakeHub();
      takePicture(tab, () => pickOf(tab));
    }
  },

  anchor: async ({ box }, { tab }) => void (await placeCard(tab, box)),

  async summon(box, { tab, frame }) {
    const usable = frame === 0 || (await placeCard(tab, box));
    if (usable) update(tab, ({ summons = 0 }) => ({ summons: summons + 1 }));
    return usable;
  },

  docked(usable, { tab }) {
    update(tab, () => ({ cardInPanel: !usable }));
    // The browser opens it only just after a click. Otherwise the overlay says how to.
    if (!usable) chrome.sidePanel?.open({ tabId: tab }).catch(() => undefined);
  },

  share: (given, sender) => tellOthers(sender, given),
  stopHere: (stopped, { tab }) => stopAgents(tab, stopped),
  hintSeen: () => configure({ hintSeen: true }),
};

/** Answers the card and the side panel. */
import { addressOf } from "../protocol/address";
import type { FromUi, Handlers } from "../protocol/calls";
import { isAndroid } from "../protocol/device";
import { fail } from "../protocol/failure";
import type { Note, Submission } from "../protocol/wire.gen";
import { stopAgents } from "./acting";
import { retakeOnDevice, revealOnDevice } from "./device";
import { framesOf, tellTab } from "./frames";
import { callHub, pair, wakeHub } from "./hub";
import { loadNotes } from "./notes";
import { discard, post } from "./outbox";
import { command, configure, startOverlays, typed } from "./overlays";
import { openPanel } from "./panel";
import { pictureOf, takePicture } from "./picture";
import { forgetRecording, recordingFor, recordingHandlers } from "./recordings";
import { pickOf } from "./selection";
import { kept, live } from "./stores";
import { enabledTabs, stateOf, update, updateTab } from "./tabs";
import { setSite, showTab } from "./toolbar";

async function submission(tab: number, id: string, thread: string, text: string): Promise<Submission> {
  const pick = await pickOf(tab);
  if (!pick) throw fail("no_selection", "nothing is selected");
  return { id, thread, text, pick, tab: stateOf(tab).tab };
}

/** Whether an agent has edited for a thread since the pick, whose picture then shows the page as it was. */
function isEditedSincePick({ thread, tab }: Submission): boolean {
  const replies = live.all("note").flatMap((note) => (note.thread === thread && note.replies) || []);
  return replies.some(({ status, at }) => status === "done" && at > (tab.selectedAt ?? 0));
}

/** Goes to a note's element: in a tab that shows its page, else in a new one. */
async function reveal({ pick: { page, targets = [] }, thread }: Note): Promise<void> {
  const open = enabledTabs().find(({ tab }) => addressOf(tab.url) === addressOf(page.url));
  const tab = await showTab(page.url, open?.tab.id);
  await startOverlays(tab, !open);
  const frame = (await framesOf(tab)).find(({ id, url }) => (id === 0 ? undefined : url) === targets[0]?.locator.frame);
  await tellTab(
    tab,
    "command",
    { type: "reveal", locators: targets.map(({ locator }) => locator), thread },
    frame?.id ?? 0,
  );
}

/** from is the tab that holds the asking page, if any does. */
export const uiHandlers: Handlers<FromUi, number | undefined> = {
  ...recordingHandlers,
  whichTab(token, from) {
    if (from === undefined || stateOf(from).token !== token)
      throw fail("not_allowed", "this card was not opened by the overlay");
    return from;
  },
  command: ({ tab, command: given }) => command(tab, given),
  async cardState({ tab, height, focused }) {
    if (focused !== undefined) update(tab, () => ({ cardFocused: focused }));
    if (height !== undefined) await tellTab(tab, "dock", { height }, 0);
  },
  focusCard: async (tab) => void (await tellTab(tab, "dock", { focus: true }, 0)),
  typed: ({ tab, last }) => typed(tab, last),
  choose: ({ tab, agent }) => void updateTab(tab, { for: agent }),
  async send({ tab, id, thread, text, pasted, held }) {
    const note = await submission(tab, id, thread, text);
    if (isEditedSincePick(note)) {
      if (isAndroid(note.pick.page.url)) await retakeOnDevice(tab);
      else takePicture(tab, () => pickOf(tab));
    }
    await post({ ...note, pasted, held, picture: await pictureOf(tab), timeline: await recordingFor(tab) });
    await forgetRecording(tab);
    if (!kept.get("settings")?.hintSeen) void configure({ hintSeen: true });
  },
  async markdown({ tab, text }) {
    return (await callHub("note.render", await submission(tab, "", "", text))).text;
  },
  discard,
  reload: (tab) => chrome.tabs.reload(tab, { bypassCache: true }),
  reveal: (note) => (isAndroid(note.pick.page.url) ? revealOnDevice(note) : reveal(note)),
  async clearHistory() {
    await callHub("notes.clear", {});
    await loadNotes();
  },
  configure,
  setSite: ({ origin, enabled }) => setSite(origin, enabled),
  stopAgents: ({ tab, stopped }) => stopAgents(tab, stopped),
  pair,
  openPanel: (tabId) => openPanel({ tabId }),
  hub({ method, params }) {
    // What a page asks by itself must not start a hub that the user stopped.
    if (method === "note.change" || method === "notes.release") wakeHub();
    return callHub(method, params);
  },
};

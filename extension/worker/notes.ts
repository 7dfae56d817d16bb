/** The worker's copy of the notes, and the outbox that holds a note until the hub has stored it. */
import { faultOf } from "../protocol/failure";
import { isOpen, type Mark, routeOf, type TabState } from "../protocol/state";
import type { Note, Pick, Submission } from "../protocol/wire.gen";
import { tellTab } from "./frames";
import { callHub, isReachable, wakeHub } from "./hub";
import { kept, live, settings } from "./stores";
import { enabledTabs } from "./tabs";

/** How many notes are kept here beyond the open ones. The side panel fetches older ones. */
const MAX_FINISHED = 300;
const RETRY_MS = 3000;

/** Takes in a note. Its news may overtake the answer that sent it, so the later copy wins. */
export function remember(note: Note): void {
  if (note.changedAt < (live.get(`note:${note.id}`)?.changedAt ?? 0)) return;
  void live.set(`note:${note.id}`, note);
  const finished = live.all("note").filter(({ state }) => !isOpen(state));
  if (finished.length > MAX_FINISHED) {
    const oldest = finished.reduce((a, b) => (a.sentAt <= b.sentAt ? a : b));
    void live.remove(`note:${oldest.id}`);
    void live.set("older", true);
  }
  refreshTabs();
}

export async function loadNotes(): Promise<void> {
  const before = live.all("note");
  const { notes = [], more = false } = await callHub("notes.list", { offset: 0 });
  // What has not been heard of since the list was asked for is replaced by it.
  const listed = new Set(notes.map(({ id }) => id));
  const stale = before.filter((note) => !listed.has(note.id) && live.get(`note:${note.id}`) === note);
  const newer = notes.filter(({ id, changedAt }) => changedAt >= (live.get(`note:${id}`)?.changedAt ?? 0));
  await Promise.all([
    live.remove(...stale.map(({ id }) => `note:${id}` as const)),
    live.setAll(newer.map((note) => [`note:${note.id}`, note])),
    live.set("older", more),
  ]);
  refreshTabs();
}

export function marksFor({ tab }: TabState, frameUrl: string | undefined): Mark[] {
  const here = ({ page, targets }: Pick): boolean =>
    routeOf(page.url) === routeOf(tab.url) && targets?.[0]?.locator.frame === frameUrl;
  const markOf = (thread: string, { targets = [] }: Pick): Omit<Mark, "state"> => ({
    thread,
    locators: targets.map(({ locator }) => locator),
    edits: targets.flatMap(({ edit }) => edit?.id ?? []),
  });
  const sent = live
    .all("note")
    .filter(({ pick, project, chosen }) => here(pick) && (chosen || !project || !tab.served || project === tab.served))
    .sort((a, b) => a.sentAt - b.sentAt)
    .map(({ thread, pick, state, replies }) => {
      const verdict = replies?.findLast(({ status }) => status === "done")?.outcome?.verdict;
      return { ...markOf(thread, pick), state, verdict };
    });
  const unsent = kept
    .all("outbox")
    .map(({ submission }) => submission)
    .filter(({ id, pick }) => here(pick) && !live.get(`note:${id}`))
    .map(({ thread, pick }): Mark => ({ ...markOf(thread, pick), state: "queued" }));
  return [...sent, ...unsent];
}

let refreshing = false;

/** Brings the badge and every overlay up to date, once for a burst of changes. */
export function refreshTabs(): void {
  if (refreshing) return;
  refreshing = true;
  setTimeout(() => {
    refreshing = false;
    const ids = new Set([
      ...live.all("note").flatMap(({ id, state }) => (isOpen(state) ? [id] : [])),
      ...kept.all("outbox").map(({ submission }) => submission.id),
    ]);
    void chrome.action.setBadgeText({ text: ids.size > 0 ? String(ids.size) : "" });
    for (const state of enabledTabs()) {
      for (const [frame, url] of Object.entries(state.overlays)) {
        const marks = marksFor(state, frame === "0" ? undefined : url);
        void tellTab(
          state.tab.id,
          "refresh",
          { marks, settings: settings(), scope: state.tab.served ?? "" },
          Number(frame),
        );
      }
    }
  });
}

/** Resolves once the note is safe in the outbox. It starts on its way to the hub meanwhile. */
export async function post(submission: Submission): Promise<void> {
  const stored = kept.set(`outbox:${submission.id}`, { submission, at: Date.now() });
  wakeHub();
  flushOutbox();
  refreshTabs();
  await stored;
}

let flushing = Promise.resolve();
let retry: ReturnType<typeof setTimeout> | undefined;

/** Sends the outbox, oldest first. */
export function flushOutbox(): void {
  flushing = flushing.then(async () => {
    clearTimeout(retry);
    for (const outgoing of kept.all("outbox").sort((a, b) => a.at - b.at)) {
      const key = `outbox:${outgoing.submission.id}` as const;
      if (!isReachable()) return;
      if (outgoing.fault && isFinal(outgoing.fault.code)) continue;
      try {
        remember(await callHub("note.send", outgoing.submission));
        await kept.remove(key);
        refreshTabs();
      } catch (error) {
        const fault = faultOf(error);
        // Not awaited: on a full disk this fails too, which must not end the sending for good.
        if (isReachable() && kept.get(key)) void kept.set(key, { ...outgoing, fault });
        if (isFinal(fault.code)) continue;
        retry = setTimeout(flushOutbox, RETRY_MS);
        return;
      }
    }
  });
}

/** Sending the same note again cannot mend these. */
function isFinal(code: string): boolean {
  return code === "bad_input" || code === "too_large";
}

/** Shows notes outside the extension's own pages: as marks in each overlay, and as the badge's count. */
import { routeOf } from "../protocol/address";
import type { Mark, TabState } from "../protocol/state";
import type { Pick, Submission } from "../protocol/wire.gen";
import { tellTab } from "./frames";
import { kept, live, settings } from "./stores";
import { enabledTabs } from "./tabs";

/** The ids of the open notes that the hub has stored. */
export const openNotes = new Set<string>();

function isFrom({ page, targets }: Pick, { tab }: TabState, frameUrl: string | undefined): boolean {
  return routeOf(page.url) === routeOf(tab.url) && targets?.[0]?.locator.frame === frameUrl;
}

/** The mark that a note, sent or not, has in a tab on its page. */
function markOf(id: string, { tab }: TabState): Mark | undefined {
  const [note, outgoing] = [live.get(`note:${id}`), kept.get(`outbox:${id}`)];
  const written = note ?? outgoing?.submission;
  const foreign = note?.project && !note.chosen && tab.served && note.project !== tab.served;
  if (!written || foreign) return undefined;
  const { targets = [] } = written.pick;
  return {
    id,
    at: note?.sentAt ?? outgoing?.at ?? 0,
    thread: written.thread,
    state: note?.state ?? "queued",
    verdict: note?.replies?.findLast(({ status }) => status === "done")?.outcome?.verdict,
    locators: targets.map(({ locator }) => locator),
    edits: targets.flatMap(({ edit }) => edit?.id ?? []),
  };
}

function unsent(): Submission[] {
  return kept.all("outbox").flatMap(({ submission }) => (live.get(`note:${submission.id}`) ? [] : [submission]));
}

export function marksFor(state: TabState, frameUrl: string | undefined): Mark[] {
  return [...live.all("note"), ...unsent()].flatMap(
    ({ id, pick }) => (isFrom(pick, state, frameUrl) && markOf(id, state)) || [],
  );
}

/** What the overlays have not heard yet: the picks of notes by their ids, or everything. */
let news: Map<string, Pick> | "all" | undefined;

function tellOverlays(): void {
  const changed = news;
  news = undefined;
  const count = openNotes.size + unsent().length;
  void chrome.action.setBadgeText({ text: count > 0 ? String(count) : "" });
  for (const state of enabledTabs()) {
    for (const [frame, url] of Object.entries(state.overlays)) {
      const framed = frame === "0" ? undefined : url;
      const only =
        changed instanceof Map
          ? [...changed].flatMap(([id, pick]) => (isFrom(pick, state, framed) ? [id] : []))
          : undefined;
      if (only?.length === 0) continue;
      const marks = only?.flatMap((id) => markOf(id, state) ?? []) ?? marksFor(state, framed);
      const scope = state.tab.served ?? "";
      void tellTab(state.tab.id, "refresh", { marks, only, settings: settings(), scope }, Number(frame));
    }
  }
}

/** Brings the badge and the overlays on a note's page up to date with it, once for a burst of changes. */
export function showNote({ id, pick }: { id: string; pick: Pick }): void {
  if (!news) setTimeout(tellOverlays);
  news ??= new Map();
  if (news !== "all") news.set(id, pick);
}

/** Brings the badge and every overlay up to date with all notes and settings. */
export function refreshTabs(): void {
  if (!news) setTimeout(tellOverlays);
  news = "all";
}

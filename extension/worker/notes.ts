/** The worker's copy of the notes: all the open ones, and the latest of the rest. */
import { isOpen } from "../protocol/state";
import type { Note } from "../protocol/wire.gen";
import { callHub } from "./hub";
import { openNotes, refreshTabs, showNote } from "./marks";
import { live } from "./stores";

/** As many as the hub lists at once. The side panel fetches older ones. */
const MAX_FINISHED = 200;
/** How much of session storage notes may fill, in characters of JSON. That takes about 4 of its 10 MB. */
const MAX_STORED = 800_000;

/** The ids of the finished notes, with the one that changed longest ago first. */
const finished = new Set<string>();
const sizes = new Map<string, number>();
let stored = 0;

function drop(id: string): void {
  stored -= sizes.get(id) ?? 0;
  for (const index of [sizes, finished, openNotes]) index.delete(id);
}

function forget(note: Note | undefined): void {
  if (!note) return;
  drop(note.id);
  void live.remove(`note:${note.id}`);
  showNote(note);
}

/** Takes in a note. Its news may overtake the answer that sent it, so the later copy wins. */
export function remember(note: Note): void {
  const key = `note:${note.id}` as const;
  if (sizes.has(note.id) && note.changedAt <= (live.get(key)?.changedAt ?? 0)) return;
  drop(note.id);
  (isOpen(note.state) ? openNotes : finished).add(note.id);
  const size = JSON.stringify(note).length;
  // Open notes matter more to the next worker.
  const fits = stored + size <= (isOpen(note.state) ? MAX_STORED : MAX_STORED / 2);
  sizes.set(note.id, fits ? size : 0);
  if (fits) stored += size;
  void (fits ? live.set(key, note) : live.hold(key, note));
  showNote(note);
  const [oldest] = finished;
  if (finished.size <= MAX_FINISHED) return;
  forget(live.get(`note:${oldest}`));
  if (!live.get("older")) void live.set("older", true);
}

function rememberAll(notes: Note[]): void {
  for (const note of notes.sort((a, b) => a.changedAt - b.changedAt)) remember(note);
}

/** Takes in the notes that the last worker left in storage. */
export function recallNotes(): void {
  rememberAll(live.all("note"));
}

export async function loadNotes(): Promise<void> {
  const before = live.all("note");
  const open: Note[] = [];
  for (let more = true; more; ) {
    const page = await callHub("notes.list", { open: true, before: open.at(-1)?.requestId });
    open.push(...(page.notes ?? []));
    more = page.more ?? false;
  }
  const { notes: latest = [], more = false } = await callHub("notes.list", {});
  // What has not been heard of since the lists were asked for is replaced by them.
  const listed = new Set([...open, ...latest].map(({ id }) => id));
  for (const note of before) if (!listed.has(note.id) && live.get(`note:${note.id}`) === note) forget(note);
  await live.set("older", more);
  rememberAll([...open, ...latest]);
  refreshTabs();
}

/** Drafts are kept by thread, and nothing else removes one whose element the user never goes back to. */
import type { Copy } from "../protocol/mirror";
import type { Draft, Kept } from "../protocol/state";

const KEPT_MS = 90 * 24 * 3600_000;
/** So many of the latest drafts with words or pictures stay, however old. */
const ALWAYS_KEPT = 50;

/** The keys of the drafts that have been given up, and of their pictures. */
export function abandonedDrafts(kept: Copy<Kept>, now: number): (keyof Kept & string)[] {
  const drafts = Object.entries(kept.values)
    .filter(([key]) => key.startsWith("draft:"))
    .map(([key, draft]) => ({ ...(draft as Draft), thread: key.slice("draft:".length) }))
    .sort((a, b) => b.at - a.at);
  const latest = drafts.filter(({ text, thread }) => text || kept.get(`pasted:${thread}`)).slice(0, ALWAYS_KEPT);
  return drafts
    .filter((draft) => now - draft.at > KEPT_MS && !latest.includes(draft))
    .flatMap(({ thread }) => [`draft:${thread}`, `pasted:${thread}`] as const);
}

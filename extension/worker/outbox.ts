/** Holds a note until the hub has stored it. */
import { faultOf } from "../protocol/failure";
import type { Submission } from "../protocol/wire.gen";
import { callHub, isReachable, wakeHub } from "./hub";
import { showNote } from "./marks";
import { remember } from "./notes";
import { kept } from "./stores";

const RETRY_MS = 3000;
/** A note is mostly stored by then, and marking it sooner would hold up the survey of its page. */
const MARK_MS = 60;

/** Resolves once the note is safe in the outbox. It starts on its way to the hub meanwhile. */
export async function post(submission: Submission): Promise<void> {
  const stored = kept.set(`outbox:${submission.id}`, { submission, at: Date.now() });
  wakeHub();
  flushOutbox();
  setTimeout(showNote, MARK_MS, submission);
  await stored;
}

export async function discard(id: string): Promise<void> {
  const outgoing = kept.get(`outbox:${id}`);
  await kept.remove(`outbox:${id}`);
  if (outgoing) showNote(outgoing.submission);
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

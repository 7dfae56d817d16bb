/** One note with its replies, in a thread or in the inbox. */
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { askWorker } from "../protocol/calls";
import type { Outgoing } from "../protocol/state";
import type { Note, NoteChange, Pick } from "../protocol/wire.gen";
import { TextButton } from "./button";
import { editText, timeText } from "./describe";
import { Markdown } from "./markdown";
import { OutcomeView } from "./outcome";
import { Chooser, present, useRoute } from "./presence";
import { RecordingLink } from "./recording/controls";
import { askHub, attempt, kept, live, words } from "./stores";
import { Trouble } from "./trouble";

/** How long an agent may say nothing before the user is offered another. */
const SILENCE_MS = 15 * 60_000;

/** The notes that the hub has not stored yet. */
export function unsent(): Outgoing[] {
  return kept()
    .all("outbox")
    .filter(({ submission }) => !live().get(`note:${submission.id}`))
    .sort((a, b) => a.at - b.at);
}

function Said({ text, pick, pasted = [] }: { text: string; pick: Pick; pasted?: string[] }): JSX.Element {
  const extras = (pick.targets ?? []).flatMap(({ edit }) => (edit ? [editText(edit)] : []));
  if (pasted.length > 0) extras.push(words().pictures(pasted.length));
  return (
    <div class="said">
      <p dir="auto">{text || words().noText}</p>
      {extras.length > 0 && <small>{[...new Set(extras)].join(" · ")}</small>}
    </div>
  );
}

export function UnsentTurn({ outgoing: { submission, fault } }: { outgoing: Outgoing }): JSX.Element {
  return (
    <div class="turn" data-state="unsent">
      <Said {...submission} />
      <div class="meta">
        <span class="state">{words().unsent}</span>
        <TextButton label={words().discard} onClick={() => attempt(askWorker("discard", submission.id))} />
      </div>
      <Trouble fault={fault} />
    </div>
  );
}

function useSilent({ state, changedAt }: Note): boolean {
  const [, wake] = useState(0);
  const left = changedAt + SILENCE_MS - Date.now();
  useEffect(() => {
    const timer = setTimeout(() => wake(Date.now()), left + 50);
    return () => clearTimeout(timer);
  }, [changedAt]);
  return state === "working" && left <= 0;
}

function Undirected({ note, choose }: { note: Note; choose(agent: string): void }): JSX.Element | null {
  const route = useRoute({ requestId: note.requestId }, note.changedAt);
  if (!route || route.recipients || present().length === 0) return null;
  return (
    <div class="meta chooser">
      <span>
        <Chooser route={route} choose={choose} />
      </span>
    </div>
  );
}

interface Props {
  note: Note;
  /** The one that shows the note's page, which the user may be asked to reload. */
  tab?: number;
}

/** A thread is drawn at every key that is typed, and a turn only when its note has changed. */
export function Turn({ note, tab }: Props): JSX.Element {
  return useMemo(() => <Exchange note={note} tab={tab} />, [note, tab]);
}

function Exchange({ note, tab }: Props): JSX.Element {
  const w = words();
  const { requestId, state, replies = [] } = note;
  const [rewording, setRewording] = useState<string | null>(null);
  const silent = useSilent(note);
  const change = (what: Omit<NoteChange, "requestId">): Promise<boolean> =>
    attempt(askHub("note.change", { requestId, ...what }));
  const save = async (text: string): Promise<void> => {
    if (await change({ action: "reword", text })) setRewording(null);
  };
  const reload = tab === undefined ? undefined : () => attempt(askWorker("reload", tab));
  const queued = state === "queued";
  const lastDone = replies.findLast(({ status }) => status === "done");
  return (
    <div class="turn" data-state={state}>
      {rewording !== null && (
        <textarea
          class="said"
          aria-label={w.edit}
          value={rewording}
          onInput={({ currentTarget }) => setRewording(currentTarget.value)}
        />
      )}
      {rewording === null && note.profile !== "" && <Said {...note} />}
      <div class="meta">
        <span class="state">
          {queued && note.held ? w.held : queued && note.requeued ? w.requeued : w.states[state]}
        </span>
        <time>{timeText(note.sentAt)}</time>
        {note.timeline && <RecordingLink timeline={note.timeline} />}
        {rewording !== null && <TextButton label={w.save} onClick={() => save(rewording)} />}
        {rewording !== null && <TextButton label={w.cancel} onClick={() => setRewording(null)} />}
        {queued && rewording === null && <TextButton label={w.edit} onClick={() => setRewording(note.text)} />}
        {queued && rewording === null && (
          <TextButton label={w.withdraw} onClick={() => change({ action: "withdraw" })} />
        )}
        {silent && <TextButton label={w.sendAgain} onClick={() => change({ action: "sendAgain" })} />}
        {state === "working" && <TextButton label={w.stopWaiting} onClick={() => change({ action: "withdraw" })} />}
      </div>
      {queued && !note.held && <Undirected note={note} choose={(agent) => change({ action: "direct", agent })} />}
      {replies.map((reply) => (
        <div key={reply.id} class={reply.system ? "reply system" : "reply"} data-status={reply.status}>
          <span class="author">{reply.agent}</span>
          <Markdown text={reply.text} />
          {(reply.outcome || (reply === lastDone && state === "done" && note.profile !== "")) && (
            <OutcomeView outcome={reply.outcome} reload={reply === lastDone ? reload : undefined} />
          )}
        </div>
      ))}
    </div>
  );
}

/** Sends all held notes at once; nothing, if there are none. */
export function SendHeld(): JSX.Element | null {
  const held = live()
    .all("note")
    .filter((note) => note.held && note.state === "queued");
  if (held.length === 0) return null;
  return (
    <button type="button" class="solid" onClick={() => attempt(askHub("notes.release", {}))}>
      {words().sendHeld(held.length)}
    </button>
  );
}

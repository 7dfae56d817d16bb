/** The card of a tab's selection: what it is, what can be done to it, and its thread. */
import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect, useRef, useState } from "preact/hooks";
import { commandFor, isPicking } from "../../overlay/keys";
import { askWorker } from "../../protocol/calls";
import { faultOf } from "../../protocol/failure";
import type { Command, Selection, TabState } from "../../protocol/state";
import { TextButton } from "../button";
import { Recipient, useRoute } from "../presence";
import { RecordingStrip } from "../recording/controls";
import { attempt, live, settings, trouble, words } from "../stores";
import { Trouble } from "../trouble";
import { SendHeld, unsent } from "../turn";
import { catchUp, drawnPick } from "./ahead";
import { Composer } from "./composer";
import { Details } from "./details";
import { useDraft } from "./draft";
import { Heading } from "./heading";
import { SourceRow, useSource } from "./source";
import { Thread } from "./thread";
import { Tools } from "./tools";

/** Passes on the keys that are the overlay's, since while the card has the focus the page gets none. */
function useKeys(selection: Selection, run: (command: Command) => void): void {
  /** What the overlay was last told. The key may have gone down in the page, before the focus came here. */
  const held = useRef<boolean | null>(null);
  useLayoutEffect(() => {
    held.current = null;
    const hold = (now: boolean | null): void => {
      if (now === null || now !== held.current) run({ type: "pickKey", held: now });
      held.current = now;
    };
    const onKey = (event: KeyboardEvent): void => {
      const { pickKey } = settings();
      hold((event.key === pickKey || event.key === "Shift") && isPicking(event, pickKey));
      const command = event.type === "keydown" ? commandFor(event, selection) : null;
      // Once there are words in the note, the arrows are for those.
      const writing = event.target instanceof HTMLTextAreaElement && event.target.value !== "";
      if (!command || (writing && command.type === "nudge")) return;
      event.preventDefault();
      run(command);
    };
    const life = new AbortController();
    addEventListener("keydown", onKey, life);
    addEventListener("keyup", onKey, life);
    addEventListener(
      "pointermove",
      (event) => isPicking(event, settings().pickKey) && run({ type: "pickKey", held: true, seeking: true }),
      life,
    );
    addEventListener("blur", () => hold(null), life);
    return () => life.abort();
  }, [selection, run]);
}

function Card({ state: { tab }, selection }: { state: TabState; selection: Selection }): JSX.Element {
  const { thread, pick } = selection;
  const field = useRef<HTMLTextAreaElement>(null);
  const drafting = useDraft(thread);
  const notes = live()
    .all("note")
    .filter((note) => note.thread === thread)
    .sort((a, b) => a.sentAt - b.sentAt);
  const outgoing = unsent().filter(({ submission }) => submission.thread === thread);
  // An agent that has replied may have moved the line.
  const located = useSource(tab, pick, notes.findLast(({ replies }) => replies)?.changedAt);
  // The element's source file can tell which project the page is from.
  const route = useRoute({ tab, thread }, `${notes.at(-1)?.changedAt} ${located?.project}`);
  const run = (command: Command): void => {
    const done = attempt(askWorker("command", { tab: tab.id, command }));
    if (command.type === "step" || command.type === "select") void catchUp(tab.id, done);
  };
  useKeys(selection, run);

  // The overlay can only focus the frame, and means the note field.
  useLayoutEffect(() => {
    const focus = (): void => field.current?.focus({ preventScroll: true });
    if (document.hasFocus()) focus();
    drawnPick.value = tab.selectedAt ?? 0;
    addEventListener("focus", focus);
    return () => removeEventListener("focus", focus);
  }, [tab.selectedAt]);

  const turns = notes.length + outgoing.length;
  const carried = [...notes, ...outgoing.map(({ submission }) => submission)].flatMap(
    (note) => note.pick.targets ?? [],
  );
  const edited = pick.targets?.some(({ edit }) => edit && !carried.some((sent) => sent.edit?.id === edit.id)) ?? false;
  const [first] = pick.targets ?? [];
  return (
    <main class="card">
      <Heading selection={selection} run={run} />
      <SourceRow located={located} pick={pick} />
      <Tools tab={tab.id} selection={selection} text={drafting.draft.text} run={run} />
      {selection.details && first && <Details target={first} run={run} />}
      {turns > 0 && selection.chat && <Thread tab={tab.id} notes={notes} outgoing={outgoing} drafting={drafting} />}
      {turns > 0 && !selection.chat && (
        <p class="aside">
          <TextButton
            label={words().showThread(turns)}
            onClick={() => run({ type: "show", part: "chat", open: true })}
          />
        </p>
      )}
      <RecordingStrip tab={tab.id} />
      <Composer
        tab={tab.id}
        selection={selection}
        drafting={drafting}
        field={field}
        followUp={turns > 0}
        edited={edited}
        run={run}
      />
      <Trouble fault={trouble.value} />
      <footer>
        <Recipient route={route} choose={(agent) => attempt(askWorker("choose", { tab: tab.id, agent }))} />
        <SendHeld />
      </footer>
    </main>
  );
}

/** Stands in for a card that could not be started or drawn. */
export function Broken({ error, close }: { error: unknown; close?(): void }): JSX.Element {
  return (
    <main class="card">
      <Trouble fault={faultOf(error)} />
      <footer>{close && <TextButton label={words().close} onClick={close} />}</footer>
    </main>
  );
}

/** The card of whatever a tab has selected. */
export function TabCard({ tab }: { tab: number }): JSX.Element | null {
  const state = live().get(`tab:${tab}`);
  const pick = state?.tab.selectedAt;
  const [failed, setFailed] = useState<{ error: unknown; pick?: number }>();
  useErrorBoundary((error) => setFailed({ error, pick }));
  if (!state?.selection) return null;
  if (!failed || failed.pick !== pick) return <Card state={state} selection={state.selection} />;
  return (
    <Broken error={failed.error} close={() => attempt(askWorker("command", { tab, command: { type: "deselect" } }))} />
  );
}

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { askWorker } from "../../protocol/calls";
import { isOpen } from "../../protocol/state";
import type { Note, Pick } from "../../protocol/wire.gen";
import { TextButton } from "../button";
import { kindOf } from "../describe";
import { askHub, attempt, live, settings, words } from "../stores";
import { SendHeld, Turn, UnsentTurn, unsent } from "../turn";

/** How long a finished note stays among the active ones, so that its reply is seen. */
const RECENT_MS = 10 * 60_000;

/** How many more notes each click shows. */
const PAGE = 50;

function isActive({ state, changedAt }: Note): boolean {
  return isOpen(state) || (state !== "cancelled" && Date.now() - changedAt < RECENT_MS);
}

function Subject({ pick: { page, targets = [] } }: { pick: Pick }): JSX.Element {
  const [first] = targets;
  const address = URL.parse(page.url);
  return (
    <>
      <strong>
        {targets.length > 1 ? words().elements(targets.length) : first ? kindOf(first.node) : words().loose}
      </strong>
      <span>{first?.node.text}</span>
      <small>{address && address.host + address.pathname.replace(/^\/\/|\/$/g, "")}</small>
    </>
  );
}

/** It reads a signal, so it is drawn again only when that or its note changes. */
function Entry({ note }: { note: Note }): JSX.Element {
  return (
    <article>
      <button
        type="button"
        class="subject"
        title={words().goTo}
        disabled={note.profile === ""}
        onClick={() => attempt(askWorker("reveal", note))}
      >
        <Subject pick={note.pick} />
      </button>
      <Turn note={note} />
    </article>
  );
}

export function Inbox(): JSX.Element {
  const w = words();
  const [all, setAll] = useState(false);
  const [older, setOlder] = useState<{ notes: Note[]; more: boolean }>({ notes: [], more: true });
  const [shown, setShown] = useState(PAGE);
  const hasOlder = live().get("older") === true;
  const recent = live().all("note");
  const fetched = hasOlder ? older.notes.filter(({ id }) => !live().get(`note:${id}`)) : [];
  const notes = [...recent, ...fetched].filter((note) => all || isActive(note)).sort((a, b) => b.sentAt - a.sentAt);
  const fetchOlder = async (): Promise<void> => {
    // The first pages are those that the worker has, so this goes on until something is new.
    let { notes: soFar, more } = older;
    for (let found = false; more && !found; ) {
      const { notes: page = [], more: left = false } = await askHub("notes.list", { before: soFar.at(-1)?.requestId });
      [soFar, more] = [[...soFar, ...page], left];
      found = page.some(({ id }) => !live().get(`note:${id}`));
    }
    setOlder({ notes: soFar, more });
    setShown(shown + PAGE);
  };
  return (
    <section class="inbox" aria-label={w.inbox}>
      <div class="bar">
        <div class="switch">
          {[false, true].map((value) => (
            <button key={value} type="button" aria-pressed={all === value} onClick={() => setAll(value)}>
              {value ? w.all : w.active}
            </button>
          ))}
        </div>
        <SendHeld />
      </div>
      {unsent()
        .toReversed()
        .map((outgoing) => (
          <article key={outgoing.submission.id}>
            <div class="subject">
              <Subject pick={outgoing.submission.pick} />
            </div>
            <UnsentTurn outgoing={outgoing} />
          </article>
        ))}
      {notes.slice(0, shown).map((note) => (
        <Entry key={note.id} note={note} />
      ))}
      {notes.length + unsent().length === 0 && <p class="empty">{w.empty(settings().pickKey)}</p>}
      {notes.length > shown && <TextButton label={w.older} onClick={() => setShown(shown + PAGE)} />}
      {notes.length <= shown && hasOlder && older.more && all && (
        <TextButton label={w.older} onClick={() => attempt(fetchOlder())} />
      )}
    </section>
  );
}

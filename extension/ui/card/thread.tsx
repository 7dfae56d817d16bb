import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Outgoing } from "../../protocol/state";
import type { Note } from "../../protocol/wire.gen";
import { words } from "../stores";
import { Turn, UnsentTurn } from "../turn";
import type { Drafting } from "./draft";

interface Props {
  tab: number;
  notes: Note[];
  outgoing: Outgoing[];
  drafting: Drafting;
}

/** Stays at its end as replies come, unless the user has scrolled back. */
export function Thread({ tab, notes, outgoing, drafting }: Props): JSX.Element {
  const log = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    log.current?.scrollTo({ top: drafting.now().threadScroll ?? log.current.scrollHeight });
  });
  const scrolled = ({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: { currentTarget: Element }): void => {
    const threadScroll = scrollHeight - clientHeight - scrollTop < 4 ? undefined : scrollTop;
    if (threadScroll !== drafting.now().threadScroll) drafting.change({ threadScroll });
  };
  return (
    <div ref={log} class="thread" role="log" aria-label={words().thread} onScroll={scrolled}>
      {notes.map((note) => (
        <Turn key={note.id} note={note} tab={tab} />
      ))}
      {outgoing.map((one) => (
        <UnsentTurn key={one.submission.id} outgoing={one} />
      ))}
    </div>
  );
}

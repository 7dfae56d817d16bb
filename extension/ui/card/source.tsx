/** The line on which the selected element is written, as a link into the user's editor. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { EDITORS, editorLink } from "../../protocol/editors";
import { faultOf } from "../../protocol/failure";
import type { Located, Pick, Source, Tab } from "../../protocol/wire.gen";
import { askHub, link, settings, trouble, words } from "../stores";
import "./source.css";

/**
 * Looks the selection up as soon as it is made, and again when version changes. The hub keeps what it
 * finds, so that sending waits for nothing. The result is null until the hub has answered.
 */
export function useSource(tab: Tab, { targets = [] }: Pick, version?: number): Located | null {
  const nodes = targets.map(({ node }) => node);
  const subject = JSON.stringify([tab.id, nodes.map(({ ref }) => ref)]);
  const [answer, setAnswer] = useState<{ subject: string; located: Located }>();
  useEffect(() => {
    let current = true;
    askHub("source.find", { tab, nodes }).then(
      (located) => current && setAnswer({ subject, located }),
      (error: unknown) => {
        if (!current) return;
        // While the link is down, its own state says why.
        setAnswer(link().up ? { subject, located: {} } : undefined);
        if (link().up && faultOf(error).code === "internal") trouble.value = faultOf(error);
      },
    );
    return () => {
      current = false;
    };
  }, [subject, link().up, tab.selectedAt, tab.served, tab.for, version]);
  return answer?.subject === subject ? answer.located : null;
}

/** The row is there before the answer is, so that nothing moves under the pointer. */
export function SourceRow({ located, pick }: { located: Located | null; pick: Pick }): JSX.Element {
  const w = words();
  return (
    <p class="source" data-ref={located && pick.targets?.[0]?.node.ref}>
      {located?.source && located.project ? (
        <Line source={located.source} project={located.project} />
      ) : (
        located && w.noSource
      )}
    </p>
  );
}

function Line({ source, project }: { source: Source; project: string }): JSX.Element {
  const w = words();
  const { at, certainty, via, item = 0, items = 0 } = source;
  const { editor } = settings();
  const name = at.file.lastIndexOf("/") + 1;
  const remarks = [via && `<${via}>`, items > 1 && w.item(item, items), w.certainties[certainty]];
  return (
    <>
      <a
        href={editorLink(editor, project, at)}
        target="_blank"
        rel="noopener"
        title={w.openIn(at.file, EDITORS[editor])}
      >
        <span>{at.file.slice(0, name)}</span>
        {at.file.slice(name)}
        {at.line && `:${at.line}`}
      </a>
      <span>{remarks.filter(Boolean).join(" · ")}</span>
    </>
  );
}

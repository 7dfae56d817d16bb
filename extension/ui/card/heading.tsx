import type { JSX } from "preact";
import { type Command, MAX_TARGETS, type Selection } from "../../protocol/state";
import { IconButton } from "../button";
import { editText, kindOf, sizeOf } from "../describe";
import { words } from "../stores";

const CRUMBS = 3;

export function Heading({ selection, run }: { selection: Selection; run(command: Command): void }): JSX.Element | null {
  const w = words();
  const { targets = [], region } = selection.pick;
  const [first] = targets;
  if (!first) return null;
  const { node, edit, ancestors = [] } = first;
  const name = targets.length > 1 ? w.elements(targets.length) : region ? `${w.region} ${kindOf(node)}` : kindOf(node);
  const full = targets.length === MAX_TARGETS ? w.mostElements : "";
  const size = targets.length > 1 ? full : sizeOf(region ? { ...node, box: region } : node);
  return (
    <header>
      <nav aria-label={w.ancestors}>
        {ancestors
          .slice(0, CRUMBS)
          .toReversed()
          .map((ancestor) => (
            <button key={ancestor.ref} type="button" onClick={() => run({ type: "select", ref: ancestor.ref })}>
              <span>{kindOf(ancestor)}</span>
            </button>
          ))}
      </nav>
      <IconButton icon="close" label={w.close} onClick={() => run({ type: "deselect" })} />
      <h1 aria-live="polite">
        <span class="name">{name}</span> <span class="size">{selection.missing ? w.missing : size}</span>{" "}
        {edit && <span class="chip">{editText(edit)}</span>}
      </h1>
    </header>
  );
}

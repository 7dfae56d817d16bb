import type { JSX } from "preact";
import type { Command } from "../../protocol/state";
import type { Target } from "../../protocol/wire.gen";
import { TextButton } from "../button";
import { editText, kindOf, sizeOf } from "../describe";
import { words } from "../stores";

export function Details({ target, run }: { target: Target; run(command: Command): void }): JSX.Element {
  const w = words();
  const { node, edit, children = [], ancestors: [parent] = [] } = target;
  const lines = (values: object | undefined): JSX.Element[] =>
    Object.entries(values ?? {}).map(([name, value]) => (
      <div key={name}>
        <i>{name.toLowerCase()}</i> {value}
      </div>
    ));
  return (
    <dl class="details">
      <dt>{w.box}</dt>
      <dd>
        {sizeOf(node)} @ {Math.round(node.box.x)}, {Math.round(node.box.y)}
        {lines(node.props)}
      </dd>
      <dt>{w.anchors}</dt>
      <dd>{lines(node.anchors)}</dd>
      <dt>{w.parent}</dt>
      <dd>{parent ? [kindOf(parent), parent.layout].filter(Boolean).join(", ") : w.none}</dd>
      <dt>{w.edits}</dt>
      <dd>{edit ? editText(edit) : w.none}</dd>
      <dt>{w.children}</dt>
      <dd>
        {children.map((child) => (
          <TextButton key={child.ref} label={kindOf(child)} onClick={() => run({ type: "select", ref: child.ref })} />
        ))}
        {children.length === 0 ? w.none : node.more && w.more(node.more)}
      </dd>
    </dl>
  );
}

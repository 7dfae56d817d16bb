import type { JSX } from "preact";
import { isStill } from "../protocol/box";
import type { Effect, Measured, Outcome } from "../protocol/wire.gen";
import { TextButton } from "./button";
import { figures, kindOf } from "./describe";
import { words } from "./stores";

const FAULTS = ["overflows", "overlaps", "wraps"];
const RELOADABLE = ["hotReload", "unsavedInput", "openDialog"];

function measuredText({ asked, got, gone, hidden, basis, changes = [] }: Measured): string {
  const w = words();
  if (gone || hidden) return gone ? w.gone : w.hidden;
  if (asked?.hidden) return w.stillShows;
  if (asked) {
    const both = `${w.asked} ${figures(asked.delta)} · ${w.measured} ${figures(got, asked.delta)}`;
    return basis ? `${both} · ${w.bases[basis]}` : both;
  }
  const names = changes.map(({ name }) => (name === "inside" ? w.inside : name));
  return [...(isStill(got) ? [] : [figures(got)]), ...names].join(" · ");
}

function effectText({ kind, node, delta, others, with: other }: Effect): string {
  const w = words();
  return [kindOf(node), others && w.more(others), w.effects[kind], other ? kindOf(other) : figures(delta)]
    .filter(Boolean)
    .join(" ");
}

/** With no outcome yet, the edit is being measured. */
export function OutcomeView({ outcome, reload }: { outcome?: Outcome; reload?: () => void }): JSX.Element {
  const w = words();
  if (!outcome) return <div class="outcome">{w.measuring}</div>;
  const { verdict, reason, targets = [], effects = [] } = outcome;
  return (
    <div class="outcome" data-verdict={verdict}>
      <strong>{w.verdicts[verdict]}</strong> {targets.map(measuredText).filter(Boolean).join("; ")}
      {reason && ` ${w.reasons[reason]} `}
      {reload && reason && RELOADABLE.includes(reason) && <TextButton label={w.reload} onClick={reload} />}
      {effects.length > 0 && (
        <details open={effects.some(({ kind }) => FAULTS.includes(kind))}>
          <summary>{w.sideEffects(effects.length)}</summary>
          {effects.map((effect) => (
            <div key={effect.kind + effect.node.ref}>{effectText(effect)}</div>
          ))}
        </details>
      )}
    </div>
  );
}

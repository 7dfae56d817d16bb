import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { askWorker } from "../../protocol/calls";
import type { Command, Selection } from "../../protocol/state";
import { IconButton } from "../button";
import { RecordButton } from "../recording/controls";
import { attempt, words } from "../stores";

/** The clipboard API is closed to a frame in a page on plain HTTP, and this is not. */
function copy(text: string): void {
  const write = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", write, { once: true });
  document.execCommand("copy");
}

interface Props {
  tab: number;
  selection: Selection;
  text: string;
  run(command: Command): void;
}

export function Tools({ tab, selection, text, run }: Props): JSX.Element {
  const w = words();
  const { pick, mode, frozen, details, missing } = selection;
  const targets = pick.targets ?? [];
  const fixed = missing || pick.region !== undefined;
  const hidden = targets.every(({ edit }) => edit?.hidden);
  const [copied, setCopied] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setCopied(""), 1500);
    return () => clearTimeout(timer);
  }, [copied]);
  const copier = (icon: "anchor" | "copy", label: string, get: () => Promise<string>): JSX.Element => (
    <IconButton
      icon={copied === icon ? "done" : icon}
      label={label}
      onClick={async () => (await attempt(get().then(copy))) && setCopied(icon)}
    />
  );
  return (
    <>
      <div class="tools" role="toolbar" aria-label={w.tools}>
        <IconButton
          icon="move"
          label={w.move}
          pressed={mode === "move"}
          disabled={fixed}
          onClick={() => run({ type: "mode", mode: "move" })}
        />
        <IconButton
          icon="resize"
          label={w.resize}
          pressed={mode === "resize"}
          disabled={fixed}
          onClick={() => run({ type: "mode", mode: "resize" })}
        />
        <IconButton
          icon={hidden ? "show" : "hide"}
          label={hidden ? w.show : w.hide}
          disabled={fixed}
          onClick={() => run({ type: "hide" })}
        />
        <IconButton icon="undo" label={w.undo} disabled={!selection.canUndo} onClick={() => run({ type: "undo" })} />
        <IconButton
          icon="reset"
          label={w.reset}
          disabled={!selection.canReset}
          onClick={() => run({ type: "reset" })}
        />
        <IconButton
          icon="freeze"
          label={w.freeze}
          pressed={frozen}
          onClick={() => run({ type: "freeze", frozen: !frozen })}
        />
        <RecordButton tab={tab} />
        <span class="spacer" aria-live="polite">
          <span class="unseen">{copied && w.copied}</span>
        </span>
        {copier("anchor", w.copyAnchor, async () => targets.map(({ node }) => node.anchors.path).join("\n"))}
        {copier("copy", w.copyMarkdown, () => askWorker("markdown", { tab, text }))}
        <IconButton
          icon="details"
          label={w.details}
          pressed={details}
          onClick={() => run({ type: "show", part: "details", open: !details })}
        />
        <IconButton icon="inbox" label={w.inbox} onClick={() => attempt(askWorker("openPanel", tab))} />
      </div>
      {mode && <p class="aside">{w.nudging}</p>}
    </>
  );
}

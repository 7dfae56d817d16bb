import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isComposing } from "../../overlay/keys";
import { askWorker } from "../../protocol/calls";
import { newId } from "../../protocol/ids";
import { dataUrlOf } from "../../protocol/pictures";
import type { Command, Selection } from "../../protocol/state";
import { IconButton } from "../button";
import { attempt, words } from "../stores";
import type { Drafting } from "./draft";

// The hub's limits, checked here too so that nothing is lost to a refusal.
const MAX_TEXT = 10_000;
const MAX_PICTURES = 4;
const MAX_PICTURE_MB = 8;

interface Props {
  tab: number;
  selection: Selection;
  drafting: Drafting;
  field: RefObject<HTMLTextAreaElement>;
  followUp: boolean;
  /** The selection has an edit that no note has carried, which may be sent with no words. */
  edited: boolean;
  run(command: Command): void;
}

export function Composer({ tab, selection, drafting, field, followUp, edited, run }: Props): JSX.Element {
  const w = words();
  const { draft, pasted, change, setPasted } = drafting;
  const { thread } = selection;
  const [refusal, setRefusal] = useState("");
  /** The threads whose notes are on their way. A note may wait for its picture while the next is written. */
  const sending = useRef(new Set<string>()).current;

  useLayoutEffect(() => {
    field.current?.setSelectionRange(draft.caret, draft.caret);
    field.current?.scrollTo({ top: draft.scroll });
    setRefusal("");
  }, [thread]);

  const send = async (held: boolean): Promise<void> => {
    const { id, text } = drafting.now();
    const { length } = [...text];
    setRefusal(length > MAX_TEXT ? w.tooLong(length, MAX_TEXT) : "");
    if (length > MAX_TEXT || sending.has(thread)) return;
    sending.add(thread);
    const sent = await attempt(askWorker("send", { tab, id, thread, text, pasted, held }));
    sending.delete(thread);
    if (!sent) return;
    // Whatever was typed meanwhile starts the next note.
    const typed = drafting.now().text;
    change({ id: newId(), text: typed.startsWith(text) ? typed.slice(text.length) : typed, threadScroll: undefined });
    setPasted([]);
    field.current?.focus();
    if (!selection.chat) run({ type: "show", part: "chat", open: true });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    const { key, code, shiftKey, altKey } = event;
    const { text } = drafting.now();
    const control = event.ctrlKey || event.metaKey;
    const empty = text === "" && pasted.length === 0;
    if (key === "Enter" && (altKey || control || (!empty && !shiftKey))) {
      if (text.trim() || pasted.length > 0 || edited) void send(altKey);
    } else if (empty && key === "Enter") {
      run({ type: "step", step: shiftKey ? "parent" : "child" });
    } else if (empty && key === "Tab" && !control && !altKey) {
      run({ type: "step", step: shiftKey ? "previous" : "next" });
    } else if (empty && code === "KeyZ" && control && !shiftKey && selection.canUndo) {
      run({ type: "undo" });
    } else if (empty && code === "ArrowDown" && !selection.mode) {
      document.querySelector<HTMLElement>(".tools button:enabled")?.focus();
    } else {
      return;
    }
    event.preventDefault();
  };

  const addPictures = async (event: Event, files: FileList | undefined): Promise<void> => {
    const pictures = [...(files ?? [])];
    if (pictures.length === 0) return;
    event.preventDefault();
    const fit = pictures.every(
      ({ type, size }) => /^image\/(png|jpeg|gif|webp)$/.test(type) && size <= MAX_PICTURE_MB << 20,
    );
    const usable = fit && pasted.length + pictures.length <= MAX_PICTURES;
    setRefusal(usable ? "" : w.badPicture(MAX_PICTURES, MAX_PICTURE_MB));
    if (usable) setPasted([...pasted, ...(await Promise.all(pictures.map(dataUrlOf)))]);
  };

  const note = ({ currentTarget }: { currentTarget: HTMLTextAreaElement }): void => {
    const { value: text, selectionStart: caret, scrollTop: scroll } = currentTarget;
    const known = drafting.now();
    if (text !== known.text || caret !== known.caret || scroll !== known.scroll) change({ text, caret, scroll });
  };
  const ready = draft.text.trim() !== "" || pasted.length > 0 || edited;
  return (
    <>
      <div class="composer">
        {pasted.length > 0 && (
          <div class="pictures">
            {pasted.map((picture, at) => (
              <span key={picture}>
                <img src={picture} alt={w.pasted} />
                <IconButton icon="close" label={w.removePicture} onClick={() => setPasted(pasted.toSpliced(at, 1))} />
              </span>
            ))}
          </div>
        )}
        <textarea
          ref={field}
          dir="auto"
          aria-label={w.note}
          aria-description={w.noteHelp}
          placeholder={followUp ? w.followUp : w.placeholder}
          value={draft.text}
          onInput={note}
          onScroll={note}
          onKeyUp={note}
          onClick={note}
          onKeyDown={onKeyDown}
          onPaste={(event) => addPictures(event, event.clipboardData?.files)}
          onDrop={(event) => addPictures(event, event.dataTransfer?.files)}
        />
        <IconButton icon="hold" label={w.hold} disabled={!ready} onClick={() => send(true)} />
        <IconButton icon="send" label={w.send} disabled={!ready} onClick={() => send(false)} primary />
      </div>
      {refusal && (
        <p class="trouble" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}

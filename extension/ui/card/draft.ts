import { useRef, useState } from "preact/hooks";
import { newId } from "../../protocol/ids";
import type { Draft } from "../../protocol/state";
import { kept } from "../stores";

export interface Drafting {
  draft: Draft;
  pasted: string[];
  /** The draft as it is now, which a render may not have caught up with. */
  now(): Draft;
  change(change: Partial<Draft>): void;
  setPasted(pictures: string[]): void;
}

/** A thread's draft. Every change is stored at once, since a page can reload under it at any time. */
export function useDraft(thread: string): Drafting {
  const [, render] = useState({});
  const held = useRef<{ thread: string; draft: Draft; pasted: string[] } | null>(null);
  if (held.current?.thread !== thread) {
    const draft = kept().get(`draft:${thread}`) ?? { id: newId(), text: "", caret: 0, scroll: 0, at: 0 };
    held.current = { thread, draft, pasted: kept().get(`pasted:${thread}`) ?? [] };
  }
  const state = held.current;
  const store = (change: Partial<Draft>): void => {
    state.draft = { ...state.draft, ...change, at: Date.now() };
    const key = `draft:${thread}` as const;
    const worthKeeping = state.draft.text || state.pasted.length > 0 || state.draft.threadScroll !== undefined;
    void (worthKeeping ? kept().set(key, state.draft) : kept().remove(key));
  };
  return {
    draft: state.draft,
    pasted: state.pasted,
    now: () => state.draft,
    change(change) {
      // Other words are another note, even if another tab or an earlier load has sent this draft.
      const reworded = change.text !== undefined && change.text !== state.draft.text;
      store({ ...(reworded && { id: newId() }), ...change });
      if (change.text !== undefined) render({});
    },
    setPasted(pictures) {
      state.pasted = pictures;
      store({});
      void (pictures.length > 0 ? kept().set(`pasted:${thread}`, pictures) : kept().remove(`pasted:${thread}`));
      render({});
    },
  };
}

/** Typed calls between the worker, the scripts in a page and the extension's own pages. */
import type { Acting } from "./acting";
import type { FromDevice } from "./device";
import { type Answer, fail, resultOf } from "./failure";
import type { RecordingCalls } from "./recording";
import type { Command, Mark, SavedEdit, Selection, Settings } from "./state";
import type { Box, HubMethods, Note, Place, ProbeMethods } from "./wire.gen";

type Call<P = void, R = void> = { params: P; result: R };
type Table<T> = Record<keyof T, Call<unknown, unknown>>;

/** An answer for every method of a table. */
export type Handlers<T extends Table<T>, From = void> = {
  [M in keyof T]: (params: T[M]["params"], from: From) => T[M]["result"] | Promise<T[M]["result"]>;
};

/** Runs the handler that a message names. The table's types hold for callers, not across the wire. */
export function dispatch<T extends Table<T>, From>(
  handlers: Handlers<T, From>,
  { method, params }: Message,
  from: From,
): unknown {
  if (!Object.hasOwn(handlers, method)) throw fail("bad_input", `there is no method ${JSON.stringify(method)}`);
  return handlers[method as keyof T](params, from);
}

export interface Message {
  method: string;
  params?: unknown;
}

/** What a frame's overlay starts from. */
export interface Restored {
  frame: number;
  refFloor: number;
  settings: Settings;
  /** Sets this page's threads apart from those of another project on the same address. */
  scope: string;
  marks: Mark[];
  edits: SavedEdit[];
  selection?: Selection;
  cardFocused: boolean;
  /** Lets the card that the overlay opens, and no copy that the page makes, show this tab. */
  token: string;
}

/** What scripts in a page ask of the worker. */
export interface FromPage {
  wake: Call;
  restore: Call<void, Restored>;
  /** The selection's boxes are in the frame's own coordinates. */
  publish: Call<{ selection: Selection | null; edits: SavedEdit[]; nextRef: number; picked: boolean }>;
  /** Moves the card to a selection in a child frame; with no box, to where that selection now is. */
  anchor: Call<{ box?: Box | null; focus?: boolean }>;
  docked: Call<boolean>;
  /** Passes a command to the tab's other frames. */
  share: Call<Command>;
  hintSeen: Call;
  /** Stops agents from acting in this tab, or lets them again. */
  stopHere: Call<boolean>;
}

/** What the card and the side panel ask of the worker. */
export interface FromUi extends RecordingCalls {
  whichTab: Call<string, number>;
  command: Call<{ tab: number; command: Command }>;
  /** For a new height, answers whether the page has given the card the focus. */
  cardState: Call<{ tab: number; height?: number; focused?: boolean }, boolean>;
  /** The keys that were typed for a tab's card while it was loading. */
  typed: Call<number, string[]>;
  choose: Call<{ tab: number; agent: string }>;
  send: Call<{ tab: number; id: string; thread: string; text: string; pasted: string[]; held: boolean }>;
  discard: Call<string>;
  reload: Call<number>;
  reveal: Call<Note>;
  markdown: Call<{ tab: number; text: string }, string>;
  clearHistory: Call;
  configure: Call<Partial<Settings>>;
  setSite: Call<{ origin: string; enabled: boolean }>;
  stopAgents: Call<{ tab: number; stopped: boolean }>;
  /** Takes a pairing code; null forgets the pairing. */
  pair: Call<string | null>;
  openPanel: Call<number>;
  hub: Call<{ method: keyof HubMethods; params: HubMethods[keyof HubMethods]["params"] }, unknown>;
}

/** What the worker asks of one frame. */
export interface ToPage {
  ask: Call<
    { method: keyof ProbeMethods; params: unknown; frame: number; place: Place; refFloor: number },
    { result: unknown; nextRef: number }
  >;
  /** Has a child frame tell its parent which of its elements it is. */
  announce: Call<number>;
  start: Call<{ restoring: boolean }>;
  command: Call<Command>;
  refresh: Call<Pick<Restored, "marks" | "settings" | "scope">>;
  /** Answers whether the page has given the card the focus. */
  dock: Call<{ box?: Box | null; height?: number; focus?: boolean }, boolean>;
  typed: Call<void, string[]>;
  /** Hides the overlay for a picture, and answers with what the card covers. */
  veil: Call<boolean, Box | null>;
  acting: Call<Acting>;
  stop: Call;
}

type ToWorker = FromPage & FromUi & FromDevice;

export async function askWorker<M extends keyof ToWorker>(
  method: M,
  params: ToWorker[M]["params"],
): Promise<ToWorker[M]["result"]> {
  return resultOf(await chrome.runtime.sendMessage<Message, Answer<ToWorker[M]["result"]>>({ method, params }));
}

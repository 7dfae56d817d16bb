/** Typed calls between the worker, the scripts in a page and the extension's own pages. */
import type { Acting } from "./acting";
import type { FromDevice } from "./device";
import { type Answer, fail, resultOf } from "./failure";
import type { RecordingCalls } from "./recording";
import type { Command, Key, Mark, SavedEdit, Selection, Settings } from "./state";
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
  address?: string;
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

export interface Typed {
  keys: Key[];
  /** Keys were still being kept, since the card had not come for the focus. */
  waiting: boolean;
}

/** What scripts in a page ask of the worker. */
export interface FromPage {
  wake: Call;
  restore: Call<void, Restored>;
  /** The selection's boxes are in the frame's own coordinates. */
  publish: Call<{ selection: Selection | null; edits: SavedEdit[]; nextRef: number; picked: boolean }>;
  /** Moves the card to a selection in a child frame; with no box, to where that selection now is. */
  anchor: Call<{ box?: Box | null }>;
  /** Asks the card to take the focus. Answers whether the page has a card that can. */
  summon: Call<Box | null, boolean>;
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
  /** Has the page give the card the focus, in a browser that does not let a frame take it. */
  focusCard: Call<number>;
  cardState: Call<{ tab: number; height?: number; focused?: boolean }>;
  /** Fetches the keys that a tab kept for its card, and the time of the pick that they are for. */
  typed: Call<{ tab: number; last: boolean }, Typed & { selectedAt: number }>;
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
    { method: keyof ProbeMethods; params: unknown; frame: number; address?: string; place: Place; refFloor: number },
    { result: unknown; nextRef: number }
  >;
  /** Has a child frame tell its parent which of its elements it is. */
  announce: Call<number>;
  /** Whether a child frame's announcement has arrived. */
  heard: Call<number, boolean>;
  start: Call<{ restoring: boolean }>;
  command: Call<Command>;
  /** With only, the marks are those of the notes that it names, and all others stay as they are. */
  refresh: Call<Pick<Restored, "marks" | "settings" | "scope"> & { only?: string[] }>;
  /** Answers whether the card can take input. */
  dock: Call<{ box?: Box | null; height?: number; focus?: boolean }, boolean>;
  /** Hands over the keys that were kept; for the last time, once the card has taken the focus. */
  typed: Call<{ last: boolean }, Typed>;
  /** Hides the overlay for a picture, and answers with what the card covers. */
  veil: Call<boolean, Box | null>;
  acting: Call<Acting>;
  stop: Call;
}

/** What the worker asks of the device view. still answers with the whole screen, as it was last captured. */
export type ToView = Pick<ToPage, "command" | "refresh" | "dock" | "typed"> & { still: Call<void, string | undefined> };

export type ToTab = ToPage & ToView;

type ToWorker = FromPage & FromUi & FromDevice;

export async function askWorker<M extends keyof ToWorker>(
  method: M,
  params: ToWorker[M]["params"],
): Promise<ToWorker[M]["result"]> {
  return resultOf(await chrome.runtime.sendMessage<Message, Answer<ToWorker[M]["result"]>>({ method, params }));
}

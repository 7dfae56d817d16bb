/** What the extension remembers, and the commands that change it. */

import type { Actor } from "./acting";
import type { Editor } from "./editors";
import type { Fault } from "./failure";
import type { LiveRecordings } from "./recording";
import type { Box, Delta, Locator, Note, Pick, Roster, State, Submission, Tab, Verdict } from "./wire.gen";

export type PickKey = "Alt" | "Control" | "Meta";

export interface Settings {
  language: "en" | "ru";
  theme: "auto" | "light" | "dark";
  pickKey: PickKey;
  editor: Editor;
  hintSeen: boolean;
}

/** A key that was pressed for a note before the note field could take it. */
export type Key = Record<"shiftKey" | "altKey" | "ctrlKey" | "metaKey", boolean> & { key: string };

export type Mode = "move" | "resize";
export type Step = "child" | "parent" | "next" | "previous";

/** What a key or a button in the card asks of the overlay. */
export type Command =
  /**
   * held is null once the card has lost the keyboard, and cannot tell. seeking is set once the pointer
   * moves with the key down, and has the card get out of its way.
   */
  | { type: "pickKey"; held: boolean | null; seeking?: boolean }
  | { type: "step"; step: Step }
  | { type: "select"; ref: string }
  | { type: "reveal"; locators: Locator[]; thread: string }
  | { type: "mode"; mode: Mode }
  | { type: "nudge"; dx: number; dy: number }
  | { type: "show"; part: "chat" | "details"; open: boolean }
  | { type: "freeze"; frozen: boolean }
  /** at is when the key was pressed. From the card it may arrive after a later click in the page. */
  | { type: "escape"; at: number }
  /** Ends a gesture of the pointer with no effect, if one is under way. */
  | { type: "cancel" }
  | { type: "hide" | "reset" | "undo" | "deselect" };

/** The hub's limit on the elements in a note. */
export const MAX_TARGETS = 50;

/** The selection as the card shows it. */
export interface Selection {
  pick: Pick;
  thread: string;
  mode?: Mode;
  chat: boolean;
  details: boolean;
  frozen: boolean;
  canUndo: boolean;
  /** Something is previewed or drawn for the selection that Reset would take away. */
  canReset: boolean;
  /** The selected element is not in the page now, and the pick is as it was last measured. */
  missing: boolean;
}

/** A live edit. Its delta is in its own frame's pixels, from rest, the box that the page gives it. */
export interface SavedEdit {
  id: string;
  locator: Locator;
  rest: Box;
  delta: Delta;
  hidden: boolean;
  nudged: boolean;
  /** The id of the edit that this one changed further. */
  continues?: string;
}

/** What the overlay needs to know of a note. */
export interface Mark {
  id: string;
  /** When it was sent. */
  at: number;
  thread: string;
  state: State;
  verdict?: Verdict;
  locators: Locator[];
  edits: string[];
}

export interface TabState {
  tab: Tab;
  nextRef: number;
  token: string;
  /** By the addresses of the top page and of the frame, with a space between. */
  edits: Record<string, SavedEdit[]>;
  selection?: Selection;
  /** The frame that holds the selection. */
  frame: number;
  cardFocused: boolean;
  /** Counts the times that the card was asked to take the focus. */
  summons?: number;
  /** The card could not be placed in the page without moving something, so the side panel shows it. */
  cardInPanel: boolean;
  /** The addresses of the frames in which the overlay runs, by their ids. */
  overlays: Record<number, string>;
}

export type LinkState = { up: true } | { up: false; fault?: Fault };

/** Kept in session storage, and written by the worker alone. */
export interface Live extends LiveRecordings {
  link: LinkState;
  roster: Roster;
  /** The hub has older notes than those kept here. */
  older: boolean;
  [key: `tab:${number}`]: TabState;
  [key: `acting:${number}`]: Actor;
  [key: `note:${string}`]: Note;
  [key: `picture:${number}`]: string;
}

/** A note that the hub has not stored yet. */
export interface Outgoing {
  submission: Submission;
  at: number;
  fault?: Fault;
}

export interface Draft {
  /** Becomes the note's id, so that a send which is repeated stores one note. */
  id: string;
  text: string;
  caret: number;
  scroll: number;
  threadScroll?: number;
  /** When it was last changed. Its pasted pictures last as long as it does. */
  at: number;
}

/** How a browser that cannot start the native host reaches the hub. */
export interface Pairing {
  port: number;
  secret: string;
}

/** Changes, with a migration, when what a released version stored would be misread. */
export const STORAGE_FORMAT = 1;

/** Kept in local storage. The card writes drafts, and the worker the rest. */
export interface Kept {
  format: number;
  profile: string;
  settings: Partial<Settings>;
  sites: string[];
  pairing: Pairing;
  [key: `outbox:${string}`]: Outgoing;
  [key: `draft:${string}`]: Draft;
  [key: `pasted:${string}`]: string[];
}

export function withDefaults(settings: Partial<Settings> | undefined): Settings {
  const language = navigator.language.startsWith("ru") ? "ru" : "en";
  return { language, theme: "auto", pickKey: "Alt", editor: "vscode", hintSeen: false, ...settings };
}

export function isOpen(state: State): boolean {
  return state === "queued" || state === "working";
}

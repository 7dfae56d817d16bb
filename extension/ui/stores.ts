/** What the extension's pages show is what the worker knows, mirrored. Reading it subscribes a component. */
import { effect, type Signal, signal } from "@preact/signals";
import { askWorker } from "../protocol/calls";
import { type Fault, faultOf } from "../protocol/failure";
import { type Changes, Copy, groupOf, Mirror } from "../protocol/mirror";
import { type Kept, type LinkState, type Live, type Settings, withDefaults } from "../protocol/state";
import type { HubMethods } from "../protocol/wire.gen";
import { en, type Words } from "./words/en";
import { ru } from "./words/ru";

const mirrors = { live: new Copy<Live>(), kept: new Mirror<Kept>(chrome.storage.local) };
const versions = new Map<string, Signal<number>>();

/** A component is drawn again only when a group of keys that it read has changed. */
function versionOf(group: string): Signal<number> {
  const version = versions.get(group) ?? signal(0);
  versions.set(group, version);
  return version;
}

for (const mirror of Object.values(mirrors)) mirror.onRead = (group) => void versionOf(group).value;

/** A note is unsent, queued and taken within moments, and drawing each step would slow it on its way. */
const GATHERED = ["outbox", "note", "roster"];
const GATHER_MS = 50;
const gathering = new Set<string>();

function redraw(groups: Iterable<string>): void {
  for (const group of groups) versionOf(group).value++;
}

function gather(group: string): void {
  if (gathering.size === 0) {
    setTimeout(() => {
      redraw(gathering);
      gathering.clear();
    }, GATHER_MS);
  }
  gathering.add(group);
}

function take(mirror: Copy<Live> | Copy<Kept>, changes: Changes): void {
  mirror.take(changes);
  for (const group of new Set(Object.keys(changes).map(groupOf))) {
    if (GATHERED.includes(group)) gather(group);
    // The card that writes a draft has drawn it already.
    else if (group !== "draft" && group !== "pasted") redraw([group]);
  }
}

/** The last thing that the user asked for and did not get. */
export const trouble = signal<Fault | null>(null);

export function live(): Copy<Live> {
  return mirrors.live;
}

export function kept(): Mirror<Kept> {
  return mirrors.kept;
}

export function link(): LinkState {
  return live().get("link") ?? { up: false };
}

export function settings(): Settings {
  return withDefaults(kept().get("settings"));
}

export function words(): Words {
  return { en, ru }[settings().language];
}

/** Runs what the user asked for, and shows why if it fails. Resolves to whether it worked. */
export async function attempt(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    trouble.value = null;
  } catch (error) {
    trouble.value = faultOf(error);
  }
  return trouble.value === null;
}

export function askHub<M extends keyof HubMethods>(
  method: M,
  params: HubMethods[M]["params"],
): Promise<HubMethods[M]["result"]> {
  return askWorker("hub", { method, params }) as Promise<HubMethods[M]["result"]>;
}

/** Connecting also starts a worker that has ended. Firefox gives a framed page no session storage. */
function followWorker(supplied: () => void): void {
  if (!chrome.runtime?.id) return; // the extension was updated, and the overlay is about to remove us
  const port = chrome.runtime.connect();
  let first = true;
  port.onMessage.addListener((given: Changes) => {
    const gone = first ? Object.keys(mirrors.live.values).map((key) => [key, null]) : [];
    first = false;
    take(mirrors.live, { ...Object.fromEntries(gone), ...given });
    supplied();
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    take(mirrors.live, { link: null });
    setTimeout(followWorker, 100, supplied);
  });
}

export async function openStores(): Promise<void> {
  chrome.storage.local.onChanged.addListener((stored) => {
    take(mirrors.kept, Object.fromEntries(Object.entries(stored).map(([key, { newValue = null }]) => [key, newValue])));
  });
  await Promise.all([new Promise<void>(followWorker), mirrors.kept.load()]);
  effect(() => {
    const { language, theme } = settings();
    document.documentElement.lang = language;
    document.documentElement.style.colorScheme = theme === "auto" ? "light dark" : theme;
  });
}

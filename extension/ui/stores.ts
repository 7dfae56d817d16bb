/** What the extension's pages show is what the worker knows, mirrored. Reading it subscribes a component. */
import { effect, signal } from "@preact/signals";
import { askWorker } from "../protocol/calls";
import { type Fault, faultOf } from "../protocol/failure";
import { type Changes, Copy, Mirror } from "../protocol/mirror";
import { type Kept, type LinkState, type Live, type Settings, withDefaults } from "../protocol/state";
import type { HubMethods } from "../protocol/wire.gen";
import { en, type Words } from "./words/en";
import { ru } from "./words/ru";

const mirrors = { live: new Copy<Live>(), kept: new Mirror<Kept>(chrome.storage.local) };
const changes = signal(0);

/** The last thing that the user asked for and did not get. */
export const trouble = signal<Fault | null>(null);

export function live(): Copy<Live> {
  void changes.value;
  return mirrors.live;
}

export function kept(): Mirror<Kept> {
  void changes.value;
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
    if (first) mirrors.live.values = {};
    first = false;
    mirrors.live.take(given);
    changes.value++;
    supplied();
  });
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    mirrors.live.take({ link: null });
    changes.value++;
    setTimeout(followWorker, 100, supplied);
  });
}

export async function openStores(): Promise<void> {
  chrome.storage.local.onChanged.addListener((stored) => {
    mirrors.kept.take(Object.fromEntries(Object.entries(stored).map(([key, { newValue = null }]) => [key, newValue])));
    if (Object.keys(stored).some((key) => !/^(draft|pasted):/.test(key))) changes.value++;
  });
  await Promise.all([new Promise<void>(followWorker), mirrors.kept.load()]);
  effect(() => {
    const { language, theme } = settings();
    document.documentElement.lang = language;
    document.documentElement.style.colorScheme = theme === "auto" ? "light dark" : theme;
  });
}

/** What the extension's pages show is the worker's storage, mirrored. Reading it subscribes a component. */
import { effect, signal } from "@preact/signals";
import { askWorker } from "../protocol/calls";
import { type Fault, faultOf } from "../protocol/failure";
import { Mirror } from "../protocol/mirror";
import { type Kept, type LinkState, type Live, type Settings, withDefaults } from "../protocol/state";
import type { HubMethods } from "../protocol/wire.gen";
import { en, type Words } from "./words/en";
import { ru } from "./words/ru";

const mirrors = { live: new Mirror<Live>(chrome.storage.session), kept: new Mirror<Kept>(chrome.storage.local) };
const changes = signal(0);
/** The worker has ended, and what it last wrote about its link no longer holds. */
const workerEnded = signal(false);

/** The last thing that the user asked for and did not get. */
export const trouble = signal<Fault | null>(null);

export function live(): Mirror<Live> {
  void changes.value;
  return mirrors.live;
}

export function kept(): Mirror<Kept> {
  void changes.value;
  return mirrors.kept;
}

export function link(): LinkState {
  return (!workerEnded.value && live().get("link")) || { up: false };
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

/** Connecting starts a worker that has ended. */
function watchWorker(): void {
  if (!chrome.runtime?.id) return; // the extension was updated, and the overlay is about to remove us
  chrome.runtime.connect().onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    workerEnded.value = true;
    setTimeout(watchWorker, 100);
  });
}

export async function openStores(): Promise<void> {
  for (const mirror of Object.values(mirrors)) {
    mirror.follow((keys) => {
      if (keys.includes("link")) workerEnded.value = false;
      if (keys.some((key) => !/^(draft|pasted|picture):/.test(key))) changes.value++;
    });
  }
  watchWorker();
  await Promise.all([mirrors.live.load(), mirrors.kept.load()]);
  effect(() => {
    const { language, theme } = settings();
    document.documentElement.lang = language;
    document.documentElement.style.colorScheme = theme === "auto" ? "light dark" : theme;
  });
}

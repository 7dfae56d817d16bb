/** An agent's turn in a user's tab: the user sees it and can stop it, and the overlay takes no input meanwhile. */

import type { Acting } from "../protocol/acting";
import { fail } from "../protocol/failure";
import { pause, within } from "../protocol/time";
import type { Params } from "./allowed";
import { askProbe, callFrame, type Frame, framesOf, introduce, tellTab } from "./frames";
import { live, settings } from "./stores";

/** How long after an action the user still sees that an agent is at work. */
const LINGER_MS = 10_000;
/** A turn that the hub never ends must not lock the user out. */
const LONGEST_TURN_MS = 30_000;
/** The user counts as typing a note until this long after the last key, and is waited for this long. */
const TYPING_MS = 1500;
const PATIENCE_MS = 3500;
const STUCK_MS = 1000;

/** The documents that have been told of the running turn, by tab. */
const turns = new Map<number, Set<string>>();
const timers = new Map<number, ReturnType<typeof setTimeout>>();
let typedAt = 0;

function later(tab: number, ms: number, work: () => unknown): void {
  clearTimeout(timers.get(tab));
  timers.set(tab, setTimeout(work, ms));
}

function sign(tab: number): Acting {
  const { agent = "", stopped = false } = live.get(`acting:${tab}`) ?? {};
  return { agent, stopped, locked: turns.has(tab), language: settings().language };
}

/** A tab that has gone, or is loading, shows nothing. */
async function showSign(tab: number): Promise<void> {
  await framesOf(tab)
    .then(([top]) => callFrame(top, "acting", sign(tab)))
    .catch(() => undefined);
}

export function watchTyping(): void {
  chrome.storage.local.onChanged.addListener((changes) => {
    for (const [key, { oldValue, newValue }] of Object.entries(changes)) {
      const [before, text] = [oldValue, newValue].map((draft) => (draft as { text?: string } | undefined)?.text ?? "");
      if (key.startsWith("draft:") && text !== before) typedAt = text ? Date.now() : 0;
    }
  });
  chrome.tabs.onRemoved.addListener((tab) => void live.remove(`acting:${tab}`));
}

export function checkNotStopped(tab: number): void {
  if (!live.get(`acting:${tab}`)?.stopped) return;
  // A page that has been reloaded since has lost the sign, and with it Allow.
  void showSign(tab);
  throw fail("not_allowed", "the user has stopped agents from acting in this tab", "ask the user before you go on");
}

/** Tells the documents that have not heard of the turn. */
async function lock(frames: Frame[], told: Set<string>): Promise<void> {
  const fresh = frames.filter(({ documentId }) => !told.has(documentId));
  await Promise.all(fresh.map((frame) => callFrame(frame, "acting", sign(frame.tab))));
  for (const { documentId } of fresh) told.add(documentId);
}

export async function beginTurn(frames: [Frame, ...Frame[]], agent: string): Promise<void> {
  const { tab } = frames[0];
  // Taking the keyboard from the note would send the user's next keys to the page.
  for (
    const end = Date.now() + PATIENCE_MS;
    live.get(`tab:${tab}`)?.cardFocused && Date.now() < typedAt + TYPING_MS;
  ) {
    if (Date.now() > end) throw fail("page_busy", "the user is typing a note in this tab", "try again in a moment");
    await pause(100);
  }
  checkNotStopped(tab);
  turns.set(tab, new Set());
  void live.set(`acting:${tab}`, { tab, agent, stopped: false });
  later(tab, LONGEST_TURN_MS, () => endTurn(tab));
  // Input tries again, and is refused if a document still cannot be told.
  await lock(frames, turns.get(tab) ?? new Set()).catch(() => undefined);
}

export async function endTurn(tab: number): Promise<void> {
  if (!turns.delete(tab)) return;
  later(tab, LINGER_MS, () => live.get(`acting:${tab}`)?.stopped || stopAgents(tab, false));
  await within(STUCK_MS, tellTab(tab, "acting", sign(tab), 0));
  void tellTab(tab, "acting", sign(tab));
}

/** Input needs a turn, and never goes to a frame that may not be read. */
export async function checkInput(frames: [Frame, ...Frame[]], { type, x, y }: Params): Promise<void> {
  const { tab } = frames[0];
  const told = turns.get(tab);
  if (!told) throw fail("not_allowed", "input was sent outside an action");
  await lock(frames, told);
  const all = (await chrome.webNavigation.getAllFrames({ tabId: tab })) ?? [];
  const foreign = all.some(
    ({ frameId, documentLifecycle, url }) =>
      documentLifecycle === "active" && !url.startsWith(location.origin) && !frames.some(({ id }) => id === frameId),
  );
  // Letting go is always allowed, or a key or the button would stay down.
  if (!foreign || type === "keyUp" || type === "mouseReleased") return;
  await introduce(frames);
  for (const frame of frames) {
    if (typeof x === "number" && typeof y === "number") await askProbe(frame, "reach", { frame: 0, x, y });
    else if ((await askProbe(frame, "view", {})).focus === -1)
      throw fail("not_allowed", "the keyboard is in a frame that may not be read", "give a selector in the page");
  }
}

/** The user's Stop, or with false their leave to go on. */
export async function stopAgents(tab: number, stopped: boolean): Promise<void> {
  const known = live.get(`acting:${tab}`);
  if (!known && !stopped) return;
  turns.delete(tab);
  void (stopped
    ? live.set(`acting:${tab}`, { tab, agent: known?.agent ?? "", stopped })
    : live.remove(`acting:${tab}`));
  await Promise.all([stopped && showSign(tab), tellTab(tab, "acting", sign(tab))]);
}

/** Runs capture with nothing of ours showing. */
export async function veiled<T>(frames: Frame[], capture: () => Promise<T>): Promise<T> {
  const veil = (on: boolean): Promise<unknown> =>
    Promise.all(frames.map(({ tab, id }) => tellTab(tab, "acting", { ...sign(tab), veiled: on }, id)));
  try {
    await veil(true);
    return await capture();
  } finally {
    await veil(false);
  }
}

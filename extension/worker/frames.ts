/** Reaches the frames of a tab. Every way in checks the site rule against the very document it reaches. */

import { addressOf, routeOf } from "../protocol/address";
import type { Message, ToPage, ToTab } from "../protocol/calls";
import { type Answer, fail, resultOf } from "../protocol/failure";
import { originOf } from "../protocol/sites";
import { pause } from "../protocol/time";
import type { Place, ProbeMethods } from "../protocol/wire.gen";
import { isEnabled } from "./sites";
import { live } from "./stores";
import { update } from "./tabs";

export interface Frame {
  tab: number;
  id: number;
  parent: Frame | null;
  url: string;
  documentId: string;
}

/** The frames that may be read, parents first. With origin, the top one must still be on it. */
export async function framesOf(tab: number, origin?: string, evenFailed = false): Promise<[Frame, ...Frame[]]> {
  const all = ((await chrome.webNavigation.getAllFrames({ tabId: tab }).catch(() => null)) ?? []).filter(
    ({ documentLifecycle = "active" }) => documentLifecycle === "active",
  );
  const top = all.find(({ frameId }) => frameId === 0);
  if (!top || !isEnabled(top.url) || (origin !== undefined && originOf(top.url) !== origin)) {
    throw fail("session_gone", "the tab was closed, or has left the site", "call status to see the open sessions");
  }
  if (top.errorOccurred && !evenFailed)
    throw fail("page_busy", "the tab shows an error page", "start the dev server, and reload the tab");
  const frames: [Frame, ...Frame[]] = [{ tab, id: 0, parent: null, url: routeOf(top.url), documentId: top.documentId }];
  for (const parent of frames) {
    for (const { frameId, parentFrameId, url, documentId, errorOccurred } of all) {
      const readable = !errorOccurred && (url.startsWith("about:") || isEnabled(url));
      if (parentFrameId === parent.id && readable)
        frames.push({ tab, id: frameId, parent, url: addressOf(url), documentId });
    }
  }
  // Notes and edits know their frame by its address, so frames that share one are numbered.
  const counts = new Map<string, number>();
  for (const frame of frames.slice(1).sort((a, b) => a.id - b.id)) {
    const count = (counts.get(frame.url) ?? 0) + 1;
    counts.set(frame.url, count);
    if (count > 1) frame.url += `#${count}`;
  }
  return frames;
}

export function frameIn(frames: Frame[], id: number): Frame {
  const frame = frames.find((one) => one.id === id);
  if (!frame) throw fail("stale_ref", `frame f${id} is no longer in the page`, "get a fresh ref from layout_snapshot");
  return frame;
}

function send<R>({ tab, documentId }: Frame, message: Message): Promise<Answer<R> | undefined> {
  return chrome.tabs.sendMessage<Message, Answer<R> | undefined>(tab, message, { documentId }).catch(() => undefined);
}

/** Calls a frame, putting our scripts into it first if they are not there. */
export async function callFrame<M extends keyof ToPage>(
  frame: Frame,
  method: M,
  params: ToPage[M]["params"],
): Promise<ToPage[M]["result"]> {
  let answer = await send<ToPage[M]["result"]>(frame, { method, params });
  if (!answer) {
    await inject(frame, ["gate.js", "page.js"]);
    answer = await send(frame, { method, params });
  }
  if (!answer) throw fail("page_busy", "the page is loading, or has crashed", "try again in a moment, or reload it");
  return resultOf(answer);
}

/** A document that has just gone needs no script, and whoever wanted it finds that out by asking. */
export async function inject({ tab, documentId }: Frame, files: string[], world?: "MAIN"): Promise<void> {
  const target = { tabId: tab, documentIds: [documentId] };
  await chrome.scripting.executeScript({ target, files, world, injectImmediately: true }).catch(() => undefined);
}

/** Tells the frames of a tab that already run our scripts; one frame, if frameId is given. */
export async function tellTab<M extends keyof ToTab>(
  tab: number,
  method: M,
  params: ToTab[M]["params"],
  frameId?: number,
): Promise<ToTab[M]["result"] | undefined> {
  const sent = chrome.tabs.sendMessage<Message, Answer<ToTab[M]["result"]> | undefined>(
    tab,
    { method, params },
    { frameId },
  );
  const answer = await sent.catch(() => undefined);
  return answer && "result" in answer ? answer.result : undefined;
}

/** How long a parent is given to hear from a child frame. */
const ARRIVAL_MS = 2000;

const introduced = new Set<string>();

/** An announcement reaches the parent by another road than our questions, so the parent is asked until it has it. */
async function announce(frame: Frame): Promise<void> {
  for (const end = Date.now() + ARRIVAL_MS; frame.parent && Date.now() < end; await pause(5)) {
    await callFrame(frame, "announce", frame.id);
    if (await callFrame(frame.parent, "heard", frame.id)) break;
  }
  introduced.add(frame.documentId);
}

/** Has each child frame tell its parent which element shows it. Returns the frames that could. */
export async function introduce(frames: Frame[]): Promise<Frame[]> {
  const isKnown = ({ parent, documentId }: Frame): boolean => !parent || introduced.has(documentId);
  if (introduced.size > 1000) introduced.clear();
  await Promise.allSettled(frames.filter((frame) => !isKnown(frame)).map(announce));
  return frames.filter(isKnown);
}

export async function placeOf(frame: Frame): Promise<Place> {
  if (!frame.parent) return { x: 0, y: 0, scale: 1 };
  await introduce([frame]);
  return askProbe(frame.parent, "place", { frame: frame.id });
}

export async function askProbe<M extends keyof ProbeMethods>(
  frame: Frame,
  method: M,
  params: ProbeMethods[M]["params"],
): Promise<ProbeMethods[M]["result"]> {
  if (method === "clues") await inject(frame, ["sources.js"], "MAIN");
  if (method === "replay") await inject(frame, ["replay.js"], "MAIN");
  const place = await placeOf(frame);
  const refFloor = live.get(`tab:${frame.tab}`)?.nextRef ?? 1;
  const { result, nextRef } = await callFrame(frame, "ask", {
    method,
    params,
    frame: frame.id,
    address: frame.url,
    place,
    refFloor,
  });
  if (nextRef > refFloor) update(frame.tab, (state) => ({ nextRef: Math.max(state.nextRef, nextRef) }));
  return result as ProbeMethods[M]["result"];
}

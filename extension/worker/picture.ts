/** Takes the picture that goes with a note. It is taken at the pick, so that sending waits for nothing. */

import { grown, shared, union } from "../protocol/box";
import { faultOf } from "../protocol/failure";
import { dataUrlOf } from "../protocol/pictures";
import { pause, within } from "../protocol/time";
import type { Box, Boxes, Pick } from "../protocol/wire.gen";
import { askProbe, callFrame, type Frame, framesOf, introduce } from "./frames";
import { live } from "./stores";

/** The browser allows two captures a second. */
const PACE_MS = 520;
export const MARGIN = 48;
const LONGEST_SIDE = 1400;
/** How long a page is given for each step of a picture, and how long a note waits for them all. */
const PATIENCE_MS = 3000;
const NOTE_WAIT_MS = 10_000;

let lastCapture = 0;
let queue = Promise.resolve();
const wanted = new Map<number, object>();

/** Replaces a tab's picture with one of what pick returns when its turn comes. */
export function takePicture(tab: number, pick: () => Promise<Pick | undefined>): void {
  const ticket = {};
  wanted.set(tab, ticket);
  void live.remove(`picture:${tab}`);
  queue = queue.then(async () => {
    const attempt = async (): Promise<string | undefined> => {
      await pause(Math.max(0, lastCapture + PACE_MS - Date.now()));
      return wanted.get(tab) === ticket ? capture(tab, pick) : undefined;
    };
    // A frame that loads meanwhile, as the card's does after a first pick, cannot be asked for its secrets.
    // A note without its picture is better than no note, and the tab may have gone or been hidden.
    const picture = await attempt()
      .catch(attempt)
      .catch((error: unknown) => void console.warn("no picture:", error));
    if (wanted.get(tab) !== ticket) return;
    wanted.delete(tab);
    if (picture) void live.set(`picture:${tab}`, picture);
  });
}

export async function pictureOf(tab: number): Promise<string | undefined> {
  if (wanted.has(tab)) await within(NOTE_WAIT_MS, queue);
  return live.get(`picture:${tab}`);
}

async function capture(tab: number, picked: () => Promise<Pick | undefined>): Promise<string | undefined> {
  const [frames, pick] = await Promise.all([framesOf(tab).then(introduce), picked()]);
  const boxes = pick?.region ? [pick.region] : pick?.targets?.map(({ node }) => node.box);
  if (!pick || !boxes) return undefined;
  const crop = shared(grown(boxes.reduce(union), MARGIN), { x: 0, y: 0, w: pick.page.width, h: pick.page.height });
  const veil = (on: boolean): Promise<(Box | null)[]> =>
    Promise.all(frames.map((frame) => callFrame(frame, "veil", on)));
  let shot: string;
  let cards: (Box | null)[] | undefined;
  try {
    cards = await within(PATIENCE_MS, veil(true));
    // Only the tab in front can be captured, and it must be this one.
    const { active, windowId } = await chrome.tabs.get(tab);
    if (!crop || !cards || !active) return undefined;
    lastCapture = Date.now();
    shot = await chrome.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: 92 });
    if (!(await chrome.tabs.get(tab)).active) return undefined;
  } finally {
    // The card may have been moved or grown meanwhile.
    const after = await within(PATIENCE_MS, veil(false));
    cards = [...(cards ?? []), ...(after ?? [])];
  }
  const secrets = await within(PATIENCE_MS, Promise.all(frames.map(secretsOf)));
  if (!secrets) return undefined;
  const covered = cards.flatMap((card) => (card ? [grown(card, 2)] : []));
  return cut(shot, pick.page.width, clearOf(crop, boxes.reduce(union), covered[0]), [
    ...covered,
    ...secrets.flatMap(({ boxes = [] }) => boxes),
  ]);
}

/** A frame that its parent cannot place, as one in an object, is among the parent's secrets. */
function secretsOf(frame: Frame): Promise<Boxes> {
  return askProbe(frame, "secrets", {}).catch((error: unknown) =>
    faultOf(error).code === "stale_ref" ? {} : Promise.reject(error),
  );
}

/** Trims the margin of a crop on the side where the card is, so that its shadow stays out too. */
function clearOf(crop: Box, subject: Box, card: Box | undefined): Box {
  if (!card || !shared(crop, grown(card, MARGIN))) return crop;
  const core = grown(subject, 4);
  if (card.x >= core.x + core.w) return { ...crop, w: core.x + core.w - crop.x };
  if (card.y >= core.y + core.h) return { ...crop, h: core.y + core.h - crop.y };
  if (card.x + card.w <= core.x) return { ...crop, x: core.x, w: crop.x + crop.w - core.x };
  return card.y + card.h <= core.y ? { ...crop, y: core.y, h: crop.y + crop.h - core.y } : crop;
}

export async function cut(shot: string, pageWidth: number, crop: Box, masks: Box[]): Promise<string | undefined> {
  const image = await createImageBitmap(await (await fetch(shot)).blob());
  const density = image.width / pageWidth;
  const scale = Math.min(density, LONGEST_SIDE / Math.max(crop.w, crop.h));
  const canvas = new OffscreenCanvas(Math.ceil(crop.w * scale), Math.ceil(crop.h * scale));
  const context = canvas.getContext("2d");
  if (!context) return undefined;
  context.setTransform(scale, 0, 0, scale, -crop.x * scale, -crop.y * scale);
  context.drawImage(image, 0, 0, pageWidth, image.height / density);
  image.close();
  context.fillStyle = "#888";
  for (const { x, y, w, h } of masks) context.fillRect(x, y, w, h);
  return dataUrlOf(await canvas.convertToBlob({ type: "image/jpeg", quality: 0.88 }));
}

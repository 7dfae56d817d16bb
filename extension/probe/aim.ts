/** Finds where real input must go to reach an element, or why none can. */
import { type Point, placed } from "../protocol/box";
import { fail } from "../protocol/failure";
import type { Aim, AimQuery, Obstacle, Reach, Reached, Verb } from "../protocol/wire.gen";
import { boxOf, queryDeep } from "./dom";
import { host } from "./host";
import { isDisabled, itemOf } from "./item";
import { selectOne } from "./select";
import { exposure, hitAt, lineOf, obstacle, obstacleOf } from "./sight";

/** Told each point that input is about to go to, so that nothing of ours is in the way. */
export const aiming: { at?: (point: Point) => void } = {};

/** A styled checkbox or slider is a field that hides itself, and a label or a thumb that stands for it. */
export function standIn(element: Element): Element {
  if (!(element instanceof HTMLInputElement) || !/^(checkbox|radio|file|range)$/.test(element.type)) return element;
  const kind = obstacleOf(element)?.kind;
  const labels = element.type === "range" ? [element.parentElement] : [...(element.labels ?? [])];
  const label = labels.find((one) => one?.checkVisibility());
  // A slider that is clear but not cut away lies over its track, and takes the pointer itself.
  const own = kind === undefined || kind === "outOfView" || (element.type === "range" && kind !== "clipped");
  return label && !own ? label : element;
}

/** element is what takes the pointer for target. */
function unusable(target: Element, element: Element, verb: Verb): Obstacle | undefined {
  if (verb === "hover" || verb === "scroll") return undefined;
  if (isDisabled(target)) return obstacle("disabled", target.closest("[disabled], [aria-disabled=true]") ?? target);
  const inert = lineOf(element).find((at) => at.hasAttribute("inert"));
  if (inert) return obstacle("inert", inert);
  if (verb !== "click" && verb !== "drag") return undefined;
  const deaf = (at: Element): boolean => getComputedStyle(at).pointerEvents === "none";
  return deaf(element) ? obstacle("noPointer", [...lineOf(element)].findLast(deaf), "pointer-events: none") : undefined;
}

function pointOn(element: Element, pointing: boolean): Point | Obstacle {
  const hidden = obstacleOf(element);
  const laidOver = element.matches("input, select") && getComputedStyle(element).opacity === "0";
  const parentShows = element.parentElement?.checkVisibility({ opacityProperty: true });
  const excused = hidden?.kind === "transparent" && laidOver && parentShows;
  return hidden && !excused ? hidden : exposure(element, pointing);
}

function isAnimated(element: Element, { kind, by }: Obstacle): boolean {
  const cover = kind === "covered" && by ? selectOne(by.ref) : undefined;
  return [...lineOf(element), ...(cover ? lineOf(cover) : [])]
    .flatMap((at) => at.getAnimations({ subtree: at === cover }))
    .some(({ playState, effect }) => playState === "running" && effect?.getComputedTiming().endTime !== Infinity);
}

function refuseForeign(element: Element | null): void {
  if (element?.matches("iframe, frame, object, embed") && host.frameOf(element as HTMLIFrameElement) === undefined)
    throw fail("not_allowed", "that is a frame which may not be read", "ask the user to switch its site on");
}

export function aim({ selector, verb }: AimQuery): Aim {
  const target = selectOne(selector);
  const pointing = verb !== "type" && verb !== "keydown" && verb !== "select";
  const element = standIn(target);
  // Only the browser knows whether a frame is in its parents' view.
  if (host.frame !== 0 && obstacleOf(element)?.kind !== "clipped")
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  let found = pointOn(element, pointing);
  // A sticky bar covers what has been scrolled under it.
  const underBar = (cover: Obstacle): boolean =>
    cover.kind === "covered" && (cover.by?.box.h ?? Infinity) < innerHeight / 2 && isPinned(cover);
  if ("kind" in found && (found.kind === "outOfView" || underBar(found))) {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    found = pointOn(element, pointing);
  }
  const item = itemOf(target);
  item.box = placed(boxOf(element), host.place);
  item.obstacle = "kind" in found ? found : unusable(target, element, verb);
  if ("kind" in found) return { item, x: 0, y: 0, animated: isAnimated(element, found) };
  if (verb !== "scroll" || element.localName === "iframe") refuseForeign(hitAt(found));
  aiming.at?.(found);
  const { x, y } = placed({ ...found, w: 0, h: 0 }, host.place);
  return { item, x, y, hovered: document.documentElement.matches(":hover") };
}

function isPinned({ by }: Obstacle): boolean {
  return !!by && lineOf(selectOne(by.ref)).some((at) => /fixed|sticky/.test(getComputedStyle(at).position));
}

/** With frame 0, only checks that the point is in no frame which may not be read. */
export function reach({ frame, x, y }: Reach): Reached {
  const { place } = host;
  const point = { x: (x - place.x) / place.scale, y: (y - place.y) / place.scale };
  const hit = hitAt(point);
  aiming.at?.(point);
  if (frame === 0) {
    refuseForeign(hit);
    return {};
  }
  const shows = (element: Element | null): boolean =>
    element instanceof HTMLIFrameElement && host.frameOf(element) === frame;
  const element = shows(hit) ? hit : queryDeep("iframe").find(shows);
  if (!element) throw fail("stale_ref", `frame f${frame} is no longer in the page`, "get a fresh ref from page_map");
  const otherwise = hit ? obstacle("covered", hit) : obstacle("outOfView");
  return { obstacle: obstacleOf(element) ?? (element === hit ? undefined : otherwise) };
}

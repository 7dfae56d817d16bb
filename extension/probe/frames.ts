import { placed } from "../protocol/box";
import { fail } from "../protocol/failure";
import type { FrameRef, Place } from "../protocol/wire.gen";
import { boxOf, queryDeep } from "./dom";
import { host } from "./host";
import { scaleOf } from "./rest";

/** Where a child frame's viewport lies in the top page's. */
export function placeOf({ frame }: FrameRef): Place {
  const shows = (element: Element): boolean => element instanceof HTMLIFrameElement && host.frameOf(element) === frame;
  const element = [...document.querySelectorAll("iframe")].find(shows) ?? queryDeep("iframe").find(shows);
  if (!element)
    throw fail("stale_ref", `frame f${frame} is no longer in the page`, "get a fresh ref from layout_snapshot");
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  const { x, y } = placed(boxOf(element), host.place);
  const scale = scaleOf(element) * host.place.scale;
  return {
    x: x + (element.clientLeft + Number.parseFloat(paddingLeft)) * scale,
    y: y + (element.clientTop + Number.parseFloat(paddingTop)) * scale,
    // CSS zoom reaches into a frame as a larger pixel, just as a transform does.
    scale,
  };
}

import { placed } from "../protocol/box";
import type { Node, Page } from "../protocol/wire.gen";
import { anchorsOf } from "./anchors";
import { boxOf } from "./dom";
import { host } from "./host";
import { refOf } from "./refs";
import { textOf } from "./text";

export function pageOf(): Page {
  return {
    url: location.href,
    title: document.title.slice(0, 200),
    width: innerWidth,
    height: innerHeight,
    unit: "px",
  };
}

/** Computed lengths as people write them. */
export function lengths(value: string): string {
  return value.replace(/(-?[\d.]+)px/g, (_, number: string) => String(Math.round(Number(number) * 10) / 10));
}

/** How an element places its children, if it is not as a plain block. */
export function layoutOf(element: Element): string | undefined {
  const style = getComputedStyle(element);
  const unless = (name: string, value: string, ...usual: string[]): string[] =>
    value === "normal" || usual.includes(value) ? [] : [`${name} ${lengths(value)}`];
  const parts: string[] = [];
  if (style.display.endsWith("flex")) {
    parts.push(`flex ${style.flexDirection}${style.flexWrap === "nowrap" ? "" : " wrap"}`);
  } else if (style.display.endsWith("grid")) {
    // Line names are the page's own words, so only the count of tracks is given.
    const columns = style.gridTemplateColumns.match(/[\d.]+px/g)?.length ?? 1;
    parts.push(`grid ${columns} ${columns === 1 ? "column" : "columns"}`);
  } else {
    return undefined;
  }
  parts.push(...unless("gap", style.gap, "0px"), ...unless("align", style.alignItems, "stretch"));
  parts.push(...unless("justify", style.justifyContent, "flex-start"));
  if (style.direction === "rtl") parts.push("right to left");
  return parts.join(", ");
}

/** An element as the bridge knows it, in the top page's coordinates. */
export function nodeOf(element: Element, text = textOf(element)): Node {
  return {
    ref: refOf(element),
    kind: element.localName.slice(0, 60),
    box: placed(boxOf(element), host.place),
    text: text || undefined,
    anchors: anchorsOf(element),
    layout: layoutOf(element),
    frame: element instanceof HTMLIFrameElement ? host.frameOf(element) : undefined,
  };
}

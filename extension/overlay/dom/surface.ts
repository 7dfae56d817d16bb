import { classOf, idOf, testIdOf } from "../../probe/anchors";
import { boxOf, childrenOf, parentOf, viewport } from "../../probe/dom";
import { find, isStillIt, locate } from "../../probe/locate";
import { pageOf } from "../../probe/node";
import { elementOf, refOf } from "../../probe/refs";
import { restBoxOf, scaleOf } from "../../probe/rest";
import { targetOf } from "../../probe/target";
import { textOf } from "../../probe/text";
import { addressOf, routeOf } from "../../protocol/address";
import { plus } from "../../protocol/box";
import { shortName } from "../../protocol/classes";
import type { Sides, Surface } from "../surface";
import { isOutOfReach, isOutOfSight, layersAt } from "./hit";
import { lagOf, pace } from "./pace";

function spacing(element: Element): { margin: Sides; padding: Sides } {
  const [style, scale] = [getComputedStyle(element), scaleOf(element)];
  const sides = (name: string): Sides => {
    const side = (which: string): number =>
      Math.max(0, Number.parseFloat(style.getPropertyValue(`${name}-${which}`)) || 0) * scale;
    return { top: side("top"), right: side("right"), bottom: side("bottom"), left: side("left") };
  };
  return { margin: sides("margin"), padding: sides("padding") };
}

/** One frame of a web page. */
export const domSurface: Surface<Element> = {
  // Frames are told apart by their whole addresses.
  route: () => (window === top ? routeOf : addressOf)(location.href),
  page: pageOf,
  viewport,
  layersAt,
  isOutOfReach,
  box: (element) =>
    element.checkVisibility({ visibilityProperty: true }) ? plus(boxOf(element), lagOf(element)) : null,
  restBox: restBoxOf,
  isOutOfSight,
  spacing,
  parent: (element) => (element === document.body ? null : parentOf(element)),
  children: (element) => (element instanceof SVGTextElement ? [] : childrenOf(element)),
  label: (element) => shortName(element.localName, idOf(element), classOf(element)).slice(0, 40),
  reveal: (element) => element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" }),
  preview: pace,
  ref: refOf,
  byRef(ref) {
    try {
      return elementOf(ref);
    } catch {
      return null; // a breadcrumb whose element has just gone
    }
  },
  target: targetOf,
  locate,
  find: (locator, last) => (last && isStillIt(last, locator) ? last : find(locator)),
  resembles: (element, { kind, text, anchors }) =>
    (anchors.id ?? anchors.testId) !== undefined
      ? anchors.id === idOf(element) || anchors.testId === testIdOf(element)
      : text === textOf(element) || (kind === element.localName && (anchors.class ?? "") === classOf(element)),
};

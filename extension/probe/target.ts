import { MAX_WRAPPERS } from "../protocol/box";
import type { Locator, Target } from "../protocol/wire.gen";
import { ancestorsOf, childrenOf } from "./dom";
import { lengths, nodeOf } from "./node";
import { withoutPreviews } from "./rest";
import { textOf } from "./text";

const MAX_ANCESTORS = 6;
const MAX_CHILDREN = 12;

/** The styles that say how an element came to be where it is, when they say anything. */
function placement(element: Element): Record<string, string> {
  const style = getComputedStyle(element);
  const usual = { display: /^(?!inline$)/, position: /^static$/, margin: /^0px$/, padding: /^0px$/ };
  return Object.fromEntries(
    Object.entries(usual)
      .map(([name, pattern]) => ({ name, pattern, value: style.getPropertyValue(name) }))
      .filter(({ pattern, value }) => !pattern.test(value))
      .map(({ name, value }) => [name, lengths(value)]),
  );
}

/** An element's place among its siblings. Libraries wrap each item of a row, and then it is the wrapper's. */
function familyOf(element: Element): { family: Element[]; at: number } {
  let member = element;
  for (const parent of ancestorsOf(element).take(MAX_WRAPPERS + 1)) {
    const family = childrenOf(parent);
    if (family.length > 1) return { family, at: family.indexOf(member) };
    member = parent;
  }
  return { family: [], at: 0 };
}

/** Describes an element among its relatives. Its siblings are the two next to it, and those in also. */
export function targetOf(element: Element, locator: Locator, also: Element[]): Target {
  return withoutPreviews(() => {
    const { family, at } = familyOf(element);
    const children = childrenOf(element);
    const node = nodeOf(element);
    node.anchors.path = locator.anchors.path;
    node.props = placement(element);
    node.more = Math.max(0, children.length - MAX_CHILDREN) || undefined;
    return {
      node,
      locator,
      ancestors: ancestorsOf(element)
        .filter((ancestor) => ancestor !== document.documentElement)
        .take(MAX_ANCESTORS)
        .map((ancestor) => nodeOf(ancestor, ""))
        .toArray(),
      siblings: family
        .filter((other, index) => Math.abs(index - at) === 1 || also.includes(other))
        .map((other) => nodeOf(other, textOf(other, 40))),
      children: children.slice(0, MAX_CHILDREN).map((child) => nodeOf(child, textOf(child, 40))),
    };
  });
}

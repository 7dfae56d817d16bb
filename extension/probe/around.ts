import { ancestorsOf, childrenOf } from "./dom";

/** A part of the page's tree. */
export interface Neighbourhood {
  members: Set<Element>;
  /** The children of a member, whether or not they are members. */
  children(element: Element): Element[];
}

/**
 * Gathers about limit elements: the centres and their ancestors, then those fewest steps away, where
 * a step leads to a first child or to the next or previous sibling. Unlike an area of the screen,
 * this is the same part of the page however it is scrolled.
 */
export function around(centres: Element[], limit: number): Neighbourhood {
  const families = new Map<Element, Element[]>();
  const children = (element: Element): Element[] => {
    let family = families.get(element);
    if (!family) {
      // What is inside a drawing is not layout, unless the drawing holds a centre.
      family = element instanceof SVGElement && !chain.has(element) ? [] : childrenOf(element);
      families.set(element, family);
    }
    return family;
  };
  const chain = new Set<Element>();
  const queue: { family: Element[]; at: number }[] = [];
  const lines = centres.map((centre) => [centre, ...ancestorsOf(centre)]);
  for (const element of lines.flat()) chain.add(element);
  for (const line of lines) {
    line.forEach((element, up) => {
      const parent = line[up + 1];
      const family = parent ? children(parent) : [element];
      queue.push({ family, at: family.indexOf(element) });
    });
  }

  const members = new Set(chain);
  const reach = (family: Element[], at: number): void => {
    const element = family[at];
    if (element && members.size < limit && !members.has(element)) {
      members.add(element);
      queue.push({ family, at });
    }
  };
  for (const { family, at } of queue) {
    const element = family[at];
    if (!element || members.size >= limit) continue;
    reach(family, at + 1);
    reach(family, at - 1);
    if (!chain.has(element) || centres.includes(element)) reach(children(element), 0);
  }
  return { members, children };
}

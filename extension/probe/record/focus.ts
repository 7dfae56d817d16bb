/** Turns focus rules into the elements to watch. */
import { fail } from "../../protocol/failure";
import type { Focus, FocusRule, Watched } from "../../protocol/wire.gen";
import { flatChildren, flatParent, isContent } from "../dom";
import { nodeOf } from "../node";
import { isRef } from "../refs";
import { INTO_SHADOW, selectAll } from "../select";

const MAX_WATCHED = 200;
const MAX_LISTED = 20;
/** The fields that are no CSS properties. */
export const ASPECTS = ["rect", "visibility", "text"];
const USUAL_FIELDS = [...ASPECTS, "opacity", "transform", "color", "background-color"];

/** A drawing is watched by its layers, whose animations stand for those of every path in them. */
function descendantsOf(element: Element): Element[] {
  const found = element instanceof SVGGElement ? [] : flatChildren(element);
  for (const inner of found) {
    if (found.length > MAX_WATCHED) break;
    if (!(inner instanceof SVGElement)) found.push(...flatChildren(inner).slice(0, MAX_WATCHED));
  }
  return found;
}

function relativesOf(element: Element, relation = "self"): Element[] {
  const parent = flatParent(element);
  if (relation === "children") return flatChildren(element);
  if (relation === "descendants") return descendantsOf(element);
  if (relation === "parent") return parent ? [parent] : [];
  if (relation === "siblings") return parent ? flatChildren(parent).filter((other) => other !== element) : [];
  return [element];
}

function firstLayer(element: Element): Element {
  if (!(element instanceof SVGSVGElement)) return element;
  const isDrawn = (layer: Element): boolean =>
    layer instanceof SVGGraphicsElement &&
    getComputedStyle(layer).display !== "none" &&
    layer.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  return flatChildren(element).find(isDrawn) ?? element;
}

/** The watched elements with their fields. matches says what a selector names. */
export function watchedBy(rules: FocusRule[], matches: (selector: string) => Element[]): Map<Element, string[]> {
  const watched = new Map<Element, string[]>();
  for (const { selector, relation, fields = USUAL_FIELDS } of rules) {
    for (const match of matches(selector)) {
      for (const element of relativesOf(match, relation).map(firstLayer)) {
        if (watched.size >= MAX_WATCHED) return watched;
        watched.set(element, [...new Set([...(watched.get(element) ?? []), ...fields])]);
      }
    }
  }
  return watched;
}

/** A ref may go stale while it is watched, and then names nothing. Known roots spare a walk of the page. */
export function lenientMatches(selector: string, roots?: Set<Document | ShadowRoot>): Element[] {
  try {
    if (!roots || isRef(selector) || selector.includes(INTO_SHADOW)) return selectAll(selector);
    return [...roots].flatMap((root) => [...root.querySelectorAll(selector)]).filter(isContent);
  } catch {
    return [];
  }
}

/** What a focus comes to now. */
export function previewFocus({ rules = [], check }: Focus): Watched {
  const newest = check ? rules.at(-1) : undefined;
  const unknown = newest?.fields?.find((field) => !ASPECTS.includes(field) && !CSS.supports(field, "inherit"));
  if (unknown !== undefined) {
    throw fail("bad_input", `${JSON.stringify(unknown)} is no field`, `use ${ASPECTS.join(", ")} or a CSS property`);
  }
  const watched = watchedBy(rules, (selector) =>
    (selector === newest?.selector ? selectAll : lenientMatches)(selector),
  );
  const started = performance.now();
  const read = [...watched].map(([element, fields]) => {
    const style = getComputedStyle(element);
    const properties = fields.filter((field) => field !== "rect" && field !== "text");
    element.getBoundingClientRect();
    return { element, props: Object.fromEntries(properties.map((name) => [name, style.getPropertyValue(name)])) };
  });
  return {
    cost: performance.now() - started,
    total: watched.size,
    capped: watched.size >= MAX_WATCHED,
    nodes: read.slice(0, MAX_LISTED).map(({ element, props }) => ({ ...nodeOf(element), props })),
    fields: [...new Set(rules.flatMap(({ fields = USUAL_FIELDS }) => fields))],
  };
}

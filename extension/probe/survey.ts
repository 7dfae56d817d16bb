import { placed } from "../protocol/box";
import { newId } from "../protocol/ids";
import type { Box, Locator, Sighting, Spot, Survey, SurveyQuery } from "../protocol/wire.gen";
import { classOf, idOf, testIdOf } from "./anchors";
import { around } from "./around";
import { ancestorsOf, boxOf, childrenOf, isWithin, parentOf } from "./dom";
import { host } from "./host";
import { unskipped } from "./lazy";
import { find, isStillIt, locate } from "./locate";
import { contentOf, linesOf, overflows, propsOf, stopOf, turnOf } from "./looks";
import { pageOf } from "./node";
import { passingStyles } from "./passing";
import { refOf } from "./refs";
import { hotUpdates } from "./reload";
import { atRest } from "./rest";
import { selectOne } from "./select";
import { ownText } from "./text";

const DOCUMENT = newId();

/** A measurement looks many times a second, and searching the page each time would be felt. */
const lastFound = new Map<string, WeakRef<Element>>();

function findAgain(locator: Locator): Element | null {
  const key = JSON.stringify(locator);
  const last = lastFound.get(key)?.deref();
  const found = last && isStillIt(last, locator) ? last : find(locator);
  if (lastFound.size > 100) lastFound.clear();
  if (found) lastFound.set(key, new WeakRef(found));
  return found;
}

/** The deepest element left on the way to one that has gone. */
function nearest(locator: Locator): Element {
  let at: Element = document.documentElement;
  for (const step of locator.shape.split(" ").filter((step) => step.includes("/"))) {
    const children = childrenOf(at);
    const next = children[Math.min(Number.parseInt(step, 10), children.length - 1)];
    if (!next) break;
    at = next;
  }
  return at;
}

const POPUPS = "dialog, [popover], [role$=dialog], [role=menu], [role=listbox], [role=tooltip], [role=tabpanel]";

/** A popup with no role is known by floating at the top of the body, where libraries mount them. */
function popupOf(element: Element): Element | undefined {
  const around = [...ancestorsOf(element)];
  const floats = (at: Element): boolean => /absolute|fixed/.test(getComputedStyle(at).position);
  return around.find((at) => at.matches(POPUPS)) ?? around.slice(1).slice(-4, -2).find(floats);
}

function isShown(element: Element): boolean {
  const { w, h } = boxOf(element);
  const collapsed = (w === 0 || h === 0) && getComputedStyle(element).overflow !== "visible";
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !collapsed;
}

function centreOfView(): Element {
  const hit = document.elementsFromPoint(innerWidth / 2, innerHeight / 2).find((element) => element !== host.overlay);
  return hit ?? document.documentElement;
}

export function survey(query: SurveyQuery): Survey {
  const locators = query.locators ?? [];
  const found = locators.map(findAgain);
  const rendered = (element: Element | null | undefined): Element | undefined =>
    element && !element.checkVisibility() ? rendered(parentOf(element)) : (element ?? undefined);
  const centres = locators.map((locator, i) => rendered(found[i]) ?? nearest(locator));
  const free = locators.length > 0 ? undefined : query.selector ? selectOne(query.selector) : centreOfView();
  const { members, children } = around(free ? [rendered(free) ?? free] : centres, query.limit);

  const passing = passingStyles();
  // Controls that show under the pointer neither come nor go by an edit.
  const shownByHover = (element: Element): boolean =>
    passing(element).includes("display") && !centres.some((centre) => isWithin(centre, element));
  for (const hovered of [...members].filter((element) => element.matches(":hover"))) {
    for (const child of children(hovered)) if (members.has(child) && shownByHover(child)) members.delete(child);
  }
  // At rest nothing is stuck.
  const stops = new Map(found.map((element) => [element, element ? stopOf(element) : undefined]));
  const measure = (restBox: (element: Element) => Box): Survey => {
    const spots: Spot[] = [];
    const indexes = new Map<Element, number>();
    const stack: [Element, number][] = [[document.documentElement, -1]];
    for (let next = stack.pop(); next; next = stack.pop()) {
      const [element, parent] = next;
      const style = getComputedStyle(element);
      const all = children(element);
      const kept = all.filter((child) => members.has(child));
      indexes.set(element, spots.length);
      stack.push(...kept.reverse().map((child): [Element, number] => [child, spots.length]));
      spots.push({
        r: refOf(element),
        p: parent,
        k: element.localName.slice(0, 60),
        n: testIdOf(element) || idOf(element) || undefined,
        c: classOf(element).slice(0, 80) || undefined,
        t: ownText(element, 40) || undefined,
        b: placed(restBox(element), { x: 0, y: 0, scale: host.place.scale }),
        l: linesOf(element, style, all) || undefined,
        o: overflows(element, style) || undefined,
        i: style.display === "inline" || undefined,
        x: kept.length < all.length || undefined,
        u: turnOf(element, style, all),
      });
    }
    const sight = (element: Element | null): Sighting => {
      if (!element) return { spot: -1 };
      const spot = indexes.get(element);
      if (spot === undefined || !isShown(element)) return { spot: -1, hidden: true };
      const [popup, content] = [popupOf(element), contentOf(element)];
      return {
        spot,
        props: propsOf(element, passing),
        content: content && placed(content, { x: 0, y: 0, scale: host.place.scale }),
        stop: stops.get(element),
        popup: popup && indexes.get(popup),
      };
    };
    return {
      page: pageOf(),
      limit: query.limit,
      spots,
      found: (free ? [free] : found).map(sight),
      around: free && query.limit > 1 ? locate(free) : undefined,
      document: DOCUMENT,
      updates: hotUpdates(),
      loading: isLoading(),
    };
  };
  return unskipped({ members, children }, () => atRest([...members], passing, measure));
}

/** A page whose images never finish must still be measured in the end. */
function isLoading(): boolean {
  return document.readyState === "loading" || (document.readyState !== "complete" && performance.now() < 3000);
}

/** What lies out of view, and what is in view although its parent is not. */
import { shared } from "../protocol/box";
import type { Box, Outline } from "../protocol/wire.gen";
import { boxOf, flatParent } from "./dom";
import { itemOf } from "./item";
import { CONTROL_SELECTOR, CONTROLS, roleOf } from "./roles";
import { hitAt } from "./sight";

const MARKS = { above: 2, below: 4, aside: 2 };
const GRID = 3;
type Side = keyof typeof MARKS;

export interface Surroundings {
  away: Outline[];
  /** The ancestors of what was found in view. A walk must enter them wherever their own boxes are. */
  leads: Set<Element>;
}

function sideOf(box: Box, view: Box): Side {
  if (box.y + box.h <= view.y) return "above";
  return box.y >= view.y + view.h ? "below" : "aside";
}

/** The most important marks, and of equals some from all along the page. */
function chosen(marks: Element[], count: number): Element[] {
  const ranks = ["h1", "h2", "h3", "h4", "nav, aside, footer, form"];
  const kept = new Set<Element>();
  for (const rank of ranks) {
    const equals = marks.filter((mark) => mark.matches(rank));
    const room = Math.min(count - kept.size, equals.length);
    for (let i = 0; i < room; i++) kept.add(equals[Math.floor((i * equals.length) / room)] as Element);
  }
  return marks.filter((mark) => kept.has(mark));
}

/** Measures the page's controls, headings and landmarks, and none of its other elements. */
export function surroundings(view: Box): Surroundings {
  const leads = new Set<Element>();
  const lead = (element: Element | null): void => {
    for (let at = element; at && !leads.has(at); at = flatParent(at)) leads.add(at);
  };
  const tally = (): { controls: number; headings: number; marks: Element[] } => ({
    controls: 0,
    headings: 0,
    marks: [],
  });
  const sides = { above: tally(), below: tally(), aside: tally() };
  const place = (element: Element): (typeof sides)[Side] | undefined => {
    const box = boxOf(element);
    if (box.w === 0 || box.h === 0) return undefined;
    return shared(box, view) ? void lead(element) : sides[sideOf(box, view)];
  };
  for (const control of document.querySelectorAll(CONTROL_SELECTOR)) {
    const side = place(control);
    if (side && (!control.hasAttribute("role") || CONTROLS.has(roleOf(control)))) side.controls++;
  }
  for (const mark of document.querySelectorAll("h1, h2, h3, h4, nav, aside, footer, form")) {
    const side = place(mark);
    side?.marks.push(mark);
    if (side && mark instanceof HTMLHeadingElement) side.headings++;
  }
  // Something fixed that holds no control, in a part that is out of view, is found by what it covers.
  const scrolls = document.documentElement.scrollHeight > view.h || sides.above.controls + sides.below.controls > 0;
  for (let i = 0; scrolls && i < GRID * GRID; i++) {
    const share = (step: number): number => 0.05 + (0.9 * step) / (GRID - 1);
    lead(hitAt({ x: view.x + view.w * share(i % GRID), y: view.y + view.h * share(Math.floor(i / GRID)) }));
  }
  const away = (Object.keys(sides) as Side[]).flatMap((side): Outline[] => {
    const { controls, headings, marks } = sides[side];
    const items = chosen(marks, MARKS[side]).map((mark) => itemOf(mark, roleOf(mark) || mark.localName));
    return controls + marks.length > 0 ? [{ side, controls, headings, marks: items }] : [];
  });
  return { away, leads };
}

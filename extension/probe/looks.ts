/** How an element looks, in the terms that an outcome compares. */
import { digest } from "../protocol/ids";
import type { Box, Delta } from "../protocol/wire.gen";
import { ancestorsOf, boxOf, childrenOf, flatChildren } from "./dom";
import { host } from "./host";
import { lengths } from "./node";
import type { Passing } from "./passing";
import { scaleOf } from "./rest";
import { ownTextNodes, textOf } from "./text";

const INHERITED = (
  "color font-family font-size font-weight font-style line-height letter-spacing text-align text-transform " +
  "fill stroke"
).split(" ");
const OWN = (
  "background-color background-image opacity text-decoration-line border-radius border-width border-style " +
  "box-shadow padding gap display flex-direction align-items justify-content position z-index overflow " +
  "transform filter transition-duration animation-name"
).split(" ");
const MAX_INSIDE = 40;
const MAX_SLIDES = 100;

function stylesOf(element: Element): Record<string, string> {
  const style = getComputedStyle(element);
  // A border that is not drawn still has a colour, which follows the text's.
  const names = [...INHERITED, ...OWN, ...(style.borderWidth === "0px" ? [] : ["border-color"])];
  return Object.fromEntries(names.map((name) => [name, lengths(style.getPropertyValue(name)).slice(0, 200)]));
}

/** An element's text and styles, and a digest of the styles of the first elements inside it, but for what is passing. */
export function propsOf(element: Element, passing: Passing): Record<string, string> {
  const own = stylesOf(element);
  const inner = childrenOf(element).slice(0, MAX_INSIDE);
  for (const child of inner) inner.push(...childrenOf(child).slice(0, MAX_INSIDE - inner.length));
  // What they only inherit is left out, or one change would be told twice.
  const inside = inner.map((child) =>
    Object.entries(stylesOf(child)).filter(([name, value]) => !INHERITED.includes(name) || own[name] !== value),
  );
  const margin = lengths(getComputedStyle(element).margin);
  const props: Record<string, string> = {
    ...own,
    margin,
    text: textOf(element, 300),
    inside: digest(JSON.stringify(inside)),
  };

  const inherited = [...ancestorsOf(element)].flatMap(passing).filter((name) => INHERITED.includes(name));
  for (const set of [...passing(element), ...inherited]) {
    // A rule lists longhands, such as border-top-color for border-color.
    const words = set.split("-");
    for (const name of Object.keys(props))
      if (name.split("-").every((word) => words.includes(word)) && name[0] === set[0] && name !== "text")
        delete props[name];
  }
  if (inner.some((child) => passing(child).length > 0)) delete props.inside;
  return props;
}

/** Where the content of a small element lies within it, if the element draws no box that would show a move. */
export function contentOf(element: Element): Box | undefined {
  const { backgroundColor, backgroundImage, borderWidth, boxShadow, overflow } = getComputedStyle(element);
  const bare = /[,/] 0\)$/.test(backgroundColor) && backgroundImage === "none" && borderWidth === "0px";
  const scrolls = /auto|scroll/.test(overflow);
  if (!bare || boxShadow !== "none" || scrolls || element.getElementsByTagName("*").item(MAX_INSIDE)) return undefined;
  const range = new Range();
  range.selectNodeContents(element);
  const [own, { x, y, width, height }] = [boxOf(element), range.getBoundingClientRect()];
  return width > 0 ? { x: x - own.x, y: y - own.y, w: width, h: height } : undefined;
}

/** The lines of an element's own text, or the rows of its children if they may wrap. */
export function linesOf(element: Element, style: CSSStyleDeclaration, children: Element[]): number {
  const range = new Range();
  const wraps = style.flexWrap !== "nowrap" && style.display.endsWith("flex");
  const rects = wraps
    ? children.slice(0, 100).map((child) => child.getBoundingClientRect())
    : ownTextNodes(element)
        .slice(0, 20)
        .flatMap((node) => {
          range.selectNodeContents(node);
          return [...range.getClientRects()];
        });
  // Tight lines of text overlap a little, and the items of one row may have any height.
  const floor = (rect: DOMRect): number => (wraps ? rect.bottom - 1 : rect.top + rect.height / 2);
  const solid = rects.filter((rect) => rect.height > 0);
  return solid.filter((rect, i) => {
    const previous = solid[i - 1];
    return !previous || rect.top >= floor(previous);
  }).length;
}

/** How far from its pane's edges an element stops, if it or a box around it is sticky. */
export function stopOf(element: Element): Delta | undefined {
  const sticky = [element, ...ancestorsOf(element)].find((at) => getComputedStyle(at).position === "sticky");
  if (!sticky) return undefined;
  const [{ left, right, top, bottom }, scale] = [getComputedStyle(sticky), scaleOf(sticky) * host.place.scale];
  const along = (start: string, end: string): number =>
    (start === "auto" ? -Number.parseFloat(end) : Number.parseFloat(start)) * scale || 0;
  return { dx: along(left, right), dy: along(top, bottom), dw: 0, dh: 0 };
}

/** Which slide a box shows, if it could be a carousel: it hides some of its like children, or clips and shifts them. */
export function turnOf(element: Element, style: CSSStyleDeclaration, shown: Element[]): string | undefined {
  if (shown.length === 0 || element.childElementCount > MAX_SLIDES) return undefined;
  const slides = element.childElementCount > shown.length ? flatChildren(element) : shown;
  const isLike = ({ localName, classList }: Element): boolean =>
    localName === slides[0]?.localName && classList[0] === slides[0].classList[0];
  if (slides.length > shown.length && slides.every(isLike))
    return digest(slides.map((one) => shown.includes(one)).join());
  if (!/hidden|clip/.test(style.overflowX)) return undefined;
  const shifts = shown.flatMap((child) => {
    const { transform, translate } = getComputedStyle(child);
    return [transform, translate, child instanceof HTMLElement ? child.style.left : ""];
  });
  return digest(shifts.filter((shift) => shift && shift !== "none").join());
}

export function overflows(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.clientWidth === 0) return false;
  if (element.scrollWidth > element.clientWidth + 1) return true;
  // Pages and scrollers are meant to run on downwards, and tight lines of text stick out a little.
  const isPage = element === document.documentElement || element === document.body;
  const runsOn = isPage || /auto|scroll/.test(style.overflowY);
  return !runsOn && element.scrollHeight > element.clientHeight + Number.parseFloat(style.fontSize) / 2;
}

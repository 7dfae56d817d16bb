/** Gathers all that decides whether a person can see an element. The hub draws the conclusions. */
import type { Box, Exam, Ground, Layer, Leaf } from "../../protocol/wire.gen";
import { boxOf, flatChildren, parentOf, viewport } from "../dom";
import { refOf } from "../refs";
import { ownTextNodes } from "../text";
import { tweensOf } from "./animations";
import { isOpaque, pierce } from "./pierce";
import { showsOnHover } from "./sheets";
import type { Tape } from "./tape";

const MAX_VISITS = 300;
const MAX_LEAVES = 8;
const OBJECTS = "img, svg, canvas, video, iframe, input:not([type=hidden]), textarea, select, progress, meter";

/** The styles that an exam reads, each with the values that say nothing. */
const STYLES = Object.entries({
  display: ["block"],
  visibility: ["visible"],
  opacity: ["1"],
  position: ["static"],
  "z-index": ["auto"],
  "overflow-x": ["visible"],
  "overflow-y": ["visible"],
  "content-visibility": ["visible"],
  isolation: ["auto"],
  "mix-blend-mode": ["normal"],
  "will-change": ["auto"],
  clip: ["auto"],
  direction: ["ltr"],
  "flex-direction": ["row", "column"],
  "text-overflow": ["clip"],
  "background-color": ["rgba(0, 0, 0, 0)"],
  "border-top-width": ["0px"],
  "-webkit-text-stroke-width": ["0px"],
  color: [],
  "font-size": [],
  ...Object.fromEntries(
    (
      "transform translate scale rotate perspective filter backdrop-filter contain clip-path mask-image float " +
      "background-image -webkit-line-clamp text-shadow"
    )
      .split(" ")
      .map((name) => [name, ["none"]]),
  ),
} satisfies Record<string, string[]>);
/** These are read as computed, since it matters whether the page set them at all. */
const SIZES = "width height max-width max-height top right bottom left grid-template-rows".split(" ");
const ATTRIBUTES =
  "role hidden inert open popover aria-hidden aria-modal aria-live aria-roledescription data-state".split(" ");

/** The elements below root that hold content themselves, those that are rendered first. */
function leavesOf(root: Element): Element[] {
  const [drawn, undrawn]: [Element[], Element[]] = [[], []];
  const stack = [root];
  for (let visits = 0, at = stack.pop(); at && visits < MAX_VISITS; visits++, at = stack.pop()) {
    const isObject = at.matches(OBJECTS);
    if (isObject || (at.localName !== "slot" && ownTextNodes(at).length > 0)) {
      (at.checkVisibility({ opacityProperty: true, visibilityProperty: true }) ? drawn : undrawn).push(at);
    }
    if (!isObject) stack.push(...flatChildren(at).slice(0, MAX_VISITS).reverse());
  }
  const found = drawn.length > 0 ? drawn : undrawn;
  return found.length <= MAX_LEAVES ? found : [...found.slice(0, MAX_LEAVES / 2), ...found.slice(-MAX_LEAVES / 2)];
}

function textBoxOf(element: Element): Box | undefined {
  const nodes = element.matches(OBJECTS) ? [] : ownTextNodes(element);
  const [first] = nodes;
  if (!first) return undefined;
  const range = new Range();
  range.selectNodeContents(first);
  const last = nodes.findLast((node) => node.parentNode === first.parentNode) ?? first;
  range.setEnd(last, last.length);
  const { x, y, width: w, height: h } = range.getBoundingClientRect();
  return { x, y, w, h };
}

/** The properties that an element's CSS animations set. */
function heldBy(element: Element): string[] {
  return element
    .getAnimations()
    .flatMap((animation) =>
      animation instanceof CSSAnimation && animation.effect instanceof KeyframeEffect
        ? tweensOf(animation.effect.getKeyframes()).map(({ property }) => property)
        : [],
    );
}

function hasLookalike({ localName, classList, previousElementSibling, nextElementSibling }: Element): boolean {
  const isAlike = (other: Element | null): boolean =>
    other?.localName === localName && other.classList[0] === classList[0];
  return classList.length > 0 && (isAlike(previousElementSibling) || isAlike(nextElementSibling));
}

/** Slides lie in one place, and have one size. */
function isSlide({
  localName,
  clientWidth,
  clientHeight,
  previousElementSibling,
  nextElementSibling,
}: Element): boolean {
  return [previousElementSibling, nextElementSibling].some(
    (other) =>
      other?.localName === localName &&
      other.clientWidth === clientWidth &&
      other.clientHeight === clientHeight &&
      getComputedStyle(other).position === "absolute",
  );
}

/** Whether an element lies over the page, unlike the rows of a virtual list and text for screen readers. */
export function isFloating(element: Element, position: string): boolean {
  const placed =
    position === "absolute" &&
    !((hasLookalike(element) || isSlide(element)) && !element.matches("[role=menu], [role=dialog]"));
  return (position === "fixed" || placed) && element.clientWidth !== 1;
}

/** Takes exams of one moment, which share what they read. */
export class Examiner {
  private readonly layers = new Map<Element, Layer>();
  private covers?: Element[];

  constructor(
    private readonly tape: Tape,
    private readonly isRestless: (element: Element) => boolean,
  ) {}

  exam(subject: Element, ground: Ground): Exam {
    const layers: Record<string, Layer> = {};
    const include = (element: Element): string => {
      for (let at: Element | null = element; at && !layers[refOf(at)]; at = parentOf(at))
        layers[refOf(at)] = this.layer(at);
      return refOf(element);
    };
    // A subject that only passes its children on is in no chain of boxes.
    const boxless = getComputedStyle(subject).display === "contents";
    const root = (boxless && flatChildren(subject).at(-1)) || subject;
    const leaves = (ground === "scrolled" ? [] : leavesOf(root)).map((element): Leaf => {
      const text = textBoxOf(element);
      const box = text ?? boxOf(element);
      this.covers ??= [...this.tape.untouchable].filter(isOpaque);
      // A field is often drawn by something that lies over it and lets the pointer through.
      const { over, blends } = pierce(element, box, root, text ? this.covers : []);
      return { ref: include(element), box, text: text !== undefined, over: over.map(include), blends };
    });
    this.tape.name(root);
    return { subject: include(root), ground, viewport: viewport(), layers, leaves };
  }

  private layer(element: Element): Layer {
    const known = this.layers.get(element);
    if (known) return known;
    const [style, computed] = [getComputedStyle(element), element.computedStyleMap()];
    const props: Record<string, string> = {};
    for (const [name, usual] of STYLES) {
      const value = style.getPropertyValue(name);
      if (value && !(usual as string[]).includes(value)) props[name] = value.slice(0, 80);
    }
    if (element.hasAttribute("hidden")) props.display = style.display;
    for (const name of SIZES) {
      const value = String(computed.get(name));
      if (value !== "auto" && value !== "none") props[name] = value.slice(0, 80);
    }
    const attrs: Record<string, string> = {};
    for (const name of ATTRIBUTES)
      if (element.hasAttribute(name)) attrs[name] = element.getAttribute(name)?.slice(0, 40) ?? "";
    for (const state of [":modal", ":popover-open"]) if (element.matches(state)) attrs[state] = "";
    if (ownTextNodes(element).length > 0) attrs[":text"] = "";
    if (element instanceof HTMLElement && (element.style.display === "none" || element.style.visibility === "hidden"))
      attrs[":inline"] = "";
    if (/forwards|both/.test(style.animationFillMode)) attrs[":held"] = heldBy(element).join(" ");
    const parent = parentOf(element);
    const { scrollLeft: x, scrollTop: y, scrollWidth: w, scrollHeight: h } = element;
    const hides =
      props.opacity === "0" ||
      props.display === "none" ||
      (props.visibility && parent && !this.layer(parent).node.props?.visibility);
    const layer: Layer = {
      // Boxes stay in the frame's own coordinates, like the viewport that they are judged against.
      node: { ...this.tape.node(element, ""), box: boxOf(element), props },
      attrs,
      scroll: props["overflow-x"] || props["overflow-y"] || props.height || !parent ? { x, y, w, h } : undefined,
      alike: hasLookalike(element),
      appeared: this.tape.appeared.get(element),
      onHover: Boolean(hides) && showsOnHover(element),
      restless: this.isRestless(element),
    };
    this.layers.set(element, layer);
    return layer;
  }
}

/** Why one element looks as it does. */
import { fail } from "../protocol/failure";
import type { Inspection, InspectQuery, Playing } from "../protocol/wire.gen";
import { pathOf } from "./anchors";
import { parentOf } from "./dom";
import { itemOf } from "./item";
import { lengths, nodeOf, pageOf } from "./node";
import { ownAnimations, withoutPreviews } from "./rest";
import { selectOne } from "./select";
import { stackingOf } from "./stacking";

/** Each property, and the values of it that say nothing. */
type Usual = Record<string, RegExp>;

const NEVER = /^$/;
const MODEL: Usual = { padding: /^0px$/, "border-width": /^0px$/, margin: /^0px$/, "box-sizing": NEVER };
const PLACEMENT: Usual = {
  display: NEVER,
  position: /^static$/,
  inset: /^auto$/,
  float: /^none$/,
  flex: /^0 1 auto$/,
  "grid-area": /^auto$/,
  "align-self": /^auto$/,
  "justify-self": /^auto$/,
  order: /^0$/,
  "min-width": /^(auto|0px)$/,
  "max-width": /^none$/,
  "min-height": /^(auto|0px)$/,
  "max-height": /^none$/,
};
const LOOKS: Usual = {
  color: NEVER,
  "background-color": /^rgba\(0, 0, 0, 0\)$/,
  "font-size": NEVER,
  "font-weight": /^400$/,
  "line-height": /^normal$/,
  "text-align": /^start$/,
  "white-space": /^normal$/,
  "text-overflow": /^clip$/,
  "border-radius": /^0px$/,
  "box-shadow": /^none$/,
  overflow: /^visible$/,
  opacity: /^1$/,
  visibility: /^visible$/,
  "z-index": /^auto$/,
  transform: /^none$/,
  "pointer-events": /^auto$/,
  transition: /^all$/,
};

function unusual(style: CSSStyleDeclaration, usual: Usual): Record<string, string> {
  const telling = Object.entries(usual).filter(([name, pattern]) => !pattern.test(style.getPropertyValue(name)));
  return Object.fromEntries(telling.map(([name]) => [name, lengths(style.getPropertyValue(name))]));
}

function contentSize(element: Element, style: CSSStyleDeclaration): string {
  const inside = (size: number, ...paddings: string[]): string =>
    lengths(`${paddings.reduce((left, padding) => left - Number.parseFloat(padding), size)}px`);
  const { clientWidth, clientHeight } = element;
  return `${inside(clientWidth, style.paddingLeft, style.paddingRight)}x${inside(clientHeight, style.paddingTop, style.paddingBottom)}`;
}

function playing(animation: Animation): Playing {
  const effect = animation.effect as KeyframeEffect;
  const { duration, iterations = 1, progress, easing } = effect.getComputedTiming();
  const frames = effect.getKeyframes();
  const properties = new Set(frames.flatMap(Object.keys));
  for (const name of ["offset", "computedOffset", "easing", "composite"]) properties.delete(name);
  const kind = animation instanceof CSSTransition ? "transition" : animation.id || "script";
  return {
    name: animation instanceof CSSAnimation ? animation.animationName : kind,
    properties: [...properties],
    state: animation.playState,
    duration: Number(duration) || 0,
    easing: easing === "linear" ? frames[0]?.easing : easing,
    iterations: Number.isFinite(iterations) ? iterations : 0,
    progress: progress ?? 0,
  };
}

export function inspect({ selector, styles = [] }: InspectQuery): Inspection {
  const element = selectOne(selector);
  const unknown = styles.find((name) => !CSS.supports(name, "initial"));
  if (unknown !== undefined) throw fail("bad_input", `${JSON.stringify(unknown)} is not a CSS property`, "correct it");
  return withoutPreviews(() => {
    const style = getComputedStyle(element);
    const [node, parent] = [nodeOf(element), parentOf(element)];
    node.anchors.path = pathOf(element);
    node.props = Object.fromEntries(
      ["href", "src", "type"]
        .flatMap((name) => element.getAttributeNode(name) ?? [])
        .map(({ name, value }) => [name, value.slice(0, 300)]),
    );
    const model = unusual(style, MODEL);
    if (element.clientWidth > 0) model.content = contentSize(element, style);
    if (element.scrollWidth > element.clientWidth + 1 || element.scrollHeight > element.clientHeight + 1)
      model.overflowing = `${element.scrollWidth}x${element.scrollHeight}`;
    const asked = styles.map((name) => [name, style.getPropertyValue(name)]);
    const animations = element.getAnimations().filter((animation) => !ownAnimations.has(animation));
    return {
      page: pageOf(),
      node,
      item: itemOf(element),
      model,
      parent: parent ? nodeOf(parent, "") : undefined,
      placement: unusual(style, PLACEMENT),
      stacking: stackingOf(element).slice(0, 6),
      styles: asked.length > 0 ? Object.fromEntries(asked) : unusual(style, LOOKS),
      animations: animations.slice(0, 10).map(playing),
    };
  });
}

/** The stacking contexts that decide what an element is painted over. */
import type { Node } from "../protocol/wire.gen";
import { ancestorsOf, parentOf } from "./dom";
import { nodeOf } from "./node";

/** Any other value of one of these makes a stacking context. */
const NEUTRAL = Object.entries({
  opacity: "1",
  isolation: "auto",
  "mix-blend-mode": "normal",
  ...Object.fromEntries(
    "transform translate rotate scale perspective filter backdrop-filter clip-path mask-image view-transition-name"
      .split(" ")
      .map((name) => [name, "none"]),
  ),
});

/** The properties that make an element a stacking context; undefined if it is none. */
export function stackingCause(element: Element): Record<string, string> | undefined {
  const style = getComputedStyle(element);
  const parent = parentOf(element);
  const takesIndex = style.position !== "static" || (parent && /flex|grid/.test(getComputedStyle(parent).display));
  const causes = NEUTRAL.map(([name, neutral]) => [name, style.getPropertyValue(name), neutral]).filter(
    ([, value, neutral]) => value && value !== neutral,
  );
  if (takesIndex && style.zIndex !== "auto") causes.push(["z-index", style.zIndex]);
  if (/fixed|sticky/.test(style.position)) causes.push(["position", style.position]);
  if (/layout|paint|strict|content/.test(style.contain)) causes.push(["contain", style.contain]);
  if (/transform|opacity|filter|translate|scale|rotate/.test(style.willChange))
    causes.push(["will-change", style.willChange]);
  if (element.matches(":modal, :popover-open")) causes.push(["layer", "top"]);
  return causes.length > 0 ? Object.fromEntries(causes.map(([name, value]) => [name, value])) : undefined;
}

/** The stacking contexts that an element is or is in, innermost first, leaving out the root's. */
export function stackingOf(element: Element): Node[] {
  return [element, ...ancestorsOf(element)].flatMap((at) => {
    const props = at === document.documentElement ? undefined : stackingCause(at);
    return props ? [{ ...nodeOf(at, ""), props }] : [];
  });
}

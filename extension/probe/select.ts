import { fail } from "../protocol/failure";
import { queryDeep, shadowOf } from "./dom";
import { elementOf, isRef, refOf } from "./refs";

/** Joins the selector of a shadow host to a selector within its tree. */
export const INTO_SHADOW = " >> ";

/** Matching part of a value would let a password be read letter by letter. The name may be escaped. */
const SPELLS_A_VALUE = /\[[^\]=]*(value|\\|\/\*)[^=]*[\^$*~|]=/i;

/** Every element that a ref or a CSS selector names, in shadow trees too. */
export function selectAll(selector: string): Element[] {
  if (isRef(selector)) return [elementOf(selector)];
  if (SPELLS_A_VALUE.test(selector)) {
    throw fail(
      "not_allowed",
      "a selector may not match part of a value attribute",
      "match the whole value, or its label",
    );
  }
  const [first = "", ...inner] = selector.split(INTO_SHADOW);
  try {
    return inner.reduce(
      (hosts, part) => hosts.flatMap((element) => [...(shadowOf(element)?.querySelectorAll(part) ?? [])]),
      queryDeep(first),
    );
  } catch {
    throw fail("bad_input", `${JSON.stringify(selector)} is not a CSS selector or a ref`, "correct it");
  }
}

export function selectOne(selector: string): Element {
  const [element, ...others] = selectAll(selector);
  const quoted = JSON.stringify(selector);
  if (!element)
    throw fail("no_match", `nothing matches ${quoted}`, "see page_map or layout_snapshot for what is there");
  if (others.length === 0) return element;
  const refs = [element, ...others.slice(0, 4)].map(refOf).join(", ");
  throw fail("ambiguous", `${others.length + 1} elements match ${quoted}`, `narrow it, or use a ref: ${refs}`);
}

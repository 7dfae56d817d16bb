/** Describes an element as a person meets it. */
import { computeAccessibleName } from "dom-accessibility-api";
import { placed } from "../protocol/box";
import type { Item } from "../protocol/wire.gen";
import { classOf, idOf, testIdOf } from "./anchors";
import { boxOf } from "./dom";
import { host } from "./host";
import { refOf } from "./refs";
import { CONTROLS, GROUPS, isNamed, roleOf } from "./roles";
import { isSecret } from "./secrets";
import { type Clippers, obstacleOf } from "./sight";
import { textOf } from "./text";

const MASK = "•••";
const MAX_NAME = 200;
const MAX_ICON_PARTS = 16;
const ARIA_STATES = "checked pressed selected expanded disabled required readonly invalid current busy".split(" ");

/** Classes that say how an element looks, as Tailwind's do, and nothing of what it is. */
const UTILITY = new RegExp(
  [
    /[:[/.!]/,
    /^(absolute|relative|fixed|block|inline|hidden|flex|grow|shrink|border|rounded|shadow|transition|peer|group|sr-only)$/,
    /^-?([mp][xytrblse]?|[wh]|size|gap|inset|top|right|bottom|left|z|grow|shrink|border|ring|duration|opacity)-(\d+|px|full|auto)$/,
    /^(bg|rounded|shadow|font|items|justify|shrink|flex|inline|outline|cursor|transition|appearance|whitespace|overflow|leading|m(in|ax)-[wh])-/,
    /^(text|border|ring|fill|stroke)-([a-z]+-\d+|\d?xl|xs|sm|base|lg|white|black|current|transparent|left|center|right)$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** Icon fonts draw with characters of private use, which say nothing as text. */
export function plain(text: string, limit: number): string {
  return text
    .slice(0, 20 * limit)
    .replace(/[\s\p{Co}\u200b\u00ad]+/gu, " ")
    .trim()
    .slice(0, limit)
    .toWellFormed();
}

/** A name takes in the values of the fields that it is made from. */
function withoutSecrets(name: string, element: Element): string {
  const labels = element instanceof HTMLInputElement ? (element.labels ?? []) : [];
  return [element, ...labels, ...(element.ariaLabelledByElements ?? [])]
    .flatMap((source) => [source, ...source.querySelectorAll("input, select, textarea")])
    .reduce((text, field) => {
      const value = isSecret(field) && contentOf(field);
      return value ? text.replaceAll(value, MASK) : text;
    }, name);
}

export function nameOf(element: Element, role: string): string {
  if (GROUPS.has(role) && !isNamed(element) && !element.matches("fieldset, table")) return "";
  const known = CONTROLS.has(role) || GROUPS.has(role) || role === "heading" || role === "img";
  const options = {
    computedStyleSupportsPseudoElements: element.localName !== "input",
    hidden: !element.checkVisibility(),
  };
  const name = known || isNamed(element) ? withoutSecrets(computeAccessibleName(element, options), element) : "";
  const isField = element.matches("input, textarea, select, [contenteditable]");
  const shown = (): string => (isField || GROUPS.has(role) ? "" : textOf(element, MAX_NAME));
  return plain(name || element.getAttribute("placeholder") || shown() || element.getAttribute("title") || "", MAX_NAME);
}

function contentOf(field: Element): string {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(", ");
  if (field instanceof HTMLTextAreaElement) return field.value;
  if (field instanceof HTMLInputElement)
    return /^(checkbox|radio|button|submit|reset|image)$/.test(field.type) ? "" : field.value;
  if (field instanceof HTMLElement && field.isContentEditable) return textOf(field);
  if (field.matches("[role=combobox]") && !field.querySelector("input")) return textOf(field);
  return field.getAttribute("aria-valuetext") ?? field.getAttribute("aria-valuenow") ?? "";
}

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled") || element.closest("[aria-disabled=true]") !== null;
}

function stateOf(element: Element): string[] {
  const state = new Set<string>();
  for (const name of ARIA_STATES) {
    const value = element.getAttribute(`aria-${name}`);
    if (value === "false" && name === "expanded") state.add("collapsed");
    else if (value && value !== "false") state.add(value === "mixed" ? value : name);
  }
  if (element instanceof HTMLInputElement && (element.checked || element.indeterminate))
    state.add(element.indeterminate ? "mixed" : "checked");
  if (element.localName === "summary") state.add(element.matches("[open] > *") ? "expanded" : "collapsed");
  if (isDisabled(element)) state.add("disabled");
  if (element.matches(":required")) state.add("required");
  if (element.matches("[readonly]")) state.add("readonly");
  if (element.matches(":user-invalid")) state.add("invalid");
  if (element.matches(":focus")) state.add("focused");
  return [...state];
}

/** What a drawn or lettered icon is called: by its symbol, by its library's attribute, or by its class. */
function iconOf(control: Element): string {
  if (control.getElementsByTagName("*").item(MAX_ICON_PARTS)) return "";
  const icon = control.querySelector("svg, i") ?? control.querySelector("[class*=icon]");
  if (!icon) return "";
  const symbol = icon.querySelector("use")?.href.baseVal.split("#")[1];
  const named = symbol || icon.getAttribute("data-icon") || testIdOf(icon) || longestClass(icon);
  return named || (icon.parentElement ? longestClass(icon.parentElement) : "");
}

function longestClass(element: Element): string {
  return classOf(element)
    .split(" ")
    .filter((name) => !UTILITY.test(name))
    .reduce((a, b) => (b.length >= a.length ? b : a), "");
}

/** What tells a control with no name from the others. */
export function hintOf(element: Element): string {
  return testIdOf(element) || idOf(element) || element.getAttribute("name") || iconOf(element) || longestClass(element);
}

export function itemOf(element: Element, role = roleOf(element) || element.localName, known?: Clippers): Item {
  const name = nameOf(element, role);
  const content = contentOf(element);
  const state = stateOf(element);
  const telling =
    CONTROLS.has(role) ||
    role === "overlay" ||
    role === "scroller" ||
    (role === element.localName && !GROUPS.has(role));
  return {
    ref: refOf(element),
    role: role.slice(0, 40),
    name: name || undefined,
    hint: (!name && telling && hintOf(element).slice(0, 40)) || undefined,
    value: (content && (isSecret(element) ? MASK : plain(content, 80))) || undefined,
    state: state.length > 0 ? state : undefined,
    box: placed(boxOf(element), host.place),
    obstacle: obstacleOf(element, CONTROLS.has(role), known),
    frame: element instanceof HTMLIFrameElement ? host.frameOf(element) : undefined,
  };
}

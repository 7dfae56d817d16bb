/** The parts of an action that only a script can do. */
import { fail } from "../protocol/failure";
import type { Action, None, Readied } from "../protocol/wire.gen";
import { focusedElement, isWithin, shadowOf } from "./dom";
import { selectOne } from "./select";

/** Fields whose keys depend on the locale, or that take none. */
const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;
const KEYLESS = /^(button|submit|reset|checkbox|radio|file|image)$/;

function announce(field: Element): void {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** A label or a custom element stands for the field that it holds. */
function fieldIn(element: Element): Element {
  if (element instanceof HTMLLabelElement) return element.control ?? element;
  return (element.localName.includes("-") && shadowOf(element)?.querySelector("input, textarea, select")) || element;
}

function choose(field: Element, wanted: string): void {
  if (!(field instanceof HTMLSelectElement))
    throw fail("bad_input", "the element is not a <select>", "click it, and then click the option");
  const options = [...field.options];
  const same = (text: string): boolean => text.trim().toLowerCase() === wanted.trim().toLowerCase();
  const option =
    options.find(({ label }) => label === wanted) ??
    options.find(({ value }) => value === wanted) ??
    options.find(({ label }) => same(label));
  if (!option || option.matches(":disabled")) {
    const cause = option ? "that option is disabled" : "no option has that label or value";
    throw fail("no_match", cause, "list them with element_search, mode selector, on its option elements");
  }
  field.focus();
  if (field.multiple) option.selected = true;
  else field.selectedIndex = option.index;
  announce(field);
}

function pick(field: HTMLInputElement, value: string): void {
  const before = field.value;
  field.value = value;
  if (field.value.toLowerCase() !== value.toLowerCase()) {
    field.value = before;
    throw fail("bad_input", `a ${field.type} field does not take that value`, "give it as in HTML, such as 2030-01-31");
  }
  announce(field);
}

/** Gives an element the keyboard; for typing, with its text selected, so that the new text replaces it. */
export function ready({ verb, selector = "", text = "" }: Action): Readied {
  const field = fieldIn(selectOne(selector));
  if (verb === "select") {
    choose(field, text);
    return { done: true };
  }
  const isInput = field instanceof HTMLInputElement;
  const isBox = (isInput && !KEYLESS.test(field.type)) || field instanceof HTMLTextAreaElement;
  const isEditor = field instanceof HTMLElement && (field.isContentEditable || field.matches("[role=textbox]"));
  if (verb === "type" && ((!isBox && !isEditor) || (isBox && field.readOnly)))
    throw fail("bad_input", `the element ${isBox ? "is read-only" : "takes no text"}`, "choose a text field");
  const focusable = field.closest("[contenteditable]:not([contenteditable=false])") ?? field;
  if (focusable instanceof HTMLElement || focusable instanceof SVGElement) focusable.focus({ preventScroll: true });
  const focused = focusedElement();
  if (focusable !== document.body && !(focused && isWithin(focused, focusable)))
    throw fail("bad_input", "the element does not take the keyboard", "click it, then leave selector out");
  if (verb !== "type") return {};
  if (isInput && PICKED.test(field.type)) {
    pick(field, text);
    return { done: true };
  }
  if (isBox) field.select();
  else getSelection()?.selectAllChildren(field);
  return {};
}

/** Stands in for real input. The page can tell these events from a person's, and CSS sees no hover. */
export function mimic({ verb, selector, text = "", key }: Action): None {
  const element = selector ? selectOne(selector) : (focusedElement() ?? document.body);
  const { x, y, width, height } = element.getBoundingClientRect();
  const init = { bubbles: true, cancelable: true, composed: true, clientX: x + width / 2, clientY: y + height / 2 };
  const fire = (types: string): void => {
    for (const type of types.split(" "))
      element.dispatchEvent(new (type.startsWith("pointer") ? PointerEvent : MouseEvent)(type, init));
  };
  if (verb === "click" || verb === "hover") fire("pointerover mouseover pointermove mousemove");
  if (verb === "click") {
    fire("pointerdown mousedown");
    if (element instanceof HTMLElement) element.focus();
    fire("pointerup mouseup click");
  }
  if (verb === "type") document.execCommand(text ? "insertText" : "delete", false, text);
  for (const type of key ? ["keydown", "keyup"] : []) element.dispatchEvent(new KeyboardEvent(type, { ...init, key }));
  return {};
}

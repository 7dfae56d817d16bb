import type { Anchors } from "../protocol/wire.gen";
import { INTO_SHADOW } from "./select";
import { labelOf } from "./text";

export const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

const MAX_CLASSES = 300;

/** Ids that a library makes up as it renders, which are neither in the source nor the same next time. */
const GENERATED_ID = /[:«]|_[rR]_|^(radix|headlessui|mui|react-aria|ember|mat|cdk|rc|v)[-_]?\w*-?\d|\d{5}|[\da-f]{8}-/;

export function idOf(element: Element): string {
  const id = element.getAttribute("id") ?? "";
  return GENERATED_ID.test(id) ? "" : id.slice(0, 200);
}

export function testIdOf(element: Element): string {
  for (const name of TEST_IDS) {
    const value = element.getAttribute(name);
    if (value) return value.slice(0, 200);
  }
  return "";
}

/** A long list is cut between two classes, so that each one that is given selects the element. */
export function classOf(element: Element): string {
  const all = element.getAttribute("class")?.trim().replace(/\s+/g, " ") ?? "";
  const gap = all.length > MAX_CLASSES ? all.lastIndexOf(" ", MAX_CLASSES) : -1;
  return all.slice(0, gap < 0 ? MAX_CLASSES : gap);
}

/** The anchors that cost nothing to read, which is all but the path. */
export function anchorsOf(element: Element): Anchors {
  return {
    id: idOf(element) || undefined,
    testId: testIdOf(element) || undefined,
    class: classOf(element) || undefined,
    label: labelOf(element) || undefined,
  };
}

function stepOf(element: Element): string {
  const id = idOf(element);
  if (id) return `#${CSS.escape(id)}`;
  let position = 1;
  for (let other = element.previousElementSibling; other; other = other.previousElementSibling) {
    if (other.localName === element.localName) position++;
  }
  const kind = CSS.escape(element.localName);
  return element.matches(":only-of-type") ? kind : `${kind}:nth-of-type(${position})`;
}

/** A selector for the element alone, no longer than it needs to be to say where the element is. */
export function pathOf(element: Element): string {
  const steps: string[] = [];
  for (let at: Element | null = element; at; at = at.parentElement) {
    steps.unshift(stepOf(at));
    if (at === document.body || idOf(at)) break;
  }
  const root = element.getRootNode() as Document | ShadowRoot;
  const tail = (length: number): string => steps.slice(-length).join(" > ");
  const enough = [3, 6, 10].find((length) => length < steps.length && root.querySelectorAll(tail(length)).length === 1);
  const path = tail(enough ?? steps.length);
  return root instanceof ShadowRoot ? pathOf(root.host) + INTO_SHADOW + path : path;
}

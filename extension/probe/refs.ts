/** A ref names one element for as long as that element lasts, and never another. */
import { fail } from "../protocol/failure";
import { host } from "./host";

const refs = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((number) => elements.delete(number));
let next = 1;

/** Numbering goes on from floor, where the tab's earlier documents left it. Returns the next number. */
export function continueRefs(floor: number): number {
  next = Math.max(next, floor);
  return next;
}

export function refOf(element: Element): string {
  let number = refs.get(element);
  if (number === undefined) {
    number = next++;
    refs.set(element, number);
    elements.set(number, new WeakRef(element));
    collected.register(element, number);
  }
  return host.frame === 0 ? `e${number}` : `f${host.frame}e${number}`;
}

export function isRef(text: string): boolean {
  return /^(f\d+)?e\d+$/.test(text);
}

export function elementOf(ref: string): Element {
  const element = elements.get(Number(ref.slice(ref.indexOf("e") + 1)))?.deref();
  if (element?.isConnected) return element;
  throw fail("stale_ref", `${ref} is no longer in the page`, "get a fresh ref from page_map or layout_snapshot");
}

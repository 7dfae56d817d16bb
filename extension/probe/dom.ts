/** The page as it is rendered: shadow trees in place of their hosts' children, and slots filled. */
import type { Box } from "../protocol/wire.gen";
import { host } from "./host";

const SHADOW_HOSTS = new Set(
  "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" "),
);
const UNRENDERED = new Set("head script style link meta template noscript title defs desc".split(" "));

export function shadowOf(element: Element): ShadowRoot | null {
  if (element.shadowRoot) return element.shadowRoot;
  const name = element.localName;
  const able = (SHADOW_HOSTS.has(name) || name.includes("-")) && element instanceof HTMLElement;
  return able && element !== host.overlay ? host.closedRoot(element) : null;
}

export function isContent(element: Element): boolean {
  return element !== host.overlay && !UNRENDERED.has(element.localName);
}

/** For a sheet's selector, which may be for another browser, or have a namespace that only its sheet knows. */
export function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** The parent in the markup, which for the top of a shadow tree is its host. */
export function ownerOf(element: Element): Element | null {
  const parent = element.parentNode;
  return parent instanceof ShadowRoot ? parent.host : element.parentElement;
}

export function flatParent(element: Element): Element | null {
  if (element.assignedSlot) return element.assignedSlot;
  const root = element.parentElement && shadowOf(element.parentElement);
  if (root?.mode !== "closed") return ownerOf(element);
  // A closed tree keeps its slots from assignedSlot.
  return [...root.querySelectorAll("slot")].find((slot) => slot.assignedElements().includes(element)) ?? root.host;
}

export function flatChildren(element: Element): Element[] {
  const assigned = element instanceof HTMLSlotElement ? element.assignedElements() : [];
  if (assigned.length > 0) return assigned.filter(isContent);
  return markupChildren(shadowOf(element) ?? element).filter(isContent);
}

/** A form's `children` is its field of that name, if it has one. */
export function markupChildren(parent: ParentNode | null): Element[] {
  const children: Element[] = [];
  for (let child = parent?.firstElementChild; child; child = child.nextElementSibling) children.push(child);
  return children;
}

function isBoxless(element: Element): boolean {
  return getComputedStyle(element).display === "contents";
}

/** The nearest ancestor that has a box. */
export function parentOf(element: Element): Element | null {
  let parent = flatParent(element);
  while (parent && isBoxless(parent)) parent = flatParent(parent);
  return parent;
}

/** The children that have boxes, looking through those that only pass theirs on. */
export function childrenOf(element: Element): Element[] {
  return flatChildren(element).flatMap((child) => {
    if (child.checkVisibility()) return [child];
    return isBoxless(child) ? childrenOf(child) : [];
  });
}

export function* ancestorsOf(element: Element): Generator<Element> {
  for (let parent = parentOf(element); parent; parent = parentOf(parent)) yield parent;
}

/** Whether inner is outer or is rendered inside it. */
export function isWithin(inner: Element, outer: Element): boolean {
  for (let at: Element | null = inner; at; at = flatParent(at)) if (at === outer) return true;
  return false;
}

export function boxOf(element: Element): Box {
  const rect = element.getBoundingClientRect();
  return { x: rect.x, y: rect.y, w: rect.width, h: rect.height };
}

export function viewport(): Box {
  return { x: 0, y: 0, w: innerWidth, h: innerHeight };
}

/** Every shadow root below root. This walks the whole page. */
export function shadowRoots(root: Document | ShadowRoot = document, found: ShadowRoot[] = []): ShadowRoot[] {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const shadow = shadowOf(node as Element);
    if (shadow) {
      found.push(shadow);
      shadowRoots(shadow, found);
    }
  }
  return found;
}

/** The matches in the document and in every shadow tree. This walks the whole page. */
export function queryDeep(selector: string): Element[] {
  return [document, ...shadowRoots()]
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .filter((element) => element !== host.overlay);
}

export function focusedElement(): Element | null {
  let active = document.activeElement;
  for (let inner = active; inner; inner = shadowOf(inner)?.activeElement ?? null) active = inner;
  return active;
}

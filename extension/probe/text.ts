import { isContent, shadowOf } from "./dom";

/** How many nodes are visited for one element's text, however large the element is. */
const MAX_VISITS = 400;

function tidy(text: string, limit: number): string {
  return text.replace(/\s+/g, " ").trim().slice(0, limit).toWellFormed();
}

/** Whether the text that shows in an element is that of its children. */
function isPlain(element: Element): boolean {
  return !element.shadowRoot && !/-|^textarea$|^slot$/.test(element.localName) && isContent(element);
}

/** The start of the text in and below an element. What is in a form field is never read. */
export function textOf(element: Element, limit = 80): string {
  const first = element.firstChild;
  if (first instanceof Text && !first.nextSibling && isPlain(element))
    return tidy(first.data.slice(0, 50 * limit), limit);
  let text = "";
  let visits = 0;
  const visit = (node: Node): boolean => {
    if (node instanceof Text) {
      // Frameworks split one string over several text nodes, so only an element makes a gap. Punctuation closes it.
      if (/^[.,;:%!?)]/.test(node.data)) text = text.trimEnd();
      text = (text + node.data.slice(0, 50 * limit)).replace(/\s+/g, " ");
      return text.length <= limit + 1;
    }
    if (++visits > MAX_VISITS) return false;
    if (!(node instanceof Element) || !isContent(node) || node.localName === "textarea") return true;
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    if (assigned.length > 0) return assigned.every(visit);
    text += " ";
    // Asking for a closed root costs too much to do for every div.
    const root = node.shadowRoot ?? (node.localName.includes("-") ? shadowOf(node) : null) ?? node;
    for (let child = root.firstChild; child; child = child.nextSibling) if (!visit(child)) return false;
    text += " ";
    return true;
  };
  visit(element);
  return tidy(text, limit);
}

/** What an element's text begins with, as far as a glance can tell. */
export function openingOf(element: Element): string {
  let node: Node | null = element;
  for (let steps = 0; node && steps < 12; steps++) {
    // A cut may have split the last character.
    if (node instanceof Text && /\S/.test(node.data)) return tidy(node.data.slice(0, 60), 60).replace(/\ufffd$/, "");
    if (node instanceof Element) node = isPlain(node) ? node.firstChild : null;
    else node = node.nextSibling;
  }
  return "";
}

export function ownTextNodes(element: Element): Text[] {
  const nodes: Text[] = [];
  if (element.localName === "textarea") return nodes;
  const take = (node: Node): void => {
    if (node instanceof Text && /\S/.test(node.data)) nodes.push(node);
    else if (node instanceof HTMLSlotElement) node.assignedNodes().forEach(take);
  };
  for (let child = (shadowOf(element) ?? element).firstChild; child; child = child.nextSibling) take(child);
  return nodes;
}

/** The text that an element holds itself, rather than through a child. */
export function ownText(element: Element, limit: number): string {
  const nodes = ownTextNodes(element).slice(0, 8);
  return tidy(nodes.map((node) => node.data.slice(0, 4 * limit)).join(""), limit);
}

/** What an element is called when it has no text. */
export function labelOf(element: Element): string {
  for (const name of ["aria-label", "alt", "placeholder", "title", "name"]) {
    const value = element.getAttribute(name);
    if (value) return tidy(value, 80);
  }
  return "";
}

/** What an element is told by: its text, else its label, else the end of its address. */
export function wordsOf(element: Element): string {
  return textOf(element) || labelOf(element) || (element.getAttribute("src") ?? "").slice(-80);
}

/** What an element is to someone who uses the page. */
import { getRole } from "dom-accessibility-api";

const words = (list: string): Set<string> => new Set(list.split(" "));

/** "clickable" is ours, for what only its cursor or a handler shows to be a control. */
export const CONTROLS = words(
  "link button textbox searchbox combobox checkbox radio switch slider spinbutton tab option treeitem " +
    "menuitem menuitemcheckbox menuitemradio clickable",
);
/** "overlay" and "scroller" are ours, for a fixed box and for one that scrolls. */
export const GROUPS = words(
  "banner navigation main complementary contentinfo search form region dialog alertdialog menu menubar listbox " +
    "tablist tabpanel toolbar tree grid table radiogroup group alert status tooltip overlay scroller",
);
/** What is worth a line although nothing can be done with it. */
export const SIGHTS = words("heading img iframe progressbar canvas video");

export const CONTROL_SELECTOR = `a[href], button, input:not([type=hidden]), select, textarea, summary, [contenteditable], [onclick], [role]`;

const BY_KIND: Record<string, string> = { iframe: "iframe", canvas: "canvas", video: "video", search: "search" };

export function isNamed(element: Element): boolean {
  return element.hasAttribute("aria-label") || element.hasAttribute("aria-labelledby");
}

/** The role that the markup gives an element; "" if it has none that matters. */
export function roleOf(element: Element): string {
  const kind = element.localName;
  const role = getRole(element) ?? "";
  if (role.startsWith("doc-") && element.matches("a[href]")) return "link";
  if (element.hasAttribute("role") && role && kind !== "iframe") return role;
  if (element instanceof HTMLSelectElement) return "combobox";
  if (element instanceof HTMLInputElement) return role || (/file|color/.test(element.type) ? "button" : "textbox");
  if (element instanceof HTMLElement && element.isContentEditable && element.hasAttribute("contenteditable"))
    return "textbox";
  if (role === "region" || role === "form" || role === "group")
    return isNamed(element) || kind === "fieldset" ? role : "";
  if (role === "banner" || role === "contentinfo")
    return element.parentElement?.closest("article, aside, main, nav, section") ? "" : role;
  return role || (BY_KIND[kind] ?? "");
}

/** The role that an element's styles and handlers suggest, when its markup gives none. */
export function apparentRole(element: Element, style: CSSStyleDeclaration, inheritsPointer: boolean): string {
  if (element === document.body || element === document.documentElement) return "";
  const invites =
    (style.cursor === "pointer" && !inheritsPointer) || element.matches("[onclick], [draggable=true], [tabindex='0']");
  const labels = element instanceof HTMLLabelElement && element.control?.checkVisibility();
  if (style.position === "fixed" && !(invites && element.childElementCount <= 1)) return "overlay";
  if (/auto|scroll/.test(style.overflow)) {
    const spare = Math.max(element.scrollHeight - element.clientHeight, element.scrollWidth - element.clientWidth);
    if (spare > 4) return "scroller";
  }
  if (!invites || labels || element.getBoundingClientRect().height === 0) return "";
  return (element.shadowRoot ?? element).querySelector(CONTROL_SELECTOR) ? "" : "clickable";
}

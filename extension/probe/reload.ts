/** Whether reloading the page would cost the user anything, and whether it would show anything new. */
import { digest } from "../protocol/ids";
import type { Keep, Text } from "../protocol/wire.gen";
import { queryDeep } from "./dom";
import { host } from "./host";

const HOT_SCRIPT =
  /@vite\/client|hot-update|hmr[-_]client|webpack-dev-server|react-refresh|live-?reload|browser-sync|\/static\/js\/bundle\.js|\/_next\/static\/(chunks\/webpack\.js|development)/i;
/** The clients that fetch each update, and the addresses that they fetch. */
const FETCHING_CLIENT = /@vite\/client/;
const UPDATE = /[?&]t=\d{13}|\.hot-update\./;
const DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], :popover-open";

function hasLoaded(pattern: RegExp): boolean {
  return (
    [...document.scripts].some(({ src }) => pattern.test(src)) ||
    performance.getEntriesByType("resource").some(({ name }) => pattern.test(name))
  );
}

function hasHotReload(): boolean {
  const reloads = ({ text }: HTMLScriptElement): boolean =>
    /new (WebSocket|EventSource)/.test(text) && text.includes("location.reload");
  return hasLoaded(HOT_SCRIPT) || [...document.scripts].some(reloads);
}

let watch: PerformanceObserver | null | undefined;
let updates = 0;

function count(entries: PerformanceEntryList): void {
  updates += entries.filter(({ name }) => UPDATE.test(name)).length;
}

/** Counts the hot updates since it was first asked; nothing, for a page whose updates cannot be seen. */
export function hotUpdates(): string | undefined {
  if (watch === undefined) {
    // The page's own list of resources fills up, and an observer hears of those after that too.
    const seen = hasLoaded(FETCHING_CLIENT) || hasLoaded(UPDATE);
    watch = seen ? new PerformanceObserver((list) => count(list.getEntries())) : null;
    watch?.observe({ type: "resource" });
  }
  if (!watch) return undefined;
  count(watch.takeRecords());
  return String(updates);
}

function differsFromMarkup(field: Element): boolean {
  if (field instanceof HTMLSelectElement) {
    const marked = [...field.options].some((option) => option.defaultSelected);
    return marked
      ? [...field.options].some((option) => option.selected !== option.defaultSelected)
      : field.selectedIndex > 0;
  }
  if (field instanceof HTMLTextAreaElement) return field.value !== field.defaultValue;
  if (!(field instanceof HTMLInputElement) || /^(hidden|range|color)$/.test(field.type)) return false;
  return /^(checkbox|radio)$/.test(field.type)
    ? field.checked !== field.defaultChecked
    : field.value !== field.defaultValue;
}

/** Frameworks write what is typed back into the markup, so a field that was used counts too. */
function hasUnsavedInput(): boolean {
  const emptied = (element: Element): boolean =>
    (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) && element.value === "";
  const used = host.used().some((element) => element.isConnected && !emptied(element));
  return used || queryDeep("input, textarea, select").some(differsFromMarkup);
}

export function keep(): Keep {
  if (hasHotReload()) return { reason: "hotReload" };
  if (hasUnsavedInput()) return { reason: "unsavedInput" };
  const open = queryDeep(DIALOGS).some((dialog) => dialog.checkVisibility({ visibilityProperty: true }));
  return open ? { reason: "openDialog" } : {};
}

/** A digest of the page's own markup, styles and scripts as its server would give them now. */
export async function served(): Promise<Text> {
  const files = performance
    .getEntriesByType("resource")
    .map(({ name }) => new URL(name))
    .filter((url) => url.origin === location.origin && /\.(css|m?js)$/.test(url.pathname));
  const addresses = [location.href, ...new Set(files.map(String))].slice(0, 40);
  const read = async (address: string): Promise<string> => {
    const response = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout(1000) });
    return digest(await response.text());
  };
  const digests = await Promise.allSettled(addresses.map(read));
  return { text: digest(digests.map((one) => (one.status === "fulfilled" ? one.value : "")).join()) };
}

/** Whether reloading the page would cost the user anything, and whether it would show anything new. */
import { digest } from "../protocol/ids";
import type { Keep, Text } from "../protocol/wire.gen";
import { queryDeep } from "./dom";
import { host } from "./host";

const HOT_SCRIPT =
  /@vite\/client|hot-update|hmr[-_]client|webpack-dev-server|react-refresh|live-?reload|browser-sync|\/static\/js\/bundle\.js|\/_next\/static\/(chunks\/webpack\.js|development)/i;
const DIALOGS = "dialog[open], [role=dialog], [role=alertdialog], [aria-modal=true], :popover-open";

function hasHotReload(): boolean {
  const scripts = [...document.scripts];
  const addresses = [
    ...scripts.map(({ src }) => src),
    ...performance.getEntriesByType("resource").map(({ name }) => name),
  ];
  return (
    addresses.some((address) => HOT_SCRIPT.test(address)) ||
    scripts.some(({ text }) => /new (WebSocket|EventSource)/.test(text) && text.includes("location.reload"))
  );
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

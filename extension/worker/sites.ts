/** The site rule: local sites are always enabled, any other only once the user has switched it on. */
import { isLocal, originOf } from "../protocol/sites";
import { kept } from "./stores";

const SCRIPT_ID = "gate";

export function isEnabled(url: string | undefined): boolean {
  const origin = originOf(url);
  return origin !== undefined && (isLocal(origin) || (kept.get("sites") ?? []).includes(origin));
}

export async function storeSite(origin: string, enabled: boolean): Promise<void> {
  const others = (kept.get("sites") ?? []).filter((site) => site !== origin);
  await kept.set("sites", enabled && !isLocal(origin) ? [...others, origin] : others);
  await registerSites();
}

/** Has the browser put the gate into the pages of the sites that were switched on. */
export async function registerSites(): Promise<void> {
  await chrome.scripting.unregisterContentScripts();
  // A pattern with no port would match every port.
  const matches = (kept.get("sites") ?? []).map((origin) => {
    const { protocol, hostname, port } = new URL(origin);
    return `${protocol}//${hostname}:${port || (protocol === "https:" ? 443 : 80)}/*`;
  });
  if (matches.length === 0) return;
  await chrome.scripting.registerContentScripts([
    { id: SCRIPT_ID, js: ["gate.js"], matches, runAt: "document_start", allFrames: true, matchOriginAsFallback: true },
  ]);
}

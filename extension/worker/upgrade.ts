import type { LinkState } from "../protocol/state";
import { pause } from "../protocol/time";
import { live } from "./stores";

/** A digest of the extension's source, which the build puts here and into the manifest. */
declare const BUILD: string;

const SETTLE_MS = 1500;

/** A hub from a newer binary rewrites the extension's files, and the browser does not notice by itself. */
export async function reloadIfUpgraded(): Promise<void> {
  const response = await fetch(chrome.runtime.getURL("manifest.json"), { cache: "no-store" });
  const onDisk: chrome.runtime.Manifest = await response.json();
  if (onDisk.version_name !== BUILD) chrome.runtime.reload();
}

export function describeBuild(): string {
  return `${BUILD} in ${/(Firefox|Edg|Chrome)\/\d+/.exec(navigator.userAgent)?.[0] ?? "an unknown browser"}`;
}

/** Shows the first-run page to someone who has just loaded the extension by hand, or has no link. */
export async function welcome(): Promise<void> {
  let link: LinkState | undefined;
  while (!link?.up && !link?.fault) {
    await pause(SETTLE_MS);
    link = live.get("link");
  }
  const [front] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  const unlinked = !link.up && link.fault?.code === "host_missing";
  const byHand = /^\w+:\/\/extensions|^about:(debugging|addons)/.test(front?.url ?? "");
  // Someone who is already elsewhere is not taken off their page.
  if (byHand || unlinked) await chrome.tabs.create({ url: "/welcome.html", active: byHand });
}

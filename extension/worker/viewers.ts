/** Keeps the extension's open pages supplied with what the worker knows. */
import type { Changes } from "../protocol/mirror";
import { live } from "./stores";

const viewers = new Set<chrome.runtime.Port>();

/** No page shows a note's picture, and it is large. */
function shown(changes: Changes): Changes {
  return Object.fromEntries(Object.entries(changes).filter(([key]) => !key.startsWith("picture:")));
}

/** The first message on a port is the whole state, and each later one a change. */
export function supplyViewers(ready: Promise<void>): void {
  live.onWrite = (changes) => {
    for (const viewer of viewers) viewer.postMessage(shown(changes));
  };
  chrome.runtime.onConnect.addListener(async (port) => {
    let open = port.sender?.origin === location.origin;
    port.onDisconnect.addListener(() => {
      open = false;
      viewers.delete(port);
    });
    await ready;
    if (!open) return;
    port.postMessage(shown(live.values));
    viewers.add(port);
  });
}

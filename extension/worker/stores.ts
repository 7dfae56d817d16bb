/** The worker can be ended at any moment, so all that it knows is in storage too. */
import { newId } from "../protocol/ids";
import { Mirror } from "../protocol/mirror";
import { type Kept, type Live, type Settings, STORAGE_FORMAT, withDefaults } from "../protocol/state";

export const live = new Mirror<Live>(chrome.storage.session);
export const kept = new Mirror<Kept>(chrome.storage.local);

export async function loadStores(): Promise<void> {
  await Promise.all([live.load(), kept.load()]);
  if (!kept.get("profile")) await Promise.all([kept.set("profile", newId()), kept.set("format", STORAGE_FORMAT)]);
}

export function settings(): Settings {
  return withDefaults(kept.get("settings"));
}

/** How the device view is addressed, and what it asks of the worker. */
import type { Restored } from "./calls";
import type { SavedEdit, Selection } from "./state";
import type { Page } from "./wire.gen";

export const ANDROID = "android://";

/** Whether an address is that of an app's screen. */
export function isAndroid(url: string): boolean {
  return url.startsWith(ANDROID);
}

export function packageOf(url: string): string {
  return url.slice(ANDROID.length).split("/")[0] ?? "";
}

export function isDeviceView(url: string | undefined): boolean {
  return url?.startsWith(chrome.runtime.getURL("device.html")) ?? false;
}

export interface FromDevice {
  openDevice: { params: undefined; result: undefined };
  /** Says what the view shows now, and answers with what the overlay there starts from. */
  enterScreen: { params: { session: string; page: Page; project?: string }; result: Restored };
  /** image is the whole screen, given with a new selection. */
  publishScreen: {
    params: { selection: Selection | null; edits: SavedEdit[]; picked: boolean; image?: string };
    result: undefined;
  };
}

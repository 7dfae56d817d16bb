/** How the recorder and replay.js, which runs in the page's own world, speak: by events on the document. */

/** To replay.js: a recording wants a fresh snapshot and all that follows, or no longer does. */
export const REPLAY_WANTED = "layout-delta-replay-wanted";
export const REPLAY_DONE = "layout-delta-replay-done";
/** From replay.js, with a string for detail: that it has loaded; an rrweb event; an uncaught error; a logged one; a span of its own time. */
export const REPLAY_READY = "layout-delta-replay-ready";
export const REPLAY_EVENT = "layout-delta-replay-event";
export const REPLAY_ERROR = "layout-delta-replay-error";
export const REPLAY_LOGGED = "layout-delta-replay-logged";
export const REPLAY_SPAN = "layout-delta-replay-span";

export function send(type: string, detail = ""): void {
  document.dispatchEvent(new CustomEvent(type, { detail }));
}

export function receive(type: string, take: (detail: string) => void, signal?: AbortSignal): void {
  const listen = (event: Event): void => {
    if (event instanceof CustomEvent && typeof event.detail === "string") take(event.detail);
  };
  document.addEventListener(type, listen, { signal });
}

/** Plays rrweb's events. It is loaded only when a replay is asked for. */
import { Replayer } from "@rrweb/replay";
import type { eventWithTime } from "@rrweb/types";
import "@rrweb/replay/dist/style.css";

export interface Player {
  /** Times are on the recording's clock. */
  show(time: number, playing: boolean): void;
  destroy(): void;
}

/** The page is rebuilt in a sandboxed frame that runs no script, and scaled to the stage's width. */
export function createPlayer(stage: HTMLElement, json: string, startedAt: number): Player {
  const events: eventWithTime[] = JSON.parse(json);
  const lead = (events[0]?.timestamp ?? startedAt) - startedAt;
  const replayer = new Replayer(events, { root: stage, mouseTail: false, showWarning: false, triggerFocus: false });
  const fit = (): void => {
    const [width, height] = [Number(replayer.iframe.width), Number(replayer.iframe.height)];
    if (!width) return;
    stage.style.aspectRatio = `${width} / ${height}`;
    replayer.wrapper.style.scale = String(stage.clientWidth / width);
  };
  const observer = new ResizeObserver(fit);
  observer.observe(stage);
  replayer.on("resize", fit);
  // The first snapshot comes a moment after the first event.
  const first = (events[1]?.timestamp ?? 0) - (events[0]?.timestamp ?? 0) + 1;
  return {
    show: (time, playing) => replayer[playing ? "play" : "pause"](Math.max(first, time - lead)),
    destroy() {
      observer.disconnect();
      replayer.destroy();
    },
  };
}

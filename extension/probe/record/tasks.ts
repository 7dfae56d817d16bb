/** Joins the browser's two accounts of slow work. A long task knows only when it ran; a long frame knows the scripts, and may hold many tasks. */
import type { Call, Task } from "../../protocol/wire.gen";
import { ownTimeIn } from "./tape";

const NOTICED_MS = 200;
/** How long a task waits for its frame, which is told only once a busy machine has shown it. */
const EXPLAIN_MS = 2500;
/** A task's times are rounded, and its frame's are not. */
const ROUNDING_MS = 2;
const INPUT = /\.on(click|mouse|pointer|key|input|change|submit)/;

type Span = Pick<PerformanceEntry, "startTime" | "duration">;

interface ScriptTiming extends Span {
  invoker: string;
  sourceURL: string;
  sourceFunctionName: string;
  sourceCharPosition: number;
  forcedStyleAndLayoutDuration: number;
}

export interface LongFrame extends Span {
  renderStart: number;
  styleAndLayoutStart: number;
  scripts: ScriptTiming[];
}

export const endOf = ({ startTime, duration }: Span): number => startTime + duration;

const NO_FRAME: LongFrame = { startTime: 0, duration: 0, renderStart: 0, styleAndLayoutStart: 0, scripts: [] };

const overlap = (a: Span, b: Span): boolean =>
  Math.min(endOf(a), endOf(b)) - Math.max(a.startTime, b.startTime) > ROUNDING_MS;

export class Tasks {
  private unexplained: Span[] = [];

  constructor(private readonly onTask: (start: number, task: Task) => void) {}

  /** Whether a task that may be the page's fault has yet to be told. */
  get awaited(): boolean {
    return this.unexplained.some((task) => task.duration - ownTimeIn(task.startTime, endOf(task)) >= NOTICED_MS);
  }

  task(task: Span): void {
    this.unexplained.push(task);
  }

  frame(frame: LongFrame): void {
    const bounds = this.take((task) => overlap(task, frame)).map((task) => [task.startTime, endOf(task)] as const);
    // Frames that draw come in their order. One that does not may overtake them.
    if (frame.renderStart > 0) this.giveUp(frame.startTime + ROUNDING_MS);
    const rendering = [frame.renderStart, endOf(frame)] as const;
    const others = [
      ...(frame.renderStart > 0 ? [rendering] : []),
      ...frame.scripts.map((one) => [one.startTime, endOf(one)] as const),
    ];
    for (const [start, end] of others) {
      const middle = (start + end) / 2;
      if (end - start >= 50 && !bounds.some(([from, to]) => from <= middle && middle <= to)) bounds.push([start, end]);
    }
    for (const [start, end] of bounds) this.tell(frame, start, end);
  }

  /** Tells of the tasks that have waited long enough by a time. */
  expire(now: number): void {
    this.giveUp(now - EXPLAIN_MS);
  }

  /** A task that no frame explains is told with no scripts, and left to a profile. */
  private giveUp(endedBy: number): void {
    for (const task of this.take((one) => endOf(one) <= endedBy)) this.tell(NO_FRAME, task.startTime, endOf(task));
  }

  private take(wanted: (task: Span) => boolean): Span[] {
    const taken = this.unexplained.filter(wanted);
    this.unexplained = this.unexplained.filter((task) => !wanted(task));
    return taken;
  }

  private tell(frame: LongFrame, start: number, end: number): void {
    const scripts = frame.scripts
      .filter(
        (script) =>
          script.startTime >= start - 1 && script.startTime < end && !/^\w+-extension:/.test(script.sourceURL),
      )
      .sort((a, b) => b.duration - a.duration);
    const layoutFrom = frame.styleAndLayoutStart > 0 ? Math.max(start, frame.styleAndLayoutStart) : end;
    // Resize observers run in the midst of layout.
    const observing = scripts.reduce((sum, one) => sum + (one.startTime >= layoutFrom ? one.duration : 0), 0);
    let drawing = Math.max(0, Math.min(end, endOf(frame)) - layoutFrom - observing - ownTimeIn(layoutFrom, end));
    // After an input's handlers, and in their task, the browser lays the page out to see what is under the pointer.
    const handled = Math.max(...frame.scripts.map(endOf).filter((at) => at > start && at <= end + 1));
    if (scripts.some(({ invoker }) => INPUT.test(invoker)) && handled < layoutFrom)
      drawing += layoutFrom - handled - ownTimeIn(handled, layoutFrom);
    // Time in no script of the page's and in no layout is the probe's, or another extension's.
    const scripted = scripts.reduce((sum, one) => sum + one.duration - ownTimeIn(one.startTime, endOf(one)), 0);
    const own = Math.max(0, end - start - scripted - drawing);
    // The browser lists no script that came from eval, as all of a webpack dev build's do. A profile can tell.
    const unlisted = Math.max(0, own - ownTimeIn(start, end));
    if (end - start - own < 50 && unlisted < NOTICED_MS) return;
    const entries = scripts.slice(0, 3).map(
      (script): Call => ({
        function: script.sourceFunctionName.slice(0, 80),
        url: script.sourceURL.slice(0, 500),
        offset: Math.max(0, script.sourceCharPosition),
        invoker: script.invoker.slice(0, 120),
        duration: script.duration,
      }),
    );
    const layout = scripts.reduce((sum, script) => sum + script.forcedStyleAndLayoutDuration, drawing);
    this.onTask(start, { duration: end - start, own, unlisted, layout, entries });
  }
}

/** What the browser measures by itself: layout shifts, long tasks and failed requests. */
import type { Box, Call, Pusher } from "../../protocol/wire.gen";
import { flatParent, isContent } from "../dom";
import { ownTimeIn, type Tape } from "./tape";

const MAX_PUSHERS = 10;
const FONT_LEAD_MS = 300;
const FONT_WAIT_MS = 2000;
const PICTURE_LEAD_MS = 1000;
const NOTICED_MS = 200;
const EXPLAIN_MS = 3000;
const INPUT = /\.on(click|mouse|pointer|key|input|change|submit)/;
const MEDIA = "img, video, iframe, embed, object";

interface LayoutShift extends PerformanceEntry {
  value: number;
  hadRecentInput: boolean;
  sources: { node: Node | null; previousRect: DOMRectReadOnly; currentRect: DOMRectReadOnly }[];
}

interface ScriptTiming extends PerformanceEntry {
  invoker: string;
  sourceURL: string;
  sourceFunctionName: string;
  sourceCharPosition: number;
  forcedStyleAndLayoutDuration: number;
}

interface LongFrame extends PerformanceEntry {
  renderStart: number;
  styleAndLayoutStart: number;
  scripts: ScriptTiming[];
}

const endOf = ({ startTime, duration }: PerformanceEntry): number => startTime + duration;

function wasLoaded(element: Element, before: number): boolean {
  const load =
    element instanceof HTMLImageElement ? performance.getEntriesByName(element.currentSrc).at(-1) : undefined;
  return load !== undefined && endOf(load) < before;
}

function isUnsized(element: Element): boolean {
  if (!element.matches(MEDIA)) return false;
  const computed = element.computedStyleMap();
  return String(computed.get("height")) === "auto" && String(computed.get("aspect-ratio")) === "auto";
}

/** The elements that come before one in the flow, the nearest first, each after the unsized media in it. */
function* aheadOf(element: Element): Generator<Element> {
  for (let at: Element | null = element; at; at = flatParent(at)) {
    for (let other = at.previousElementSibling; other; other = other.previousElementSibling) {
      if (!isContent(other) || /^(fixed|absolute)$/.test(getComputedStyle(other).position)) continue;
      yield* [...other.querySelectorAll(MEDIA)].slice(0, MAX_PUSHERS).filter(isUnsized).slice(0, 2);
      yield other;
    }
  }
}

export class Timings {
  private readonly observer = new PerformanceObserver((list) => this.hear(list.getEntries()));
  private tasks: PerformanceEntry[] = [];
  private explained = 0;
  private readonly fonts: PerformanceEntry[] = [];
  private readonly fontsUsed: number[] = [];
  private readonly noteFonts = (): void => void this.fontsUsed.push(performance.now());

  /** fromLoad takes in what happened before the recorder was there. */
  constructor(
    private readonly tape: Tape,
    fromLoad: boolean,
    private readonly withRequests: boolean,
  ) {
    document.fonts.addEventListener("loadingdone", this.noteFonts);
    for (const type of ["resource", "longtask", "long-animation-frame", "layout-shift"]) {
      if (PerformanceObserver.supportedEntryTypes.includes(type)) this.observer.observe({ type, buffered: fromLoad });
    }
  }

  /** Whether a long task has yet to be explained by its frame, which a busy machine may take a while to show. */
  isAwaited(): boolean {
    this.flush();
    const recent = Math.max(this.explained, performance.now() - EXPLAIN_MS);
    return (
      window === top &&
      !document.hidden &&
      this.tasks.some((task) => task.duration >= NOTICED_MS && endOf(task) > recent)
    );
  }

  flush(): void {
    this.hear(this.observer.takeRecords());
  }

  stop(): void {
    this.flush();
    this.observer.disconnect();
    document.fonts.removeEventListener("loadingdone", this.noteFonts);
  }

  private hear(entries: PerformanceEntry[]): void {
    this.tasks.push(...entries.filter(({ entryType }) => entryType === "longtask"));
    const ends = entries.flatMap((entry) =>
      /^(resource|longtask)$/.test(entry.entryType) ? [this.tape.at(endOf(entry))] : [],
    );
    // What a response changes comes a moment after it, and so does the frame that explains a long task.
    this.tape.active = Math.max(this.tape.active, ...ends);
    for (const entry of entries) if (entry instanceof PerformanceResourceTiming) this.request(entry);
    for (const entry of entries) {
      if (entry.entryType === "layout-shift") this.shift(entry as LayoutShift);
      if (entry.entryType === "long-animation-frame") this.longFrame(entry as LongFrame);
    }
  }

  private request(entry: PerformanceResourceTiming): void {
    if (/\.(woff2?|ttf|otf)\b/.test(entry.name)) this.fonts.push(entry);
    if (!this.withRequests || entry.responseStatus < 400) return;
    const [t, from] = [this.tape.at(endOf(entry)), entry.name.slice(0, 500)];
    this.tape.add(null, { kind: "error", t, name: "request", from, to: `HTTP ${entry.responseStatus}` });
  }

  private shift({ startTime, value, hadRecentInput, sources }: LayoutShift): void {
    const { tape } = this;
    const [moved] = sources.flatMap(({ node, previousRect, currentRect }) => {
      const element = node instanceof Element ? node : node?.parentElement;
      return element && isContent(element) ? [{ element, previousRect, currentRect }] : [];
    });
    // One with no source in the page is the overlay's own.
    if (!moved && sources.length > 0 && value < 0.05) return;
    const before: Pusher[] = [];
    for (const element of moved ? aheadOf(moved.element) : []) {
      const unsized = isUnsized(element) && !wasLoaded(element, startTime - PICTURE_LEAD_MS);
      if (before.push({ node: tape.node(element), unsized }) >= MAX_PUSHERS) break;
    }
    const font = this.fonts.findLast((one) => startTime >= endOf(one) && this.isNew(one, startTime))?.name;
    const box = ({ x, y, width: w, height: h }: DOMRectReadOnly): Box => tape.box({ x, y, w, h });
    tape.add(moved?.element ?? null, {
      kind: "shift",
      t: tape.at(startTime),
      was: moved && box(moved.previousRect),
      box: moved && box(moved.currentRect),
      shift: { score: value, input: hadRecentInput, before, font },
    });
  }

  /** A font is put to use a while after it has come, and a busy machine makes that longer. */
  private isNew(font: PerformanceEntry, at: number): boolean {
    const unused = document.fonts.status === "loading" ? at : endOf(font);
    const used = this.fontsUsed.find((time) => time >= endOf(font)) ?? unused;
    return at - Math.min(used, endOf(font) + FONT_WAIT_MS) < FONT_LEAD_MS;
  }

  /** A long frame knows the scripts, and may hold many tasks; a long task knows only when it ran. */
  private longFrame(frame: LongFrame): void {
    // A task's times are rounded, and its frame's are not.
    this.explained = endOf(frame) + 2;
    const spans = this.tasks.filter((task) => endOf(task) > frame.startTime && task.startTime < endOf(frame));
    this.tasks = this.tasks.filter((task) => task.startTime >= endOf(frame));
    const bounds = spans.map((task) => [task.startTime, endOf(task)] as const);
    const rendering = [frame.renderStart, endOf(frame)] as const;
    const others = [
      ...(frame.renderStart > 0 ? [rendering] : []),
      ...frame.scripts.map((one) => [one.startTime, endOf(one)] as const),
    ];
    for (const [start, end] of others) {
      const middle = (start + end) / 2;
      if (end - start >= 50 && !bounds.some(([from, to]) => from <= middle && middle <= to)) bounds.push([start, end]);
    }
    for (const [start, end] of bounds) this.task(frame, start, end);
  }

  private task(frame: LongFrame, start: number, end: number): void {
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
    this.tape.add(null, {
      kind: "task",
      t: this.tape.at(start),
      task: { duration: end - start, own, unlisted, layout, entries },
    });
  }
}

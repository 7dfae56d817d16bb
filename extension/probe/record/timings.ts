/** What the browser measures by itself: layout shifts, long tasks and failed requests. */
import type { Box, Pusher } from "../../protocol/wire.gen";
import { flatParent, isContent } from "../dom";
import type { Tape } from "./tape";
import { endOf, type LongFrame, Tasks } from "./tasks";

const MAX_PUSHERS = 10;
const FONT_LEAD_MS = 300;
const FONT_WAIT_MS = 2000;
const PICTURE_LEAD_MS = 1000;
/** How many frames back a shift may lie when it is heard of. */
const KEPT_FRAMES = 120;
const MEDIA = "img, video, iframe, embed, object";

interface LayoutShift extends PerformanceEntry {
  value: number;
  hadRecentInput: boolean;
  sources: { node: Node | null; previousRect: DOMRectReadOnly; currentRect: DOMRectReadOnly }[];
}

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
  private readonly tasks = new Tasks((start, task) =>
    this.tape.add(null, { kind: "task", t: this.tape.at(start), task }),
  );
  private readonly frames: number[] = [];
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
    return window === top && !document.hidden && this.tasks.awaited;
  }

  /** Notes when a frame was laid out. */
  frame(time: number): void {
    if (this.frames.push(time) > KEPT_FRAMES) this.frames.shift();
  }

  flush(): void {
    this.hear(this.observer.takeRecords());
    this.tasks.expire(performance.now());
  }

  stop(): void {
    this.flush();
    this.tasks.expire(Number.POSITIVE_INFINITY);
    this.observer.disconnect();
    document.fonts.removeEventListener("loadingdone", this.noteFonts);
  }

  private hear(entries: PerformanceEntry[]): void {
    for (const entry of entries) if (entry.entryType === "longtask") this.tasks.task(entry);
    const ends = entries.flatMap((entry) =>
      /^(resource|longtask)$/.test(entry.entryType) ? [this.tape.at(endOf(entry))] : [],
    );
    // What a response changes comes a moment after it, and so does the frame that explains a long task.
    this.tape.active = Math.max(this.tape.active, ...ends);
    for (const entry of entries) if (entry instanceof PerformanceResourceTiming) this.request(entry);
    for (const entry of entries) {
      if (entry.entryType === "layout-shift") this.shift(entry as LayoutShift);
      if (entry.entryType === "long-animation-frame") this.tasks.frame(entry as PerformanceEntry & LongFrame);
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
    // The last of these is the frame that shifted.
    const previous = this.frames.filter((time) => time <= startTime).at(-2) ?? startTime;
    tape.add(moved?.element ?? null, {
      kind: "shift",
      t: tape.at(startTime),
      was: moved && box(moved.previousRect),
      box: moved && box(moved.currentRect),
      shift: { score: value, input: hadRecentInput, before, font, lead: startTime - previous },
    });
  }

  /** A font is put to use a while after it has come, and a busy machine makes that longer. */
  private isNew(font: PerformanceEntry, at: number): boolean {
    const unused = document.fonts.status === "loading" ? at : endOf(font);
    const used = this.fontsUsed.find((time) => time >= endOf(font)) ?? unused;
    return at - Math.min(used, endOf(font) + FONT_WAIT_MS) < FONT_LEAD_MS;
  }
}

/** Tells of scrolling, and examines the pinned and watched elements that a scroll has moved. */
import { type Point, since } from "../../protocol/box";
import type { Box } from "../../protocol/wire.gen";
import { boxOf, isWithin } from "../dom";
import type { Examiner } from "./exam";
import type { Scan } from "./scan";
import type { Tape } from "./tape";

/** A scroll is over when it has paused for this long. */
const PAUSE_MS = 60;
const MAX_RIDERS = 30;

interface Run {
  from: Point;
  since: number;
  last: number;
  /** The pinned and watched elements that were in view or had yet to stick, and where. */
  riders: [Element, Box][];
}

function offsetOf({ scrollLeft, scrollTop }: Element): Point {
  return { x: scrollLeft, y: scrollTop };
}

export class Scrolls {
  private readonly offsets = new WeakMap<Element, Point>();
  private readonly runs = new Map<Element, Run>();

  constructor(
    private readonly tape: Tape,
    private readonly scan: Scan,
  ) {}

  get busy(): boolean {
    return this.runs.size > 0;
  }

  hear(target: EventTarget | null): void {
    const scroller = target instanceof Element ? target : document.scrollingElement;
    if (!scroller) return;
    const { tape, scan } = this;
    const [now, to] = [tape.now(), offsetOf(scroller)];
    const from = this.offsets.get(scroller) ?? scan.looks.get(scroller)?.scroll ?? { x: 0, y: 0 };
    this.offsets.set(scroller, to);
    tape.stir();
    const run = this.runs.get(scroller) ?? { from, since: now, last: now, riders: this.ridersOf(scroller) };
    this.runs.set(scroller, { ...run, last: now });
    const element = scroller === document.scrollingElement ? null : scroller;
    tape.add(element, { kind: "scroll", was: { ...from, w: 0, h: 0 }, box: { ...to, w: 0, h: 0 } });
  }

  private ridersOf(scroller: Element): [Element, Box][] {
    const { pinned, looks } = this.scan;
    for (const element of pinned) if (!element.isConnected) pinned.delete(element);
    const riders = [...new Set([...this.tape.watched.keys(), ...pinned])].flatMap((element): [Element, Box][] => {
      const look = looks.get(element);
      const seen =
        look?.sight === "visible" && look.box.w * look.box.h > 0 && (look.inView || look.position === "sticky");
      return seen && element !== scroller && isWithin(element, scroller) ? [[element, look.box]] : [];
    });
    return riders.slice(0, MAX_RIDERS);
  }

  frame(now: number, examiner: Examiner): void {
    for (const [scroller, { from, since: began, last, riders }] of this.runs) {
      if (now - last < PAUSE_MS) continue;
      this.runs.delete(scroller);
      const to = offsetOf(scroller);
      const scrolled = { dx: to.x - from.x, dy: to.y - from.y, dw: 0, dh: 0 };
      for (const [element, was] of riders) {
        const moved = since(boxOf(element), was);
        if (!element.checkVisibility() || Math.abs(moved.dx) + Math.abs(moved.dy) < 1) continue;
        const exam = { ...examiner.exam(element, "scrolled"), scrolled, moved };
        exam.scroller = scroller === document.scrollingElement ? undefined : this.tape.name(scroller);
        exam.sign = this.tape.watched.has(element) ? "watched" : undefined;
        this.tape.add(null, { kind: "exam", t: last, since: began, exam });
      }
    }
  }
}

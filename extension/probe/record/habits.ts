/** Sets apart what a page was already doing by itself when an action came: tickers, clocks and feeds. */
import { ownerOf } from "../dom";

/** A habit is at least this old, and has shown itself this often. */
const LEAST_AGE_MS = 250;
const LEAST_TIMES = 5;
/** Changes this close together are one, and those this far apart leave a page time to rest. */
const SAME_MS = 8;
const SLOW_MS = 100;
/** How late a busy page may be with its next change. */
const LATE_MS = 500;

interface Habit {
  first: number;
  last: number;
  times: number;
  /** The action after which it was last judged. */
  acted: number;
  ambient: boolean;
  /** It was set apart before any action, and so must keep its pace more strictly. */
  presumed?: boolean;
  /** It has changed an attribute, as motion does; it has replaced something, as no page that is filling up does. */
  restyles?: boolean;
  renews?: boolean;
}

type Change = "attribute" | "text" | "came" | "went";

let calm = false;

/** Whether the document was at rest, with no quick habit, when an action's recording last saw it. */
export const wasCalm = (): boolean => calm;

declare const scheduler: { postTask(task: () => void, options: { priority: string }): Promise<void> };

const kindOf = ({ localName, classList }: Element): string => `${localName}.${classList[0]}`;

export class Habits {
  private readonly changes = new WeakMap<Element, Habit>();
  /** The comings and goings among an element's children, for each kind of child. */
  private readonly broods = new WeakMap<Element, Map<string, Habit>>();
  private acted = Number.NEGATIVE_INFINITY;
  private rested = Number.NEGATIVE_INFINITY;
  private restedBefore = Number.NEGATIVE_INFINITY;
  private handling = false;
  private learningUntil = Number.NEGATIVE_INFINITY;
  private lastQuick = Number.NEGATIVE_INFINITY;

  /** Without heeding, nothing is ever set apart. */
  constructor(private readonly heeding: boolean) {}

  action(now: number): void {
    [this.acted, this.restedBefore] = [now, this.rested];
    this.learn(Number.NEGATIVE_INFINITY);
  }

  /** Says that nobody acts until a time, so that tickers and feeds are set apart as soon as they show. */
  learn(until: number): void {
    this.learningUntil = until;
  }

  /** What an input's own handlers change is their doing, even in a feed. */
  handle(): void {
    const done = (): void => {
      this.handling = false;
    };
    this.handling = true;
    if ("scheduler" in globalThis) void scheduler.postTask(done, { priority: "user-blocking" });
    else setTimeout(done);
  }

  rest(now: number): void {
    this.rested = now;
    if (this.heeding) calm = now - this.lastQuick >= SLOW_MS;
  }

  /** Notes a change of an element's text or attributes, and returns whether it is news. */
  changed(element: Element, now: number, change: "attribute" | "text"): boolean {
    return this.note(this.changes, element, now, change);
  }

  /** Notes that a child came or went, and returns whether that is news. */
  turned(parent: Element, child: Element, now: number, change: "came" | "went"): boolean {
    if (!this.heeding) return true;
    const brood = this.broods.get(parent) ?? new Map<string, Habit>();
    this.broods.set(parent, brood);
    return this.note(brood, kindOf(child), now, change);
  }

  /** Whether an element, or the row of its like, has changed out of habit since a time. */
  has(element: Element, since: number): boolean {
    const parent = ownerOf(element);
    const brood = parent && this.broods.get(parent);
    return this.isAmbient(this.changes.get(element), since) || this.isAmbient(brood?.get(kindOf(element)), since);
  }

  private isAmbient(habit: Habit | undefined, since: number): boolean {
    return habit !== undefined && habit.last >= since && this.judge(habit).ambient;
  }

  private note<K>(
    habits: { get(key: K): Habit | undefined; set(key: K, habit: Habit): void },
    key: K,
    now: number,
    change: Change,
  ): boolean {
    if (!this.heeding) return true;
    const known = habits.get(key);
    const habit: Habit = known
      ? this.judge(known)
      : { first: now, last: now, times: 0, acted: this.acted, ambient: false };
    if (!known) habits.set(key, habit);
    if (habit.ambient && now - habit.last > 2 * paceOf(habit) + (habit.presumed ? SLOW_MS : 2 * LATE_MS))
      Object.assign(habit, { ambient: false, presumed: false, times: 0 });
    if (habit.times === 0) habit.first = now;
    if (habit.times === 0 || now - habit.last > SAME_MS) habit.times++;
    habit.last = now;
    habit.restyles ||= change === "attribute";
    habit.renews ||= change === "text" || change === "went";
    if (isSettled(habit) && paceOf(habit) < SLOW_MS) {
      this.lastQuick = now;
      calm = false;
      if (now < this.learningUntil && habit.renews && !habit.restyles) habit.ambient = habit.presumed = true;
    }
    return !habit.ambient || this.handling;
  }

  /** Decides, once for each action, whether a habit was going on as that came. If not, it starts anew. */
  private judge(habit: Habit): Habit {
    if (habit.acted === this.acted) return habit;
    const pace = paceOf(habit);
    // A quick one has ended if the page has come to rest since.
    const unbroken = habit.ambient || pace >= SLOW_MS || habit.last > this.restedBefore;
    const patience = habit.presumed ? 2 * pace + SLOW_MS : Math.max(2 * pace, LATE_MS);
    habit.ambient = isSettled(habit) && unbroken && this.acted - habit.last < patience;
    habit.presumed = false;
    habit.acted = this.acted;
    if (!habit.ambient) habit.times = 0;
    return habit;
  }
}

function paceOf({ first, last, times }: Habit): number {
  return (last - first) / Math.max(1, times - 1);
}

function isSettled({ first, last, times }: Habit): boolean {
  return times >= LEAST_TIMES && last - first > LEAST_AGE_MS;
}

/** Follows animation objects: what each was declared to do, and what it drew. */
import type { Motion, Trace, Tween } from "../../protocol/wire.gen";
import { isWithin } from "../dom";
import { ownAnimations } from "../rest";
import type { Habits } from "./habits";
import { importantValue } from "./sheets";
import type { Tape } from "./tape";

/** How many animations have their values read in each frame. */
const MAX_TRACED = 60;
const PROGRESS_MS = 200;
/** How long a page has to remove an element, or to set its last style, after an animation ends. */
const REST_MS = 70;
const NOT_PROPERTIES = new Set(["offset", "computedOffset", "easing", "composite"]);
const REPLACED = "img, svg, svg *, video, canvas, iframe, input, select, textarea, button, object, embed";

interface Followed {
  element: Element;
  /** Missing when animations came too thick to be told. */
  motion?: Motion;
  start: number;
  /** One of those that a feed or a carousel keeps starting, which together are as good as endless. */
  habitual: boolean;
  endless: boolean;
  drawn: Tween[];
  firstTime?: number;
  trace: Omit<Trace, "id" | "state">;
  told: number;
  paused?: boolean;
}

export function tweensOf(frames: ComputedKeyframe[]): Tween[] {
  const names = new Set(frames.flatMap((frame) => Object.keys(frame)).filter((name) => !NOT_PROPERTIES.has(name)));
  return [...names].slice(0, 8).map((name) => {
    const at = (offset: number): string =>
      String(frames.findLast((frame) => frame.computedOffset === offset && name in frame)?.[name] ?? "").slice(0, 120);
    const values = new Set([at(0), at(1), ...frames.flatMap((frame) => (name in frame ? [String(frame[name])] : []))]);
    const property = name.startsWith("--") ? name : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
    return { property, from: at(0), to: at(1), varies: values.size > 1 };
  });
}

function motionOf(id: string, animation: Animation, effect: KeyframeEffect, element: Element): Motion {
  const { duration, delay, easing = "linear", iterations = 1, direction, fill } = effect.getComputedTiming();
  const frames = effect.getKeyframes();
  const { display, position } = getComputedStyle(element, effect.pseudoElement);
  const scrolled = !(animation.timeline instanceof DocumentTimeline);
  const named = animation instanceof CSSAnimation;
  return {
    id,
    kind: named ? "keyframes" : animation instanceof CSSTransition ? "transition" : "script",
    name: (named ? animation.animationName : animation.id).slice(0, 60),
    pseudo: effect.pseudoElement ?? undefined,
    duration: scrolled ? 0 : Number(duration) / Math.abs(animation.playbackRate || 1),
    delay: scrolled ? 0 : delay,
    easing: (easing === "linear" ? (frames[0]?.easing ?? easing) : easing).slice(0, 60),
    iterations: Number.isFinite(iterations) ? iterations : 0,
    direction: animation.playbackRate < 0 ? "reverse" : (direction ?? "normal"),
    fill: fill ?? "none",
    scrolled,
    tweens: tweensOf(frames),
    inline: display === "inline" && (effect.pseudoElement !== null || !element.matches(REPLACED)),
    static: position === "static",
  };
}

/** A change of colour is told as it starts, and is not worth waiting for. */
function isTint(motion: Motion | undefined): boolean {
  return (
    motion?.kind === "transition" && (motion.tweens ?? []).every(({ property }) => /color$|shadow$/.test(property))
  );
}

export class Animations {
  /** The elements that an animation is changing in this frame, and whether it is one that will end. */
  readonly moving = new Map<Element, boolean>();
  private readonly followed = new Map<Animation, Followed>();
  private readonly names = new WeakMap<Element, Set<string>>();
  /** Until when each property of an element was animated. */
  private readonly drawing = new WeakMap<Element, Map<string, number>>();
  private resting: [number, Followed][] = [];
  private next = 1;

  constructor(
    private readonly tape: Tape,
    private readonly doc: string,
    private readonly habits: Habits,
    private readonly onFadedIn: (element: Element) => void,
  ) {}

  /** Whether an element has had a CSS animation of this name. */
  hasPlayed(element: Element, name: string): boolean {
    return this.names.get(element)?.has(name) ?? false;
  }

  /** Whether an animation has been setting an element's property since a time. */
  hasDrawn(element: Element, property: string, since: number): boolean {
    const last = this.drawing.get(element)?.get(property);
    return last !== undefined && last >= since;
  }

  /** Whether something on, around or inside an element is on its way somewhere. */
  isUnderWay(element: Element): boolean {
    return [...this.moving].some(([other, ends]) => ends && (isWithin(element, other) || isWithin(other, element)));
  }

  get busy(): boolean {
    return this.resting.length > 0;
  }

  /** Runs in every frame. An animation lasts one at least, so none is missed. Returns whether one began. */
  frame(now: number): boolean {
    const first = this.next;
    for (const [animation, followed] of this.followed) {
      const over = animation.playState === "finished" || animation.playState === "idle";
      if (over || !followed.element.isConnected) this.end(animation, followed, now);
    }
    for (const root of this.tape.roots) for (const animation of root.getAnimations()) this.meet(animation, now);
    this.moving.clear();
    let traced = 0;
    for (const [animation, followed] of this.followed) {
      const { playState } = animation;
      if (playState === "running" && !isTint(followed.motion)) {
        this.moving.set(followed.element, !followed.endless || this.moving.get(followed.element) === true);
        if (!followed.endless) this.tape.stir();
      }
      const settled = followed.endless ? followed.told > followed.start : followed.paused && playState === "paused";
      if (followed.motion && !settled && traced++ < MAX_TRACED) this.follow(animation, followed, now);
    }
    const due = this.resting.filter(([at]) => at <= now);
    this.resting = this.resting.filter(([at]) => at > now);
    for (const [, followed] of due) this.rest(followed);
    return this.next > first;
  }

  private meet(animation: Animation, now: number): void {
    const { effect, playState } = animation;
    if (this.followed.has(animation) || ownAnimations.has(animation)) return;
    if (!(effect instanceof KeyframeEffect) || !effect.target) return;
    const element = effect.target;
    if (animation instanceof CSSAnimation) {
      this.names.set(element, (this.names.get(element) ?? new Set<string>()).add(animation.animationName));
    }
    // One that holds its last frame is listed for ever.
    if (playState === "finished") return;
    const clocked = animation.timeline instanceof DocumentTimeline;
    const habitual = [element, element.parentElement].some((one) => one && this.habits.has(one, now - PROGRESS_MS));
    const followed: Followed = {
      element,
      start: now,
      habitual,
      endless: habitual || !clocked || !Number.isFinite(Number(effect.getComputedTiming().endTime)),
      drawn: [],
      trace: { progress: 0, span: 0 },
      told: now,
    };
    this.followed.set(animation, followed);
    if (habitual) return;
    this.tape.tell(element, () => {
      followed.motion = motionOf(`${this.doc}.${this.next++}`, animation, effect, element);
      return { kind: "motion", t: now, motion: followed.motion };
    });
    this.drawUntil(followed, Number.POSITIVE_INFINITY);
  }

  private drawUntil({ element, motion }: Followed, until: number): void {
    const properties = this.drawing.get(element) ?? new Map<string, number>();
    for (const { property } of motion?.tweens ?? []) properties.set(property, until);
    this.drawing.set(element, properties);
  }

  private follow(animation: Animation, followed: Followed, now: number): void {
    const { element, motion, trace } = followed;
    const timing = animation.effect?.getComputedTiming();
    if (!motion || timing?.progress == null) return;
    const style = getComputedStyle(element, motion.pseudo);
    followed.drawn = (motion.tweens ?? []).map(({ property }, at) => {
      const to = style.getPropertyValue(property).slice(0, 120);
      const { from = to, varies = false } = followed.drawn[at] ?? {};
      return { property, from, to, varies: varies || to !== from };
    });
    // The timing's own progress has been eased.
    const time = motion.scrolled
      ? timing.progress
      : Math.max(0, Number(timing.localTime) - (timing.delay ?? 0)) / Number(timing.duration) || 0;
    followed.firstTime ??= time;
    trace.span = Math.abs(time - followed.firstTime);
    trace.progress = time % 1;
    trace.iteration = timing.currentIteration ?? 0;
    followed.paused = animation.playState === "paused";
    if (followed.paused || now - followed.told >= (followed.endless ? PROGRESS_MS / 4 : PROGRESS_MS)) {
      followed.told = now;
      this.report("progress", followed, animation.playState, now);
    }
  }

  private end(animation: Animation, followed: Followed, now: number): void {
    this.followed.delete(animation);
    this.drawUntil(followed, now);
    if (!followed.habitual) this.tape.stir();
    const { motion, element, start } = followed;
    if (!motion) return;
    // A page may cancel an animation or remove its element as soon as it has run its course.
    const course = (motion.delay ?? 0) + motion.duration * motion.iterations;
    const finished =
      animation.playState === "finished" || (!followed.endless && !followed.paused && now - start >= course - 20);
    this.report("end", followed, finished ? "finished" : "idle", finished ? Math.min(now, start + course) : now);
    const fade = motion.tweens?.find(({ property }) => property === "opacity");
    if (finished && fade?.from === "0" && Number(fade.to) > 0 && !motion.pseudo) this.onFadedIn(element);
    if (animation.playState === "finished" && motion.kind !== "transition" && element.isConnected) {
      this.resting.push([now + REST_MS, followed]);
    }
  }

  private rest(followed: Followed): void {
    const { element, motion, drawn } = followed;
    if (!element.checkVisibility({ visibilityProperty: true }) || this.moving.has(element)) return;
    const style = getComputedStyle(element, motion?.pseudo);
    for (const tween of drawn) tween.after = style.getPropertyValue(tween.property).slice(0, 120);
    this.report("rest", followed, "finished", this.tape.now());
  }

  private report(kind: "progress" | "end" | "rest", followed: Followed, state: string, t: number): void {
    const { element, motion, drawn, trace } = followed;
    if (!motion) return;
    const still = drawn.filter(({ varies }, at) => !varies && trace.span > 0 && motion.tweens?.[at]?.varies);
    const asked = kind === (followed.endless ? "progress" : "end") && !motion.pseudo ? still : [];
    const important = asked.map(({ property }) => property).filter((name) => importantValue(element, name));
    this.tape.add(element, {
      kind,
      t,
      aside: this.tape.isAside(element) || undefined,
      trace: { ...trace, id: motion.id, state, tweens: drawn.map((tween) => ({ ...tween })), important },
    });
  }
}

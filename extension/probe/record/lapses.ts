/** Notices changes that had a transition or an animation declared for them, and got no animation object. */
import type { Lapse } from "../../protocol/wire.gen";
import { matchesOf } from "../cascade";
import { boxOf } from "../dom";
import type { Animations } from "./animations";
import { isInView } from "./look";
import { hasKeyframes, importantValue, silencingRules } from "./sheets";
import { GRACE_MS } from "./subjects";
import type { Tape } from "./tape";

/** The properties whose jump a person would notice. */
const PROPERTIES =
  "opacity transform translate scale height max-height rotate width max-width top right bottom left display background-image".split(
    " ",
  );
/** Shorter ones are how pages switch motion off. */
const SHORTEST_MS = 20;
/** A longer animation that waits is a timer's bar, which pages hold while the pointer is near. */
const LONGEST_HELD_MS = 2000;
const REDUCED = "(prefers-reduced-motion: reduce)";
const MAX_SUCCESSORS = 60;
const MAX_HIDDEN = 400;
const MAX_INSIDE_HIDDEN = 3;

/** The properties that are easily taken for the one that a transition names. */
const KINDRED: Record<string, string[]> = {
  transform: ["translate", "scale", "rotate"],
  translate: ["transform"],
  scale: ["transform"],
  rotate: ["transform"],
  height: ["max-height"],
  "max-height": ["height"],
};

type Declared = Map<string, { duration: number; listed: boolean; instead?: string }>;

interface Remembered {
  hidden: boolean;
  values: Map<string, string>;
  inline?: string;
  /** They are those of the element that this one replaced. */
  inherited?: boolean;
}

const NONE: Declared = new Map();

function millisecondsOf(list: string, at: number): number {
  const times = list.split(",");
  return Number.parseFloat(times[at % times.length] ?? "0") * 1000 || 0;
}

function transitionsOf(style: CSSStyleDeclaration): Declared {
  const { transitionDuration } = style;
  if (transitionDuration === "0s") return NONE;
  const declared: Declared = new Map();
  for (const [at, name] of style.transitionProperty.split(", ").entries()) {
    const duration = millisecondsOf(transitionDuration, at);
    // Tailwind lists variables of its own, whether or not they can be animated.
    const variable = name.startsWith("--") && !name.startsWith("--tw-");
    for (const property of variable ? [name] : PROPERTIES.filter((one) => name === "all" || name === one)) {
      if (duration >= SHORTEST_MS) declared.set(property, { duration, listed: name !== "all" });
      else declared.delete(property);
    }
  }
  for (const [instead, timing] of [...declared]) {
    for (const kin of KINDRED[instead] ?? []) if (!declared.has(kin)) declared.set(kin, { ...timing, instead });
  }
  return declared;
}

/** Whether Vue, or React Transition Group, starts a transition by giving an element this class. */
function startsTransition(element: Element, name: string): boolean {
  const [, phase = "", step] = /^(.+-(?:enter|appear|leave|exit))-(to|active)$/.exec(name) ?? [];
  return step === "to" || (step === "active" && element.classList.contains(phase));
}

/** Computed values keep "auto", and exist without a box; those of getComputedStyle do neither. */
function valuesOf(element: Element, properties: Iterable<string>): Map<string, string> {
  const computed = element.computedStyleMap();
  return new Map([...properties].map((property) => [property, String(computed.get(property)).slice(0, 120)]));
}

const isHeld = ({ playState, currentTime }: Animation): boolean => playState === "paused" && currentTime === 0;

export class Lapses {
  private readonly values = new WeakMap<Element, Remembered>();
  private readonly keyframes = new WeakMap<Element, string>();
  /** The animations that came paused, with their elements and times. */
  private readonly held = new Map<CSSAnimation, [Element, number]>();
  private hiddenCount = 0;
  private silencers?: ReturnType<typeof silencingRules>;

  constructor(
    private readonly tape: Tape,
    private readonly animations: Animations,
  ) {}

  get busy(): boolean {
    return this.held.size > 0;
  }

  /** Tells of the animations that came paused, and that nothing has started in their time. */
  frame(now: number): void {
    for (const [animation, [element, t]] of this.held) {
      if (isHeld(animation) && now - t < GRACE_MS) continue;
      this.held.delete(animation);
      const tween = { property: "animation-play-state", from: "", to: "paused" };
      const lapse = { keyframes: animation.animationName, duration: 0, tween };
      if (isHeld(animation)) this.tape.tell(element, () => ({ kind: "lapse", t, lapse }));
    }
  }

  /** Remembers an element that has no box, and the first things in it, as a transition would start from them. */
  hide(element: Element): void {
    if (this.values.get(element)?.hidden) return;
    this.keyframes.delete(element);
    if (!this.values.has(element) && this.hiddenCount++ > MAX_HIDDEN) return;
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_ELEMENT);
    for (let left = MAX_INSIDE_HIDDEN, at: Node | null = element; at && left >= 0; left--, at = walker.nextNode()) {
      if (at instanceof Element) this.values.set(at, { hidden: true, values: valuesOf(at, PROPERTIES.slice(0, 6)) });
    }
  }

  /** Has an element, and the first things in it, start from those that they replace with other classes or styles. */
  succeed(old: Element, element: Element): void {
    const [olds, news] = [old, element].map((root) => [
      root,
      ...Array.prototype.slice.call(root.getElementsByTagName("*"), 0, MAX_SUCCESSORS),
    ]);
    for (const [at, one] of news?.entries() ?? []) {
      const was: Element | undefined = olds?.[at];
      if (!was || was.localName !== one.localName || was.classList[0] !== one.classList[0]) return;
      const before = this.values.get(was);
      const differs = ["class", "style"].some((name) => was.getAttribute(name) !== one.getAttribute(name));
      if (before && !before.hidden && differs) this.values.set(one, { ...before, inherited: true });
    }
  }

  /** Compares an element that has a box with its last state. isNew says that it had none before. */
  see(element: Element, style: CSSStyleDeclaration, isNew: boolean): void {
    this.checkKeyframes(element, style, isNew);
    const declared = transitionsOf(style);
    const before = this.values.get(element);
    if (declared.size === 0) {
      if (before) this.values.delete(element);
      return;
    }
    const values = valuesOf(element, declared.keys());
    const inline = element instanceof HTMLElement ? element.style : undefined;
    this.values.set(element, { hidden: false, values, inline: inline?.cssText });
    if (!before || this.animations.moving.has(element)) return;
    const discrete = declared.size === 1 && before.hidden && declared.get("display");
    if (discrete) this.add(element, { ...discrete, tween: { property: "display", from: "none", to: style.display } });
    for (const [property, timing] of declared) {
      const [from, to] = [before.values.get(property), values.get(property) ?? ""];
      const set = inline?.getPropertyValue(property);
      // What a script sets, or what comes with the element's box, is a place and no motion.
      if (timing.instead && (set || before.hidden || before.inline !== inline?.cssText)) continue;
      // Positioning libraries place what they open with an inline transform, and mean no motion by it.
      const placed = property === "transform" && from === "none" && set;
      const ignored =
        set && from === to && !before.inline?.includes(`${property}: ${set}`) && importantValue(element, property);
      if (ignored && ignored !== set)
        this.add(element, { ...timing, tween: { property, from: ignored, to: set }, important: true });
      if (from === undefined || from === to || placed) continue;
      this.add(element, {
        ...timing,
        tween: { property, from, to },
        before: before.hidden ? "display: none" : before.inherited ? "replaced" : undefined,
      });
    }
  }

  /** Checks what the rules for classes that an element has just gained should have set in motion. */
  expect(element: Element, gained: string[], unmounted: boolean): void {
    const declared = transitionsOf(getComputedStyle(element));
    const silenced = this.silencer(element);
    if ((declared.size === 0 && !silenced) || this.animations.moving.has(element) || !element.checkVisibility()) return;
    const classes = gained.map((name) => `.${CSS.escape(name)}`);
    const matches = matchesOf(element).found.filter(({ active }) => active);
    const styles = matches.flatMap(({ selector, style }) =>
      classes.some((name) => selector.includes(name)) ? [style] : [],
    );
    if (silenced) {
      // An animation comes with its class. A transition is declared before, and the class changes its property.
      const isMeant = (style: CSSStyleDeclaration): boolean =>
        silenced.startsWith("animation")
          ? styles.includes(style) && !/^(none|)$/.test(style.animationName)
          : PROPERTIES.some(
              (name) =>
                styles.some((set) => set.getPropertyValue(name)) &&
                style.transitionProperty.split(", ").some((one) => one === name || one === "all"),
            );
      const meant = matches.some(({ style }) => !style.getPropertyPriority(silenced) && isMeant(style));
      if (meant) this.add(element, { silenced, duration: 0, tween: { property: silenced, from: "", to: "" } });
    }
    const starter = gained.find((name) => startsTransition(element, name));
    const [first] = declared;
    if (starter && first && !unmounted && element.getAnimations({ subtree: true }).length === 0)
      this.add(element, {
        duration: first[1].duration,
        class: starter,
        tween: { property: first[0], from: "", to: "" },
      });
    for (const [property, timing] of declared) {
      const to = styles.findLast((style) => style.getPropertyValue(property))?.getPropertyValue(property);
      if (!to || property === "display" || timing.instead) continue;
      const from = importantValue(element, property);
      if (from && from !== to) this.add(element, { ...timing, tween: { property, from, to }, important: true });
      else if (unmounted) this.add(element, { ...timing, tween: { property, from: "", to }, before: "unmounted" });
    }
  }

  /** The property by which an !important rule switches an element's motion off, unless the person wants that. */
  private silencer(element: Element): string | undefined {
    if (matchMedia(REDUCED).matches) return undefined;
    this.silencers ??= silencingRules();
    return this.silencers.find(({ selector }) => element.matches(selector))?.property;
  }

  private checkKeyframes(element: Element, style: CSSStyleDeclaration, isNew: boolean): void {
    const { animationName } = style;
    const before = this.keyframes.get(element);
    if (before === animationName) return;
    this.keyframes.set(element, animationName);
    if (animationName === "none" || (before === undefined && !isNew)) return;
    // What is mounted paused is waiting for a hover, or to be scrolled to.
    if (!isNew && style.animationPlayState.includes("paused")) this.hold(element);
    for (const [at, name] of animationName.split(", ").entries()) {
      if (name === "none" || this.animations.hasPlayed(element, name)) continue;
      const duration = millisecondsOf(style.animationDuration, at);
      const defined = hasKeyframes(element, name.replaceAll('"', ""));
      const switchedOff = duration === 0 && matchMedia(REDUCED).matches;
      if (defined === undefined || switchedOff || (defined && duration > 0)) continue;
      this.add(element, {
        keyframes: name,
        defined,
        duration,
        tween: { property: "animation-name", from: "", to: name },
      });
    }
  }

  private hold(element: Element): void {
    if (matchMedia(REDUCED).matches || !isInView(boxOf(element))) return;
    for (const animation of element.getAnimations()) {
      const { delay = 0, endTime } = animation.effect?.getComputedTiming() ?? {};
      // A negative delay picks one frame to show.
      const meant = delay >= 0 && Number(endTime) >= SHORTEST_MS && Number(endTime) <= LONGEST_HELD_MS;
      if (meant && animation instanceof CSSAnimation && isHeld(animation))
        this.held.set(animation, [element, this.tape.now()]);
    }
  }

  private add(element: Element, lapse: Lapse): void {
    this.tape.tell(element, () => ({ kind: "lapse", lapse }));
  }
}

/** Shows a live edit with animations that have already ended, so the DOM is never touched. */
import { boxOf } from "../../probe/dom";
import { override, type Preview, previews, withoutPreviews } from "../../probe/rest";
import { NO_DELTA, NOISE, plus } from "../../protocol/box";
import type { Box, Delta } from "../../protocol/wire.gen";
import type { Change } from "../surface";
import { captivesOf, isFixed, pin } from "./captives";
import { type Clip, clipsOf, sticksOut } from "./clips";

const PROBE = 100;
const REVIEW_MS = 100;

type Layer = "look" | "shift" | Element;

type Shifter = (x: number, y: number) => Keyframe;

/** `translate` adds to the element's own, and leaves its neighbours alone. */
const byTranslate: Shifter = (x, y) => ({ translate: `${x}px ${y}px`, composite: "add" });

/** An inline box ignores `translate`, and offsets leave what is fixed inside a box alone. */
function byOffsets(element: Element): Shifter {
  const { position, left, top, right, bottom } = getComputedStyle(element);
  const own = (value: string): number => (position === "static" ? 0 : Number.parseFloat(value) || 0);
  return (x, y) => ({
    position: position === "static" ? "relative" : position,
    left: `${own(left) + x}px`,
    top: `${own(top) + y}px`,
    right: `${own(right) - x}px`,
    bottom: `${own(bottom) - y}px`,
  });
}

class Shown implements Preview {
  private readonly layers = new Map<Layer, { animation: Animation; styles: Keyframe }>();
  private shifter = byTranslate;
  /** Turns viewport pixels into the element's own, through any zoom, transform or viewBox. */
  private toOwn = new DOMMatrix();
  private captives: Element[] = [];
  private readonly clips: Clip[];
  private readonly watch = new MutationObserver(() => {
    this.timer ??= setTimeout(() => this.review(), REVIEW_MS);
  });
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly element: Element,
    private change: Change,
  ) {
    this.watch.observe(element, { subtree: true, childList: true, attributes: true });
    this.clips = withoutPreviews(() => clipsOf(element));
    withoutPreviews(() => this.fit(captivesOf(element)));
  }

  /** Trying a shift and measuring it answers for every kind of box at once. */
  private fit(captives: Element[]): void {
    const { element } = this;
    this.captives = captives;
    const shifters = [byTranslate, byOffsets(element)];
    const offsetsFirst = captives.some(isFixed) && getComputedStyle(element).position !== "sticky";
    for (const shifter of offsetsFirst ? shifters.reverse() : shifters) {
      this.shifter = shifter;
      const start = boxOf(element);
      const [a, b, c, d] = [shifter(PROBE, 0), shifter(0, PROBE)].flatMap((styles) => {
        this.set("shift", styles);
        const { x, y } = boxOf(element);
        return [(x - start.x) / PROBE, (y - start.y) / PROBE];
      });
      this.set("shift", {});
      const inverse = new DOMMatrix([a ?? 1, b ?? 0, c ?? 0, d ?? 1, 0, 0]).inverse();
      if (Number.isFinite(inverse.a)) {
        this.toOwn = inverse;
        break;
      }
    }
  }

  /** Takes in what has opened or closed inside the element since it was moved. */
  private review(): void {
    this.timer = undefined;
    this.clear();
    const captives = captivesOf(this.element);
    if (captives.length + this.captives.length > 0) withoutPreviews(() => this.fit(captives));
    this.apply(this.change);
  }

  apply(change: Change): void {
    this.change = change;
    const { element, toOwn, captives } = this;
    const { delta, hidden } = change;
    for (const layer of captives.length > 0 ? this.layers.keys() : []) this.set(layer, {});
    // What is fixed stays where it is, and the rest goes along.
    const places = captives.map((captive) => ({
      captive,
      box: plus(boxOf(captive), isFixed(captive) ? NO_DELTA : { ...delta, dw: 0, dh: 0 }),
    }));
    const look: Keyframe = hidden ? { opacity: 0 } : {};
    let { dx: x, dy: y } = delta;
    if (delta.dw !== 0 || delta.dh !== 0) {
      this.set("look", {});
      this.set("shift", {});
      const natural = boxOf(element);
      this.resize(natural, delta, look);
      // The layout may have moved it for its new size, and the corner across must stay put.
      const sized = boxOf(element);
      [x, y] = [x + natural.x - sized.x, y + natural.y - sized.y];
    }
    const shift = toOwn.transformPoint({ x, y });
    this.set("look", look);
    const shifted = x !== 0 || y !== 0;
    this.set("shift", shifted ? this.shifter(shift.x, shift.y) : {});
    if (shifted) for (const { captive, box } of places) pin(captive, box, toOwn, (styles) => this.set(captive, styles));
    for (const clip of this.clips) this.set(clip.box, sticksOut(element, clip) ? clip.lifted : {});
  }

  /** Adds to look, and shows, what makes the element larger than its natural box by delta. */
  private resize(natural: Box, delta: Delta, look: Keyframe): void {
    const { element, toOwn } = this;
    const style = getComputedStyle(element);
    // Its own transform scales its size, though not its shifts.
    const own = new DOMMatrix(style.transform);
    const scale = Math.hypot(toOwn.a, toOwn.b) / (Math.hypot(own.a, own.b) * (Number.parseFloat(style.scale) || 1));
    const wanted = [natural.w + delta.dw, natural.h + delta.dh] as const;
    // Turned on its side, its width shows as its height.
    const turned = Math.abs(toOwn.b) > Math.abs(toOwn.a) !== Math.abs(own.b) > Math.abs(own.a);
    const [w, h] = (turned ? wanted.toReversed() : wanted).map((length) => `${length * scale}px`);
    // Equal limits hold against flex, grid and an important width alike.
    Object.assign(look, {
      boxSizing: "border-box",
      width: w,
      minWidth: w,
      maxWidth: w,
      height: h,
      minHeight: h,
      maxHeight: h,
    });
    if (style.display === "inline") look.display = "inline-block";
    this.set("look", look);
    // A shape in an SVG or a row of a table takes no size, and is stretched to it.
    const got = boxOf(element);
    const stuck = (now: number, was: number, by: number): boolean => Math.abs(by) > 1 && Math.abs(now - was) < NOISE;
    if (got.w * got.h > 0 && (stuck(got.w, natural.w, delta.dw) || stuck(got.h, natural.h, delta.dh))) {
      const [byX = 1, byY = byX] = style.scale === "none" ? [] : style.scale.split(" ").map(Number);
      look.scale = `${(byX * wanted[0]) / got.w} ${(byY * wanted[1]) / got.h}`;
      this.set("look", look);
    }
  }

  show(shown: boolean): void {
    for (const { animation, styles } of this.layers.values()) {
      (animation.effect as KeyframeEffect).setKeyframes(shown ? [styles, styles] : null);
    }
  }

  remove(): void {
    this.watch.disconnect();
    clearTimeout(this.timer);
    this.clear();
  }

  private clear(): void {
    for (const { animation } of this.layers.values()) animation.cancel();
    this.layers.clear();
  }

  private set(layer: Layer, styles: Keyframe): void {
    // Setting even the same keyframes has the element's styles worked out again.
    if (JSON.stringify(styles) === JSON.stringify(this.layers.get(layer)?.styles ?? {})) return;
    const animation =
      this.layers.get(layer)?.animation ?? override(layer instanceof Element ? layer : this.element, {});
    (animation.effect as KeyframeEffect).setKeyframes([styles, styles]);
    this.layers.set(layer, { animation, styles: { ...styles } });
  }
}

const shownOn = new Map<Element, Shown>();

export function preview(element: Element, change: Change | null): void {
  let shown = shownOn.get(element);
  if (change) {
    shown ??= new Shown(element, change);
    shownOn.set(element, shown);
    previews.add(shown);
    shown.apply(change);
  } else if (shown) {
    shown.remove();
    shownOn.delete(element);
    previews.delete(shown);
  }
}

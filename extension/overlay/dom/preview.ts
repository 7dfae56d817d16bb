/** Shows a live edit with animations that have already ended, so the DOM is never touched. */
import { boxOf } from "../../probe/dom";
import { override, type Preview, previews, withoutPreviews } from "../../probe/rest";
import type { Change } from "../surface";

const PROBE = 100;

type Shifter = (x: number, y: number) => Keyframe;

/** `translate` adds to the element's own, and leaves its neighbours alone. */
const byTranslate: Shifter = (x, y) => ({ translate: `${x}px ${y}px`, composite: "add" });

/** An inline box ignores `translate`. */
function byOffsets(element: Element): Shifter {
  const { position, left, top } = getComputedStyle(element);
  const own = (value: string): number => (position === "static" ? 0 : Number.parseFloat(value) || 0);
  return (x, y) => ({
    position: position === "static" ? "relative" : position,
    left: `${own(left) + x}px`,
    top: `${own(top) + y}px`,
    ...(/static|relative/.test(position) && { right: "auto", bottom: "auto" }),
  });
}

class Shown implements Preview {
  private readonly layers: { animation: Animation; styles: Keyframe }[];
  private shifter = byTranslate;
  /** Turns viewport pixels into the element's own, through any zoom, transform or viewBox. */
  private toOwn = new DOMMatrix();

  constructor(private readonly element: Element) {
    this.layers = [0, 1].map(() => ({ animation: override(element, {}), styles: {} }));
    // Trying a shift and measuring it answers for every kind of box at once.
    for (const shifter of [byTranslate, byOffsets(element)]) {
      this.shifter = shifter;
      const start = boxOf(element);
      const [a, b, c, d] = [shifter(PROBE, 0), shifter(0, PROBE)].flatMap((styles) => {
        this.set(1, styles);
        const { x, y } = boxOf(element);
        return [(x - start.x) / PROBE, (y - start.y) / PROBE];
      });
      this.set(1, {});
      const inverse = new DOMMatrix([a ?? 1, b ?? 0, c ?? 0, d ?? 1, 0, 0]).inverse();
      if (Number.isFinite(inverse.a)) {
        this.toOwn = inverse;
        break;
      }
    }
  }

  apply({ delta, hidden }: Change): void {
    const { element, toOwn } = this;
    const look: Keyframe = hidden ? { opacity: 0 } : {};
    let { dx: x, dy: y } = delta;
    if (delta.dw !== 0 || delta.dh !== 0) {
      this.set(0, {});
      this.set(1, {});
      const natural = boxOf(element);
      const style = getComputedStyle(element);
      // Its own transform scales its size, though not its shifts.
      const own = new DOMMatrix(style.transform);
      const scale = Math.hypot(toOwn.a, toOwn.b) / (Math.hypot(own.a, own.b) * (Number.parseFloat(style.scale) || 1));
      const [w, h] = [natural.w + delta.dw, natural.h + delta.dh].map((length) => `${length * scale}px`);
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
      this.set(0, look);
      // The layout may have moved it for its new size, and the corner across must stay put.
      const sized = boxOf(element);
      [x, y] = [x + natural.x - sized.x, y + natural.y - sized.y];
    }
    const shift = toOwn.transformPoint({ x, y });
    this.set(0, look);
    this.set(1, x === 0 && y === 0 ? {} : this.shifter(shift.x, shift.y));
  }

  show(shown: boolean): void {
    for (const { animation, styles } of this.layers) {
      (animation.effect as KeyframeEffect).setKeyframes(shown ? [styles, styles] : null);
    }
  }

  remove(): void {
    for (const { animation } of this.layers) animation.cancel();
  }

  private set(index: 0 | 1, styles: Keyframe): void {
    const layer = this.layers[index];
    if (layer) layer.styles = styles;
    this.show(true);
  }
}

const shownOn = new Map<Element, Shown>();

export function preview(element: Element, change: Change | null): void {
  let shown = shownOn.get(element);
  if (change) {
    shown ??= withoutPreviews(() => new Shown(element));
    shownOn.set(element, shown);
    previews.add(shown);
    shown.apply(change);
  } else if (shown) {
    shown.remove();
    shownOn.delete(element);
    previews.delete(shown);
  }
}

/** Paints the device's screen, with a cut-out for each edit that the picture does not show yet. */
import { isStill, since } from "../../protocol/box";
import type { Box } from "../../protocol/wire.gen";
import type { Changes, DeviceSurface } from "./surface";

export interface Still {
  image: ImageBitmap;
  /** The edits that are in the image. */
  shown: Changes;
}

/** Paints a still, or a frame of video, or with neither the boxes alone. */
export function paint(canvas: HTMLCanvasElement, surface: DeviceSurface, source: Still | VideoFrame | null): void {
  const { w, h } = surface.viewport();
  const context = canvas.getContext("2d");
  if (!context || w === 0) return;
  const width = Math.round(Number.parseFloat(canvas.style.width) * devicePixelRatio);
  Object.assign(canvas, { width, height: Math.round((width * h) / w) });
  context.scale(width / w, width / w);
  context.imageSmoothingQuality = "high";
  if (source instanceof VideoFrame) {
    context.drawImage(source, 0, 0, w, h);
  } else if (source) {
    context.drawImage(source.image, 0, 0, w, h);
    cutOut(context, surface, source);
  } else {
    context.strokeStyle = "#8888a0";
    for (const box of surface.refs().flatMap((ref) => surface.box(ref) ?? [])) {
      context.strokeRect(box.x, box.y, box.w, box.h);
    }
  }
}

function cutOut(context: CanvasRenderingContext2D, surface: DeviceSurface, { image, shown }: Still): void {
  const density = image.width / surface.viewport().w;
  const copy = (from: Box, to: Box): void =>
    context.drawImage(
      image,
      from.x * density,
      from.y * density,
      from.w * density,
      from.h * density,
      to.x,
      to.y,
      to.w,
      to.h,
    );
  const lag = (ref: string | null): { dx: number; dy: number } => {
    const [from, to] = ref ? [surface.boxWith(ref, shown), surface.box(ref)] : [];
    return from && to ? since(to, from) : { dx: 0, dy: 0 };
  };
  for (const ref of surface.refs().filter((one) => surface.wanted.has(one) || shown.has(one))) {
    const [from, to, hidden] = [surface.boxWith(ref, shown), surface.box(ref), surface.wanted.get(ref)?.hidden];
    if (!from || !to || shown.get(ref)?.hidden || (!hidden && isStill(since(to, from)))) continue;
    // The hole is filled with the colour just beside it, wherever the parent's cut-out has taken it.
    const { dx, dy } = lag(surface.parent(ref));
    const beside = from.x >= 2 ? from.x - 2 : Math.min(from.x + from.w + 1, surface.viewport().w - 1);
    context.imageSmoothingEnabled = false;
    copy(
      { x: Math.floor(beside), y: Math.floor(from.y + from.h / 2), w: 0.1, h: 0.1 },
      { ...from, x: from.x + dx, y: from.y + dy },
    );
    context.imageSmoothingEnabled = true;
    if (!hidden) copy(from, to);
  }
}

import type { Box, Delta } from "./wire.gen";

export interface Point {
  x: number;
  y: number;
}

export const NO_DELTA: Delta = { dx: 0, dy: 0, dw: 0, dh: 0 };

/** The largest difference that is only rounding. */
export const NOISE = 0.5;

export function plus(box: Box, d: Delta): Box {
  return { x: box.x + d.dx, y: box.y + d.dy, w: box.w + d.dw, h: box.h + d.dh };
}

export function since(box: Box, before: Box): Delta {
  return { dx: box.x - before.x, dy: box.y - before.y, dw: box.w - before.w, dh: box.h - before.h };
}

export function sum(a: Delta, b: Delta, times = 1): Delta {
  return { dx: a.dx + b.dx * times, dy: a.dy + b.dy * times, dw: a.dw + b.dw * times, dh: a.dh + b.dh * times };
}

export function isStill(d: Delta): boolean {
  return Math.max(Math.abs(d.dx), Math.abs(d.dy), Math.abs(d.dw), Math.abs(d.dh)) <= NOISE;
}

export function holds(box: Box, p: Point): boolean {
  return p.x >= box.x && p.x <= box.x + box.w && p.y >= box.y && p.y <= box.y + box.h;
}

export function spanning(a: Point, b: Point): Box {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), w: Math.abs(a.x - b.x), h: Math.abs(a.y - b.y) };
}

export function union(a: Box, b: Box): Box {
  return spanning(
    { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) },
    { x: Math.max(a.x + a.w, b.x + b.w), y: Math.max(a.y + a.h, b.y + b.h) },
  );
}

/** The part that two boxes share; null if they do not meet. */
export function shared(a: Box, b: Box): Box | null {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  const w = Math.min(a.x + a.w, b.x + b.w) - x;
  const h = Math.min(a.y + a.h, b.y + b.h) - y;
  return w > 0 && h > 0 ? { x, y, w, h } : null;
}

export function grown(box: Box, by: number): Box {
  return { x: box.x - by, y: box.y - by, w: box.w + 2 * by, h: box.h + 2 * by };
}

/** A box of a frame's viewport in the top page's, to a hundredth. */
export function placed(box: Box, at: Point & { scale: number }): Box {
  const fine = (value: number): number => Math.round(value * 100) / 100;
  return {
    x: fine(at.x + box.x * at.scale),
    y: fine(at.y + box.y * at.scale),
    w: fine(box.w * at.scale),
    h: fine(box.h * at.scale),
  };
}

export function signed(value: number): string {
  const rounded = Math.round(value * 10) / 10;
  return rounded > 0 ? `+${rounded}` : `${rounded}`.replace("-", "−");
}

/** How many wrappers around an only child are looked past for its siblings. */
export const MAX_WRAPPERS = 3;

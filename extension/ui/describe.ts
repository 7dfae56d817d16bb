/** Nodes, edits and times in a few words. */
import { signed } from "../protocol/box";
import { shortName } from "../protocol/classes";
import type { Delta, Edit, Node } from "../protocol/wire.gen";
import { settings, words } from "./stores";

export function kindOf({ kind, anchors }: Node): string {
  return shortName(kind, anchors.id, anchors.class);
}

export function sizeOf({ box }: Node): string {
  return `${Math.round(box.w)} × ${Math.round(box.h)}`;
}

/** The parts of a delta that are in use in it, or in like. */
export function figures({ dx, dy, dw, dh }: Delta, like: Delta = { dx, dy, dw, dh }): string {
  const used = (...values: number[]): boolean => values.some((value) => Math.abs(value) >= 0.05);
  const move = used(dx, dy, like.dx, like.dy) ? [`${signed(dx)}, ${signed(dy)}`] : [];
  return [...move, ...(used(dw, dh, like.dw, like.dh) ? [`${signed(dw)} × ${signed(dh)}`] : [])].join("; ");
}

export function editText({ delta, hidden }: Edit): string {
  if (hidden) return words().hidden;
  return `${delta.dw === 0 && delta.dh === 0 ? words().moved : words().resized} ${figures(delta)}`;
}

export function folderName(path: string | undefined): string {
  return path?.split(/[\\/]/).at(-1) ?? "";
}

export function timeText(at: number): string {
  const today = new Date(at).toDateString() === new Date().toDateString();
  const day = today ? {} : ({ day: "numeric", month: "short" } as const);
  return new Date(at).toLocaleString(settings().language, { ...day, hour: "numeric", minute: "2-digit" });
}

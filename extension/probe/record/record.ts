/** The recorder's one entry. Nothing observes the page until the hub asks for a recording. */
import type { Batch, RecordQuery } from "../../protocol/wire.gen";
import { host } from "../host";
import { previewFocus } from "./focus";
import { Recorder } from "./recorder";

const recorders = new Map<string, Recorder>();
/** A question that was overtaken by the stop must not start its recording anew. */
const stopped = new Set<string>();

function record(query: RecordQuery): Batch | Promise<Batch> {
  const { id } = query;
  // The question may wait a long time, and meanwhile the frame's own coordinates hold.
  const { place } = host;
  host.place = { x: 0, y: 0, scale: 1 };
  let recorder = recorders.get(id);
  if (query.stop) stopped.add(id);
  const old = query.fresh && Date.now() - performance.now() < query.origin;
  if (!recorder && (old || stopped.has(id))) return { doc: "", first: 0 };
  recorder ??= new Recorder(query, place, () => recorders.delete(id));
  recorders.set(id, recorder);
  return recorder.read(query, place);
}

/** Whoever carries "replay" has run replay.js, which finds the recorders by itself. */
export const recorderMethods = { record, focus: previewFocus, replay: (): object => ({}) };

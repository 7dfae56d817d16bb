import { expect, test } from "vitest";
import { Copy } from "../protocol/mirror";
import type { Kept } from "../protocol/state";
import { abandonedDrafts } from "./drafts";

const DAY = 24 * 3600_000;
const NOW = 1000 * DAY;
const draft = (days: number, text = "Words") => ({ text, at: NOW - days * DAY });
const many = (count: number, days: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`draft:${n}`, draft(days)]));

function abandoned(values: Record<string, unknown>) {
  const kept = new Copy<Kept>();
  kept.take(values);
  return abandonedDrafts(kept, NOW);
}

test("a draft stays while it is recent, or among the latest", () => {
  expect(abandoned(many(500, 89))).toEqual([]);
  expect(abandoned({ ...many(49, 1), "draft:old": draft(900), "outbox:old": draft(900) })).toEqual([]);
  expect(abandoned({ "draft:picture": draft(900, ""), "pasted:picture": ["data:"] })).toEqual([]);
});

test("one that is neither goes with its pictures, and so does an old place in a thread", () => {
  expect(abandoned({ "draft:old": draft(91), ...many(50, 1) })).toEqual(["draft:old", "pasted:old"]);
  expect(abandoned({ "draft:scrolled": draft(91, "") })).toContain("draft:scrolled");
});

import { expect, test } from "vitest";
import { berth } from "./berth";
import { distances } from "./scene";
import { alignments, dragged, newNeighbours, pull } from "./snap";

const box = (x, y, w = 100, h = 20) => ({ x, y, w, h });
const sibling = (node, at) => ({ node, box: at, isParent: false });
const parent = { node: "parent", box: box(0, 0, 400, 300), isParent: true };

test("a move snaps to an edge or a centre within reach, and back into line with its old place", () => {
  const neighbours = [sibling("title", box(40, 100)), parent];
  expect(pull(box(0, 0), dragged(null, 38, 118), null, neighbours)).toEqual([2, 2]);
  expect(pull(box(0, 0), dragged(null, 148, 2), null, neighbours)).toEqual([2, -2]);
  expect(pull(box(0, 0), dragged(null, 20, 50), null, neighbours)).toEqual([0, 0]);
});

test("a resize snaps, and reports, only the edges that it carries", () => {
  const [from, corner] = [box(40, 0), { x: "right", y: "bottom" }];
  const neighbours = [sibling("title", box(40, 100, 160))];
  expect(pull(from, dragged(corner, 58, 30), corner, neighbours)).toEqual([2, 0]);
  expect(alignments(from, dragged(corner, 60, 30), neighbours)).toMatchObject([{ edge: "right", toEdge: "right" }]);
});

test("only passing a sibling makes new neighbours", () => {
  const rows = [sibling("b", box(0, 30)), sibling("c", box(0, 60)), sibling("aside", box(300, 30))];
  expect(newNeighbours(box(0, 0), dragged(null, 0, 16), rows)).toEqual({});
  expect(newNeighbours(box(0, 0), dragged(null, 0, 30), rows)).toEqual({ after: "b", before: "c" });
  expect(newNeighbours(box(0, 90), dragged(null, 0, -70), rows)).toEqual({ before: "b" });
});

test("distances are the gaps between boxes, or the insets of one inside another", () => {
  const figures = (a, b) => distances(a, b).flatMap(({ text }) => text ?? []);
  expect(figures(box(0, 0), box(124, 50))).toEqual(["24", "30"]);
  expect(figures(box(10, 20), parent.box)).toEqual(["10", "290", "20", "260"]);
});

test("the card stays on screen, off the element and on its side", () => {
  const [view, card] = [box(0, 0, 1280, 720), { w: 348, h: 300 }];
  expect(berth(box(100, 700), card, view)).toMatchObject({ x: 218, y: 412, side: "right" });
  expect(berth(box(1100, 10), card, view).side).toBe("left");
  expect(berth(box(600, 10), card, view, "left").side).toBe("left");
  expect(berth(box(0, 650, 1280), card, view)).toMatchObject({ y: 332, side: "above" });
});

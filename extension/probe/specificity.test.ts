import { expect, test } from "vitest";
import { specificity } from "./specificity";

test.each([
  ["*", 0, 0, 0],
  ["ul > li.on::before", 0, 1, 3],
  ['#a [title="#b, .c)"]:hover', 1, 2, 0],
  [":where(#a) :is(p, .b):not(#c, i)", 1, 1, 0],
  ["li:nth-child(2n+1 of .a.b)", 0, 3, 1],
  [".md\\:w-1\\/2, p", 0, 1, 0],
  [".\\32 xl\\:p-\\[3px\\]", 0, 1, 0],
  [":host(.on) ::slotted(p)", 0, 2, 2],
])("%s", (selector, ids, classes, types) => {
  expect(specificity(selector)).toBe(ids * 1e6 + classes * 1e3 + types);
});

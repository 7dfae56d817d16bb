import { expect, test } from "vitest";
import { shortName } from "./classes";

test.each([
  ["md:flex dark:bg-x mt-2 toolbar wide", "div.toolbar"],
  ["md:flex w-[3px] w-1/2 p-2.5 @container grid gap-x-2", "div.grid"],
  ["hover:underline *:p-2", "div"],
  ["svelte-1x9k2 sc-bdVaJa css-1q2w3e ng-star-inserted", "div"],
  ["css-editor card", "div.css-editor"],
  ["", "div"],
])("an element with the classes %j is called %s", (classes, name) => {
  expect(shortName("div", undefined, classes)).toBe(name);
});

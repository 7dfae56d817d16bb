import { expect, test } from "vitest";
import { Habits, wasCalm } from "./habits";

const [CELL, LIST, ROW] = [{}, {}, { localName: "li", classList: [] }];
const CHANGES = {
  ticker: (habits, now) => habits.changed(CELL, now, "text"),
  feed: (habits, now) => [habits.turned(LIST, ROW, now, "went"), habits.turned(LIST, ROW, now, "came")][1],
  motion: (habits, now) => habits.changed(CELL, now, "attribute"),
  filling: (habits, now) => habits.turned(LIST, ROW, now, "came"),
};

/** Has a change come every 50 ms until 400, and returns whether the last was news. */
function repeat(habits, change) {
  return Array.from({ length: 9 }, (_, at) => change(habits, 50 * at)).at(-1);
}

test.each([
  ["ticker", false],
  ["feed", false],
  ["motion", true],
  ["filling", true],
])("while nobody acts, a %s stays news: %s", (name, news) => {
  const habits = new Habits(true);
  habits.learn(2000);
  expect(repeat(habits, CHANGES[name])).toBe(news);
});

test("what an action starts stays news", () => {
  const habits = new Habits(true);
  habits.learn(2000);
  habits.action(0);
  expect(repeat(habits, CHANGES.ticker)).toBe(true);
});

test("a count that ended after the load is news when an action changes it", () => {
  const habits = new Habits(true);
  habits.learn(2000);
  repeat(habits, CHANGES.ticker);
  habits.action(700);
  expect(CHANGES.ticker(habits, 750)).toBe(true);
});

test("a document is calm once it rests with no ticker", () => {
  const habits = new Habits(true);
  repeat(habits, CHANGES.ticker);
  habits.rest(420);
  expect(wasCalm()).toBe(false);
  habits.rest(600);
  expect(wasCalm()).toBe(true);
});

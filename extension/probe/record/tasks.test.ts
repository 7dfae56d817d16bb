import { expect, test } from "vitest";
import { Tasks } from "./tasks";

const SLOW = { startTime: 100, duration: 320 };
const SCRIPT = {
  ...SLOW,
  invoker: "BUTTON.onclick",
  sourceURL: "http://localhost/app.js",
  sourceFunctionName: "sum",
  sourceCharPosition: 0,
  forcedStyleAndLayoutDuration: 0,
};
const frame = (startTime, duration, { draws = true, scripts = [] } = {}) => {
  const renderStart = draws ? startTime + duration - 1 : 0;
  return { startTime, duration, renderStart, styleAndLayoutStart: renderStart, scripts };
};

function afterSlowTask() {
  const told = [];
  const tasks = new Tasks((_, { entries, unlisted }) => told.push(entries[0]?.function ?? `${unlisted} unlisted`));
  tasks.task(SLOW);
  return { tasks, told };
}

test.each([
  ["a later one that drew nothing", frame(500, 60, { draws: false })],
  ["an earlier one whose end is rounded into the task", frame(40, 60.6)],
])("a task waits for its own frame, past %s", (_, other) => {
  const { tasks, told } = afterSlowTask();
  tasks.frame(other);
  expect([tasks.awaited, told]).toEqual([true, []]);
  tasks.frame(frame(100, 330, { scripts: [SCRIPT] }));
  expect([tasks.awaited, told]).toEqual([false, ["sum"]]);
});

test.each([
  ["a later frame has drawn", (tasks) => tasks.frame(frame(500, 60))],
  ["it has waited long enough", (tasks) => tasks.expire(5000)],
])("a task with no frame is left to a profile once %s", (_, pass) => {
  const { tasks, told } = afterSlowTask();
  pass(tasks);
  expect([tasks.awaited, told]).toEqual([false, ["320 unlisted"]]);
});

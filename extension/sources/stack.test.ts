import { expect, test } from "vitest";
import { callIn } from "./stack";

const NAMES = ["App", "async Page", "new Row", "Object.render [as cell]", "Цена", "App/<", "$0"];
const SCRIPTS = [
  "http://localhost:5173/src/App.jsx?t=17",
  "http://[::1]:3000/@fs/my%20app/a.tsx",
  "webpack-internal:///(app-pages-browser)/./app/(shop)/[id]/page.tsx",
  "about://React/Server/file:///C:/shop/page.js?12",
];
const stackOf = (frame: string): string => `Error: react-stack-top-frame\n    at jsxDEV (http://a/b.js:1:2)\n${frame}`;

test("every form of frame gives its script, line and column", () => {
  for (const script of SCRIPTS) {
    const place = `${script}:41:7`;
    for (const frame of NAMES.flatMap((name) => [`    at ${name} (${place})`, `    at ${place}`, `${name}@${place}`])) {
      expect(callIn(stackOf(frame)), frame).toEqual({ script, line: 41, column: 7 });
    }
  }
});

test("evaluated code has no place in the script that ran it", () => {
  expect(callIn(stackOf("    at App (eval at run (http://a/b.js:9:9), <anonymous>:1:5)"))).toBeUndefined();
  expect(callIn(stackOf("App@http://a/b.js line 9 > eval:1:5"))).toBeUndefined();
});

test("whatever a stack holds, what is read from it is in it", () => {
  const pieces = ["\n", "    at ", "@", "(", ")", ":", "7", ":4:2", "http://", "a", " ", "\ud800", "9".repeat(400)];
  let [seed, read] = [1, 0];
  const piece = (): string | undefined => {
    seed = (seed * 48271) % 0x7fffffff;
    return pieces[seed % pieces.length];
  };
  for (let trial = 0; trial < 20_000; trial++) {
    const stack = stackOf(`    at ${Array.from({ length: trial % 12 }, piece).join("")}`);
    const call = callIn(stack);
    if (!call) continue;
    read++;
    expect(stack).toContain(`${call.script}:${call.line}:${call.column}`);
  }
  expect(read).toBeGreaterThan(50);
});

/** Asks for elements' sources as a person and an agent do, and reads the right answers from the files. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Locator } from "@playwright/test";
import type { Agent } from "./agent";
import { SOON, type User } from "./user";

/** Selects an element by its corner, where no child is, and returns the selection as the agent reads it. */
export async function described(user: User, agent: Agent, target: string | Locator) {
  const element = typeof target === "string" ? user.page.locator(target).first() : target;
  const { x, y } = await element.boundingBox();
  const card = await user.pick({ x: x + 2, y: y + 2 });
  const { node } = await user.selected();
  expect(node.kind).toBe(await element.evaluate(({ localName }) => localName));
  // The card has the answer once its row has text, however long a busy machine takes.
  await expect(card.locator(`.source[data-ref="${node.ref}"]`)).toBeAttached();
  const text = await agent.selection();
  await card.getByRole("button", { name: "Close", exact: true }).dispatchEvent("click");
  await expect.poll(() => user.selected(), SOON).toBeUndefined();
  return text;
}

/** The rows of a result that have a label, without it. */
export function rows(text: string, label: string) {
  return text.split("\n").flatMap((line) => (line.startsWith(`${label} `) ? [line.slice(9)] : []));
}

/** Returns "file:line" for the one line of a project that matches, or for the nth of several. */
export function lineIn(dir: string, pattern: RegExp | string, nth?: number) {
  const found = readdirSync(dir, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(jsx?|ts|vue|svelte|astro|html|s?css)$/.test(name) && !/^(\.|node_modules|dist)/.test(name))
    .sort()
    .flatMap((name) =>
      readFileSync(join(dir, name), "utf8")
        .split("\n")
        .flatMap((line, at) =>
          (typeof pattern === "string" ? line.includes(pattern) : pattern.test(line)) ? [`${name}:${at + 1}`] : [],
        ),
    );
  if (nth === undefined) expect(found, `lines with ${pattern}`).toHaveLength(1);
  return found[nth ?? 0];
}

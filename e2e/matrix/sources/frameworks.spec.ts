/** One page, written in each framework and served by its own dev server. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, expect, test } from "../../harness";
import { described, lineIn, rows } from "../../harness/sources";
import { noteGreeting, type Stack, startApp } from "./app";

/** Each element's selector, what its line has, and which of several such lines it is. */
const ELEMENTS: [selector: string, line: RegExp, nth?: number][] = [
  ["main", /<main/],
  ["h1", /<h1/],
  ["p.lead", /<p .*"lead"/],
  ["section", /<section/],
  ["article >> nth=1", /<article/],
  ["article header >> nth=0", /<header/],
  ["h2 >> nth=2", /<h2/],
  ["article > div >> nth=0", /<div>/],
  [".price >> nth=1", /<span .*"price"/],
  ["footer button >> nth=1", /Buy/],
  ["li >> nth=2", /<li\b/],
  [".row >> nth=0", /<div .*"row"/, 0],
  [".row >> nth=1", /<div .*"row"/, 1],
  [".row b >> nth=1", /<b>Right/],
  ["[placeholder=Coupon]", /<input/],
  ["p.calm", /<p .*tone/],
  ["[role=dialog]", /<div role/],
  ["[role=dialog] button", />Close</],
];

/** Elements that a library's components make. Their line is the one that uses the component. */
const LIBRARY: typeof ELEMENTS = [
  ["[title=Yearly] label, [title=Yearly]:not(:has(label))", /title="Yearly"/],
  ["[title=Trial] label, [title=Trial]:not(:has(label))", /title="Trial"/],
];

interface Case extends Stack {
  query?: string;
  /** The framework reloads the page where others patch it. */
  reloads?: boolean;
  library?: false;
  /** How the call site of a card is written, where the framework tells it. */
  caller?: RegExp;
  /** The page has a scoped rule for rows. */
  scoped?: boolean;
  /** The framework gives lines, so most must be exact, which no search could fake. */
  exact?: boolean;
}

const react = { sources: "react", caller: /<Card/ };
const next = { packages: "next", caller: /<Card/, exact: true };
const CASES: Record<string, Case> = {
  "Angular 20": {
    packages: "angular",
    command: "ng serve --host 127.0.0.1",
    caller: /<app-card/,
    scoped: true,
    reloads: true,
  },
  "Nuxt 4": {
    packages: "nuxt",
    command: "nuxt dev --host 127.0.0.1 --no-fork",
    caller: /<Card/,
    scoped: true,
    exact: true,
  },
  "Next.js 16, Turbopack": { ...next, command: "next dev -H 127.0.0.1" },
  "Next.js 16, webpack": { ...next, command: "next dev -H 127.0.0.1 --webpack" },
  "React 18, Vite 5": { ...react, packages: "react-18" },
  "React 19.0": { ...react, packages: "react-19.0" },
  "React 19.1": { ...react, packages: "react-19.1", exact: true },
  "React 19.1, after 12,000 elements": { ...react, packages: "react-19.1", query: "?crowd" },
  "React 19.1, production build": { sources: "react", packages: "react-19.1", built: true },
  "Vue 3": { packages: "vue", caller: /<Card/, scoped: true },
  "Svelte 5": { packages: "svelte", caller: /<Card/, scoped: true, exact: true },
  "Preact 10": { packages: "preact", caller: /<Card/, exact: true },
  "Astro 5": {
    packages: "astro",
    caller: /<Card/,
    command: "astro dev --host 127.0.0.1",
    scoped: true,
    reloads: true,
    exact: true,
  },
  Solid: { packages: "solid" },
  Lit: { packages: "lit", reloads: true, library: false },
};

/** Puts lines before an element's, so that all below it move. */
function insertBefore(dir: string, pattern: RegExp, markup: string) {
  const [file, line] = lineIn(dir, pattern).split(":");
  const lines = readFileSync(join(dir, file), "utf8").split("\n");
  const [indent] = /^ */.exec(lines[Number(line) - 1]);
  lines.splice(Number(line) - 1, 0, ...markup.split("\n").map((text) => indent + text));
  writeFileSync(join(dir, file), lines.join("\n"));
}

for (const [name, stack] of Object.entries(CASES)) {
  test(`${name}: elements get their lines`, async ({ home, user }) => {
    const { dir, url } = await startApp(home, stack);
    const agent = await Agent.start(home, { cwd: dir });
    await user.page.addInitScript(noteGreeting);
    const page = await user.open(url + (stack.query ?? ""));
    const settled = async () => {
      await expect(page.locator("[role=dialog] button")).toBeVisible();
      if (!stack.built) await page.waitForFunction(() => globalThis.greeted, null, { timeout: 90_000 });
      if (stack.packages === "nuxt")
        await page.waitForFunction(() => globalThis.useNuxtApp?.().isHydrating === false, null, { timeout: 90_000 });
      if (stack.packages === "astro") await expect(page.locator("main[data-astro-source-file]")).toHaveCount(0);
    };
    await settled();

    const results = [];
    const walk = async () => {
      for (const [selector, pattern, nth] of [...ELEMENTS, ...(stack.library === false ? [] : LIBRARY)]) {
        const text = await described(user, agent, selector);
        const [row = "unknown"] = rows(text, "source");
        const [, at, certainty] = /^"(.+?)" (\w+)/.exec(row) ?? [];
        const wanted = lineIn(dir, pattern, nth);
        results.push({ selector, wanted, row, certainty, right: at === wanted, rules: rows(text, "rule") });
      }
    };
    await walk();
    const first = (selector: string) => results.find((result) => result.selector.startsWith(selector));
    expect.soft(first("li").row).toContain("item 3 of 3");
    expect.soft(first(".price").row).toContain("item 2 of 3");
    expect.soft(first(".price").row).not.toContain("in Card");
    expect.soft(first(".row").row).not.toContain("item");
    if (stack.caller) expect.soft(first("h2").row).toContain(`in Card < "${lineIn(dir, stack.caller)}"`);
    expect.soft(first("p.lead").rules).toContain(`"margin-left: 12px" from ".lead" "${lineIn(dir, "margin-left")}"`);
    if (stack.scoped) {
      expect.soft(first(".row").rules).toContain(`"min-height: 20px" from ".row" "${lineIn(dir, "min-height")}"`);
    }
    const exact = results.filter(({ certainty }) => certainty === "exact").length;
    if (stack.exact) expect.soft(exact).toBeGreaterThan(results.length / 2);
    if (stack.query) {
      const stack = await page.locator("h1").evaluate((h1) => Object.values(h1)[0]._debugStack.stack);
      expect(stack).toContain("UnknownOwner");
    }

    if (!stack.built) {
      // Three lines are the distance between the two rows, so an old place lands on the wrong one.
      await page.evaluate(() => Object.assign(globalThis, { sameDocument: true }));
      insertBefore(dir, /<h1/, "<h5>\n  New\n</h5>");
      await expect(page.locator("h5")).toBeVisible();
      await settled();
      insertBefore(dir, /<h2/, "<h6>\n  Popular\n</h6>");
      await expect(page.locator("h6")).toHaveCount(3);
      await settled();
      if (!stack.reloads) expect(await page.evaluate(() => globalThis.sameDocument)).toBe(true);
      await walk();
    }

    const wrong = results.filter(({ right }) => !right);
    const count = (certainty: string) => results.filter((result) => result.certainty === certainty).length;
    console.log(
      `| ${name} | ${results.length - wrong.length} of ${results.length} | ${count("exact")} | ${count("matched")} |`,
    );
    expect(wrong.filter(({ certainty }) => certainty === "exact")).toEqual([]);
    expect(wrong.length / results.length, JSON.stringify(wrong)).toBeLessThanOrEqual(0.05);
  });
}

import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { expect, Project, test } from "../harness";
import { bundled } from "../harness/bundle";
import { CHROMIUM, FLAGS } from "../harness/chromium";

const TRIALS = 2000;

test("after random edits of a page an element is found again, or nothing is, but never another", async ({ home }) => {
  const module = JSON.stringify(fileURLToPath(new URL("../harness/reshuffle.ts", import.meta.url)));
  const files = await bundled(home, "", `import { reshuffle } from ${module}; window.reshuffle = reshuffle;`);
  const project = await new Project(home, files).serve("static");
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  home.defer(() => browser.close());
  const page = await browser.newPage();
  await page.goto(project.url);

  for (const edits of [1, 2, 5]) {
    const { counts, wrong } = await page.evaluate(([trials, edits]) => reshuffle(trials, edits), [TRIALS, edits]);
    expect(wrong).toEqual([]);
    // Answering nothing is never wrong, so it must also be rare for an element that reads as it did.
    expect(counts.missed ?? 0).toBeLessThan(TRIALS / 50);
  }
});

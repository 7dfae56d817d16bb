import { fileURLToPath } from "node:url";
import { chromium } from "@playwright/test";
import { expect, Project, test } from "../../harness";
import { bundled } from "../../harness/bundle";
import { CHROMIUM, FLAGS } from "../../harness/chromium";

const TRIALS = 2000;

test("after random edits of a page an element is found again, or nothing is, but never another", async ({ home }) => {
  const module = JSON.stringify(fileURLToPath(new URL("../../harness/reshuffle.ts", import.meta.url)));
  const files = await bundled(home, "", `import * as trials from ${module}; Object.assign(window, trials);`);
  const project = await new Project(home, files).serve("static");
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  home.defer(() => browser.close());
  const page = await browser.newPage();
  await page.goto(project.url);

  // A component library's table has more elements in a row than are read to tell it from the next.
  const cell = (text) => `<td><span class="cell"><span class="content"><i class="dot"></i>${text}</span></span></td>`;
  const row = (n) => `<tr>${[n, `Order ${n}`, 1, 2, 3, 4, 5, 6, 7, "Paid"].map(cell).join("")}</tr>`;
  const lost = await page.evaluate((rows) => {
    document.body.innerHTML = `<table>${rows}</table>`;
    return [...document.body.querySelectorAll("*")].filter((element) => findAgain(element) !== element).length;
  }, [11, 12, 13].map(row).join(""));
  expect(lost).toBe(0);

  for (const edits of [1, 2, 5]) {
    const { counts, wrong } = await page.evaluate(([trials, edits]) => reshuffle(trials, edits), [TRIALS, edits]);
    expect(wrong).toEqual([]);
    // Answering nothing is never wrong, so it must also be rare for an element that reads as it did.
    expect(counts.missed ?? 0).toBeLessThan(TRIALS / 50);
  }
});

/** A short map must not come from leaving things out: Playwright's own snapshot is the witness. */
import { chromium } from "@playwright/test";
import { serveSites } from "../../bench/sites";
import { Agent, expect, test } from "../../harness";
import { CHROMIUM, FLAGS } from "../../harness/chromium";
import { quietBrowser } from "../../harness/stage";

const CONTROL =
  /^\s*- '?(link|button|textbox|searchbox|combobox|checkbox|radio|switch|slider|spinbutton|tab|menuitem)\b(?: ("(?:[^"\\]|\\.)*"))?.*\[box=([^\]]+)\]/gm;
/** A name as the map prints it, or folded after its ref. */
const MAPPED = /(?:^\s*|: |, )e\d+(?: (?!heading|img)[a-z]+)?(?: ("(?:[^"\\]|\\.)*"))?/gm;

/** Icon fonts' characters say nothing, and where a space falls between two boxes is the reader's choice. */
const bare = (quoted = '""') => JSON.parse(quoted).replace(/[\s\p{Co}]/gu, "");

test("every control in view is in the map, under the name that Playwright gives it", async ({ home }) => {
  const sites = await serveSites(home);
  const agent = await Agent.start(home, { env: quietBrowser(home) });
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: FLAGS,
    ignoreDefaultArgs: ["--hide-scrollbars"],
  });
  home.defer(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  for (const [site, url] of Object.entries(sites)) {
    await Promise.all([agent.call("page_open", { url }), page.goto(url)]);
    const snapshot = (await page.locator("body").ariaSnapshot({ boxes: true })).replaceAll("''", "'");
    const inView = [...snapshot.matchAll(CONTROL)].filter(([, , , box]) => {
      const [x, y, w, h] = box.split(",").map(Number);
      return x < 1280 && y < 720 && x + w > 0 && y + h > 0;
    });
    const map = await agent.call("page_map");
    const mapped = [...map.matchAll(MAPPED)].map(([, name]) => bare(name));
    const missing = inView.filter(([, , name]) => {
      const at = mapped.indexOf(bare(name));
      return at < 0 || mapped.splice(at, 1).length === 0;
    });
    expect(inView.length, site).toBeGreaterThan(8);
    expect
      .soft(
        missing.map(([line]) => line.trim()),
        site,
      )
      .toEqual([]);
  }
});

/** What only Svelte has: markup made from strings, and places that a hot update renews. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, expect, test } from "../../harness";
import { rows } from "../../harness/sources";
import { noteGreeting, startApp } from "./app";

const APP = `<script>
const body = "<p>Some <em>words</em></p>";
const state = "none";
</script>
{#snippet cell(value)}
  <span>{value}</span>
{/snippet}
<article>
  {@html body}
</article>
<footer>
  <span>{"none"}</span>
  {@render cell(state)}
</footer>`;

test("Svelte 5: inserted markup and a snippet get their lines, also after a hot update", async ({ home, user }) => {
  const { dir, url } = await startApp(home, { packages: "svelte" }, { "src/App.svelte": APP });
  const agent = await Agent.start(home, { cwd: dir });
  await user.page.addInitScript(noteGreeting);
  const page = await user.open(url);
  await page.waitForFunction(() => globalThis.greeted && document.querySelector("footer"));
  const lines = async () => {
    const found = [];
    for (const selector of ["article p", "article em", "footer :first-child", "footer :last-child"]) {
      const [row] = rows(await agent.call("element_inspect", { selector }), "source");
      found.push(Number(/^"src\/App.svelte:(\d+)"/.exec(row)?.[1]));
    }
    return found;
  };
  expect(await lines()).toEqual([9, 9, 12, 6]);
  writeFileSync(join(dir, "src/App.svelte"), APP.replace("{#snippet", "<h5>New</h5>\n{#snippet"));
  await expect(page.locator("h5")).toBeVisible();
  expect(await lines()).toEqual([10, 10, 13, 7]);
});

import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tokens } from "../bench/figures";
import { Agent, expect, html, Project, reactApp, test } from "../harness";
import { PRICING } from "../harness/pricing";
import { serveFolder } from "../harness/project";
import { described, lineIn, rows } from "../harness/sources";

test("a note has the element's line and rules, the card links to it, and an edit moves it", async ({ user, scene }) => {
  const { agent, project, page } = await scene(PRICING.vite.files, "vite");
  await expect(page.locator(".price")).toBeVisible();
  const answers = () =>
    page.evaluate(() => {
      let heard = false;
      document.body.addEventListener("layout-delta:hints", () => {
        heard = true;
      });
      document.body.dispatchEvent(new Event("layout-delta:read"));
      return heard;
    });
  expect(await answers()).toBe(false);

  const card = await user.pick(".price");
  const line = lineIn(project.dir, 'className="price"');
  await expect(card.getByRole("link", { name: /App\.jsx/ })).toHaveAttribute(
    "href",
    `vscode://file${project.dir}/${line}`,
  );
  expect(await answers()).toBe(true);
  await user.configure({ editor: "cursor" });
  await expect(card.getByRole("link", { name: /App\.jsx/ })).toHaveAttribute("href", /^cursor:/);
  await user.drag(".price", 0, 16);
  await user.write("More air above the price");
  const { text } = await agent.note();
  expect(rows(text, "source")).toEqual([`"${line}" exact, in App < "src/main.jsx:4"`]);
  expect(rows(text, "rule")).toEqual([
    `"margin: 0px; height: 30px" from ".plan > *" "src/app.css:3"`,
    `parent's "display: flex; flex-direction: column; gap: 10px" from ".plan" "src/app.css:2"`,
  ]);
  expect(tokens(text)).toBeLessThan(400);

  // A browser that the hub launches has no extension, and gives the same answer.
  await agent.call("session_create", { url: project.url });
  await expect.poll(async () => (await agent.result("element_inspect", { selector: ".price" })).failed).toBe(false);
  const inspected = await agent.call("element_inspect", { selector: ".price", styles: ["color"] });
  expect(rows(inspected, "source")).toEqual(rows(text, "source"));
  expect(rows(inspected, "rule")).toEqual([`"color: rgb(51, 51, 51)" from ".price" "src/app.css:5"`]);

  // The selection stays, and what was found for it is out of date.
  project.edit("src/App.jsx", "<main>", "<main>\n      <hr />\n");
  await expect(page.locator("hr")).toBeAttached();
  const [moved] = rows(await agent.call("selected_element"), "source");
  expect(moved).toContain(`"${lineIn(project.dir, 'className="price"')}"`);
});

test("odd files, a library's elements and CSS-in-JS", async ({ user, scene }) => {
  const card = `export function Card() {\n  return (\n    <p className="odd">\n      Цена\n    </p>\n  );\n}\n`;
  const app = `import Button from "@mui/material/Button";
import { Card as A } from "./crlf.jsx";
import { Card as B } from "./with mark.jsx";
import { Card as C } from "./карточки/Цена.jsx";
export default function App() {
  return (
    <main>
      <A /><B /><C />
      <Button sx={{ borderRadius: 0 }}>Keep</Button>
      <Button sx={{ borderRadius: 0, ml: 3 }}>Buy</Button>
    </main>
  );
}`;
  const odd = {
    "src/crlf.jsx": card.replaceAll("\n", "\r\n"),
    "src/with mark.jsx": `\ufeff${card}`,
    "src/карточки/Цена.jsx": card,
  };
  const { agent, page } = await scene(
    { ...reactApp(app, "\ufeff/**/\r\n.odd {\r\n  margin: 3px;\r\n}\r\n"), ...odd },
    "vite",
  );
  await expect(page.getByText("Buy")).toBeVisible({ timeout: 60_000 });
  for (const [nth, file] of Object.keys(odd).entries()) {
    const text = await described(user, agent, page.locator(".odd").nth(nth));
    expect(rows(text, "source")[0]).toMatch(new RegExp(`^"${file}:3" exact, .*in Card < "src/App.jsx:8"`));
    expect(rows(text, "rule")).toEqual([`"margin: 3px" from ".odd" "src/app.css:3"`]);
  }
  const text = await described(user, agent, page.getByText("Buy"));
  expect(rows(text, "source")).toEqual([`"src/App.jsx:10" exact, made by <Button>, in App < "src/main.jsx:4"`]);
  expect(rows(text, "rule")[0]).toMatch(/24px.*" from ".*MuiButton-root" of "emotion"$/);
});

const CSS = `@layer reset, theme;
@import url("parts/imported.css") layer(theme);
@layer theme { .layered { margin-left: 1px } .urgent { margin-left: 3px !important } }
@layer reset { #layered { margin-left: 2px } #urgent { margin-left: 4px !important } }
.urgent { margin-left: 5px !important }
.nest {
  & > .nested {
    color: red;
    margin-left: 6px;
  }
}
.nested { margin-left: 7px }
.query { margin-left: 8px }
@media (min-width: 600px) { .query { margin-left: 9px } }
@media (max-width: 599px) { .query { margin-left: 10px } }
.box { container-type: inline-size; width: 300px }
@container (width > 200px) { .contained { margin-left: 11px } }
@container (width > 400px) { .contained { margin-left: 12px } }
.logical { margin-left: 13px }
.logical { margin-inline-start: 14px }
:where(#weak) { margin-left: 15px }
.weak { margin-left: 23px }
#inline { margin-left: 17px }
@supports (display: nonsense) { .weak { margin-left: 18px } }
@scope (.nest) { .scoped { margin-left: 22px } }
`;

const BODY = `<link rel="stylesheet" href="css/app.css">
<div id="layered" class="layered">a</div>
<div id="urgent" class="urgent">b</div>
<div class="nest"><div class="nested">c</div><div class="scoped">d</div></div>
<div class="query">e</div>
<div class="box"><div class="contained">f</div></div>
<div class="logical">g</div>
<div id="weak" class="weak">h</div>
<div id="inline" style="margin-left: 19px">i</div>
<div class="imported">j</div>
<style>
  .own { margin-left: 21px }
</style>
<div class="own">k</div>`;

test("the rule that is named is the one that the browser uses", async ({ user, scene }) => {
  const { agent, project, page } = await scene({
    "index.html": html(BODY),
    "css/app.css": CSS,
    "css/parts/imported.css": "\n.imported { margin-left: 20px }",
  });
  const endings = {
    ".layered": ` in "@layer theme"`,
    ".urgent": ` in "@layer reset"`,
    ".nested": "",
    ".scoped": "",
    ".query": ` in "@media (min-width: 600px)" (active)`,
    ".contained": ` in "@container (width > 200px)" (active)`,
    ".logical": "",
    ".weak": "",
    ".imported": ` in "@layer theme"`,
    ".own": "",
  };
  const inactive = { ".query": "10px", ".contained": "12px" };
  for (const [selector, ending] of Object.entries(endings)) {
    const text = await described(user, agent, selector);
    const used = await page.locator(selector).evaluate((element) => getComputedStyle(element).marginLeft);
    const [first, ...others] = rows(text, "rule");
    expect(first).toContain(`: ${used}`);
    expect(first.replace(/^".*?" from ".*?" /, "")).toBe(`"${lineIn(project.dir, `: ${used}`)}"${ending}`);
    const off =
      inactive[selector] && new RegExp(`"${lineIn(project.dir, `: ${inactive[selector]}`)}" in .* \\(not active\\)$`);
    expect(others).toEqual(off ? [expect.stringMatching(off)] : []);
    expect(rows(text, "source")).toEqual([`"${lineIn(project.dir, `class="${selector.slice(1)}"`)}" matched`]);
  }
  expect(rows(await described(user, agent, "#inline"), "rule")).toEqual([
    `"margin-left: 19px" from the style attribute`,
  ]);
  expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(0);
});

test("attributes are followed inside the project alone, and a hung server stops no note", async ({
  user,
  scene,
  home,
}) => {
  const secret = join(home.dir, "Secret.jsx");
  const markup =
    '\n<p id="a">A</p>\n<p id="b">B</p>\n<p id="c">C</p>\n<p id="d">D</p>\n<p id="e">E</p>\n<p id="f">F</p>';
  writeFileSync(secret, markup.replaceAll("id=", "lang="));
  const { agent, project, page } = await scene({
    ".gitignore": "index.html",
    "src/Own.jsx": markup,
    "index.html": html(`<p id="a" data-source-loc="src/Own.jsx:2:1">A</p>
<p id="b" data-insp-path="/app/src/Own.jsx:3:1:p">B</p><p id="c" data-tsd-source="/src/Own.jsx:4:1">C</p>
<p lang="d" data-source-loc="${secret}:5:1">D</p><p lang="e" data-source-loc="src/Link.jsx:6:1">E</p><p id="f">F</p>
<script>f.__reactFiber$x = { _debugOwner: null, _debugStack: { stack: "E\\n at jsx (a)\\n at F (" + origin + "/hang:1:1)" } }</script>`),
  });
  symlinkSync(secret, join(project.dir, "src/Link.jsx"));
  const source = async (text: string) => rows(await described(user, agent, page.getByText(text)), "source");
  expect(await source("A")).toEqual([`"src/Own.jsx:2" exact`]);
  expect(await source("B")).toEqual([`"src/Own.jsx:3" exact`]);
  expect(await source("C")).toEqual([`"src/Own.jsx:4" exact`]);
  expect([await source("D"), await source("E")].join()).not.toMatch(/Secret|Link|exact/);

  const card = await user.pick("#f");
  await expect(card.getByRole("link", { name: /Own\.jsx/ })).toBeVisible();
  await user.write("Bigger");
  expect(rows((await agent.note()).text, "source")).toEqual([`"src/Own.jsx:7" matched`]);
});

test("a page from a container goes to the project that holds its element's source", async ({ user, home }) => {
  const shop = new Project(home, { "apps/web/src/Plan.jsx": '\n<p className="price">$49</p>' }, "shop");
  const blog = new Project(home, { "src/Plan.jsx": '\n<h1 className="post">News</h1>' }, "blog");
  const [mine, other] = await Promise.all([shop, blog].map(({ dir }) => Agent.start(home, { cwd: dir })));
  await Promise.all([mine.call("status"), other.call("status")]);
  // A server that runs in the home folder says as little about the project as Docker's proxy does.
  writeFileSync(join(home.dir, "index.html"), html('<p class="price" data-source-loc="/app/src/Plan.jsx:2:1">$49</p>'));
  await user.open((await serveFolder(home, home.dir)).url);
  const card = await user.pick(".price");
  await expect(card.getByRole("status")).toContainText("(shop)");
  await user.write("Bigger");
  await expect(card.locator(".state")).toHaveText("Queued");
  expect(await other.call("pending_requests")).toContain("No notes are queued");
  expect(rows((await mine.note()).text, "source")).toEqual([`"apps/web/src/Plan.jsx:2" exact`]);
});

test("in a monorepo, a relative path means the app that is being served", async ({ user, home }) => {
  const page = html('<p class="price" data-source-loc="src/Plan.svelte:1:1">$49</p>');
  const apps = ["a", "b", "c"].flatMap((app) => [
    [`apps/${app}/index.html`, page],
    [`apps/${app}/src/Plan.svelte`, '<p class="price">$49</p>'],
  ]);
  const project = new Project(home, Object.fromEntries(apps));
  const agent = await Agent.start(home, { cwd: project.dir });
  await user.open((await serveFolder(home, join(project.dir, "apps/b"))).url);
  expect(rows(await described(user, agent, ".price"), "source")).toEqual([`"apps/b/src/Plan.svelte:1" exact`]);
});

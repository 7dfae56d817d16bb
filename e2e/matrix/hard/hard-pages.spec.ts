/** Pages that live their own life, and edits that are right in a roundabout way. */
import { expect, html, reactApp, test } from "../../harness";
import { ask } from "../../harness/ask";

const styled = (body: string) => ({
  "index.html": html(`<link rel="stylesheet" href="app.css">${body}`),
  "app.css": "",
});

test("a note typed straight after the very first Alt+click is whole, and the app hears none of it", async ({
  user,
  scene,
}) => {
  const { agent, page } = await scene(`<h1 style="width: 200px">Title</h1>
    <script>heard = ""; addEventListener("keydown", ({ key }) => key === "Alt" || (heard += key))</script>`);
  await user.aheadOfCard(async () => {
    await user.altClick("h1");
    await page.keyboard.type("Centre itt");
    await page.keyboard.press("Backspace");
    await page.keyboard.type(" and make it a little smaller\n", { delay: 15 });
  });
  expect((await agent.note()).text).toContain('wrote: "Centre it and make it a little smaller"');
  expect(await page.evaluate("heard")).toBe("");
});

test("a stretched link and a field named children mislead no pick, and what covers the selection gets its clicks", async ({
  user,
  scene,
}) => {
  const { page } = await scene({
    "index.html": html(
      `<header><button onclick="document.title = 'bar'">Menu</button></header>
<article><p>A long description of the offer</p><a href="#more">More</a></article>
<form><input name="children" value="2"><button type="button" id="book">Book</button></form>
<form><input name="getAttribute"><button type="button" id="unreadable">Pay</button></form>
<button id="above" onclick="document.title = 'above'">Above</button><div id="pane"><h2>Row</h2></div>`,
      `body { width: 400px; height: 3000px } header { position: sticky; top: 0; z-index: 1; background: #ddd }
article { position: relative } a::after { content: ""; position: absolute; inset: 0 } #above { height: 40px }
#pane { height: 80px; overflow: auto } h2 { margin: 0 0 300px; height: 60px }`,
    ),
  });
  const press = async (selector: string) => {
    const { x, y } = await user.pointOf(selector);
    await page.mouse.click(x, y);
  };
  await user.pick("#book");
  expect((await user.selected()).node.text).toBe("Book");

  // What cannot be read, or drawn, says why, and the next pick works.
  await user.altClick("#unreadable");
  await expect
    .poll(() => user.drawn(".hint"))
    .toMatchObject([{ text: expect.stringMatching(/not read.*getAttribute/) }]);
  expect(await user.drawn(".card.open")).toEqual([]);
  await page.evaluate("unreadable.form.remove()");
  const card = await user.pick("#book");
  await expect.poll(() => user.drawn(".hint")).toMatchObject([{ text: "" }]);
  await card.evaluate("({ toReversed } = Array.prototype, Array.prototype.toReversed = null)");
  await user.altClick("#book");
  await expect(card.getByRole("alert")).toContainText("toReversed");
  await card.evaluate("void (Array.prototype.toReversed = toReversed)");

  await user.pick("h2");
  await page.evaluate("pane.scrollTop = 40");
  await press("#above");
  await expect(page).toHaveTitle("above");

  await user.pick({ x: 60, y: (await user.pointOf("p")).y });
  expect((await user.selected()).node.kind).toBe("p");
  await page.evaluate(() => scrollTo(0, document.querySelector("p").getBoundingClientRect().y));
  await press("header button");
  await expect(page).toHaveTitle("bar");
});

test("a move made by padding is measured, and a control shown on hover is no side effect", async ({ user, scene }) => {
  const opened = await scene(
    styled(`<style>div { width: 400px } b { display: none; float: right } div:hover b { display: block }</style>
<div><b>Edit</b><h1>Title</h1></div>`),
  );
  const { agent, project, page } = opened;
  const id = await ask(user, opened, "h1", [40, 0]);
  await page.mouse.move(100, 600);
  project.write("app.css", "h1 { padding-left: 20px }");
  await page.reload();
  expect(await agent.reply(id)).toMatch(/^differs: asked move \+40,0, measured move \+20,0 \(of its content\)/);
  project.write("app.css", "h1 { padding-left: 40px }");
  await page.reload();
  expect(await agent.reply(id)).toMatch(/^matched: .* \(of its content\)\. Nothing else moved\./);
});

test("a figure that ticks is not taken for the edit, and is found again after it", async ({ user, scene }) => {
  const opened = await scene(
    styled(`<main style="width: 300px"><p class="clock">0</p></main>
<script>setInterval(() => document.querySelector(".clock").textContent = Date.now(), 20)</script>`),
  );
  const id = await ask(user, opened, ".clock");
  opened.project.write("app.css", ".clock { color: red }");
  opened.project.edit("index.html", "</main>", "<p>Local time</p></main>");
  expect(await opened.agent.reply(id)).toContain('color "rgb(0, 0, 0)" -> "rgb(255, 0, 0)"');
});

test("an element whose menu has closed is measured when it opens again", async ({ user, scene }) => {
  const opened = await scene(
    styled(`<button onclick="menu.hidden = false">Open</button>
<div id="menu" hidden style="width: 200px"><p style="background: #eee">Sign out</p></div>`),
  );
  const { agent, project, page } = opened;
  await page.getByRole("button").click();
  const id = await ask(user, opened, "p", [0, 20]);
  project.write("app.css", "p { margin-top: 36px }");
  expect(await agent.reply(id)).toMatch(/^not measured: the part of the page that holds the element is closed/);
  await page.evaluate("menu.hidden = false");
  expect(await agent.wait()).toContain(`Outcome of ${id}, matched`);
});

test("a row deleted from a list that fills up again is gone, and not the next row", async ({ user, scene }) => {
  const rows = (...names: string[]) => names.map((name) => `<li><b>${name}</b> <button>Delete</button></li>`).join("");
  const opened = await scene(`<ul>${rows("Milk", "Eggs", "Bread")}</ul>`);
  const id = await ask(user, opened, "li:nth-child(2) button");
  opened.project.edit("index.html", rows("Eggs", "Bread"), rows("Bread", "Jam"));
  await opened.page.reload();
  expect(await opened.agent.reply(id)).toMatch(/^changed: the element is gone/);
});

test("text that changes by itself on a hot page is not taken for a slow build's edit", async ({ user, scene }) => {
  const app = `import { useEffect, useState } from "react";
    export default function App() {
      const [now, setNow] = useState(0);
      useEffect(() => void setInterval(() => setNow((n) => n + 1), 100), []);
      return <main><p className="clock">Up {now} s</p><b className="word">{"o".repeat(1 + (now % 23))}</b></main>;
    }`;
  const opened = await scene(reactApp(app, "main { width: 300px } b { display: inline-block }"), "vite");
  const { agent, project } = opened;
  let id = await ask(user, opened, ".clock");
  expect(await agent.reply(id)).toMatch(/^pending: /);
  project.edit("src/app.css", "main {", ".clock { color: red } main {");
  expect(await agent.wait()).toMatch(/Outcome of r1, changed: [\s\S]*color "rgb\(0, 0, 0\)" -> "rgb\(255, 0, 0\)"/);

  const word = await opened.page.locator(".word").boundingBox();
  await user.pick({ x: word.x + 4, y: word.y + 10 });
  await user.write("Please");
  ({ id } = await agent.note());
  expect(await agent.reply(id)).toMatch(/^pending: /);
});

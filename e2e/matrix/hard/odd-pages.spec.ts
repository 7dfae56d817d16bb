/** The loop on pages with unusual boxes, and on pages that change under the overlay. */
import { expect, html, livePage, Project, test } from "../../harness";
import { ask } from "../../harness/ask";
import { described, rows } from "../../harness/sources";

const page = (body: string, css = "") => livePage(body, `body { padding: 40px } p { margin: 0 } ${css}`);

test("boxes that are turned, drawn in SVG or wrapped move and resize by the drag", async ({ user, scene }) => {
  const opened = await scene(
    page(`<svg viewBox="0 0 100 30" width="400"><path d="M5 2h20v15h-20z" /><text x="50" y="15" font-size="8"><tspan>Label</tspan></text></svg>
    <div style="width: 100px; margin: 40px 0; rotate: 90deg"><p id="turned" style="height: 40px; background: #eee"></p></div>
    <p style="width: 300px"><button onclick="document.title = 'Pressed'">Before</button> <a>a link that is long enough to wrap onto the next line</a></p>`),
  );
  const boxOf = (selector: string) =>
    opened.page.locator(selector).evaluate((it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      return [x, y, width, height].map(Math.round);
    });
  for (const selector of ["path", "#turned"]) {
    const [x, y, w, h] = await boxOf(selector);
    await user.pick(selector);
    await user.drag({ x: x + w, y: y + h }, 20, 10);
    expect(await boxOf(selector), selector).toEqual([x, y, w + 20, h + 10]);
  }
  const [x, y, w, h] = await boxOf("text");
  await user.pick("tspan");
  await user.drag("tspan", 20, 16);
  expect(await boxOf("text")).toEqual([x + 20, y + 16, w, h]);

  const button = await user.pointOf("button");
  await user.pick({ x: button.x, y: button.y + 21 });
  expect((await user.selected()).node.kind).toBe("a");
  await opened.page.mouse.click(button.x, button.y);
  await expect(opened.page).toHaveTitle("Pressed");
});

test("a stuck header is measured where it sticks", async ({ user, scene }) => {
  const opened = await scene(
    page(
      "<header>Head</header>",
      "body { height: 3000px } header { position: sticky; top: 0; width: 400px; height: 50px; background: #eee }",
    ),
  );
  await opened.page.evaluate("scrollTo(0, 500)");
  const id = await ask(user, opened, "header", [0, 16]);
  await opened.page.addStyleTag({ content: "header { top: 16px }" });
  expect(await opened.agent.reply(id)).toMatch(/^matched: asked move 0,\+16, measured move 0,\+16 \(where it sticks\)/);
});

test("scrolling is no move for a header that an important rule makes stick", async ({ user, scene }) => {
  const css = "body { height: 3000px } header { position: sticky !important; top: 0 !important; height: 90px }";
  const opened = await scene(page('<header><h1 style="width: 300px; margin: 0">Head</h1></header>', css));
  const id = await ask(user, opened, "h1", [16, 0]);
  await opened.page.evaluate("scrollTo(0, 500)");
  await opened.page.addStyleTag({ content: "h1 { translate: 16px }" });
  expect(await opened.agent.reply(id)).toMatch(/^matched: asked move \+16,0, measured move \+16,0/);
  expect(await opened.page.evaluate("document.adoptedStyleSheets.length")).toBe(0);
});

test("a row that a virtual list has scrolled away is no other row, and is measured when it is back", async ({
  user,
  scene,
}) => {
  const opened = await scene(
    page(
      `<main id="pane"><div id="rows" style="height: 9000px"></div></main><script>
      (pane.onscroll = () => {
        for (let n = 0, first = Math.floor(pane.scrollTop / 40); n < 12; n++) {
          const row = rows.children[n] ?? rows.appendChild(document.createElement("p"));
          row.textContent = "Item " + (first - 3 + n);
          row.style.top = (first - 3 + n) * 40 + "px";
        }
      })()</script>`,
      "main { position: relative; width: 400px; height: 200px; overflow: auto } p { position: absolute; width: 300px; height: 40px; background: #eee }",
    ),
  );
  const { agent, page: tab } = opened;
  const [row, marks] = [tab.getByText("Item 102"), () => expect.poll(() => user.drawn(".note, .ghost"))];
  await tab.evaluate("pane.scrollTop = 4000");
  const id = await ask(user, opened, row, [20, 0]);
  await marks().toHaveLength(2);
  await tab.evaluate("pane.scrollTop = 4170");
  await marks().toEqual([]);
  await expect(row).toBeAttached();

  await tab.evaluate("pane.scrollTop = 200");
  await expect((await user.card()).getByRole("heading")).toContainText("Not on the page now");
  await tab.addStyleTag({ content: "p { left: 20px }" });
  expect(await agent.reply(id)).toMatch(/^not measured: .*not rendered/);
  await tab.evaluate("pane.scrollTop = 4000");
  expect(await agent.wait()).toContain(`Outcome of ${id}, matched`);
});

test("of two frames that a script writes, the right one is marked and measured", async ({ user, scene }) => {
  const opened = await scene(page("<iframe></iframe><iframe></iframe>"));
  await opened.page.evaluate(() => {
    for (const { contentDocument: written } of document.querySelectorAll("iframe")) {
      written.open();
      written.write('<!doctype html><p style="margin: 0; background: #eee">Written</p>');
      written.close();
    }
  });
  const target = opened.page.frameLocator("iframe >> nth=1").locator("p");
  const id = await ask(user, opened, target, [0, 16]);
  await expect.poll(() => user.drawn(".note.working")).toHaveLength(1);
  await target.evaluate((it) => it.style.setProperty("margin-top", "24px"));
  expect(await opened.agent.reply(id)).toMatch(/^matched/);
});

test("what was typed in a frame while the card was open keeps the page from being reloaded", async ({
  user,
  scene,
  home,
}) => {
  const { port } = await new Project(home, { "index.html": html("<input>") }).serve("static");
  const opened = await scene(`<h1 style="width: 300px">Title</h1><iframe src="http://127.0.0.1:${port}/"></iframe>`);
  const id = await ask(user, opened, "h1", [16, 0]);
  const input = opened.page.frameLocator("iframe").locator("input");
  await user.reach(input);
  await input.click();
  await input.fill("Unsaved");
  expect(await opened.agent.reply(id)).toMatch(/^pending: .*unsaved input/);
});

test("the edit and the note's focus outlast a page that replaces its root element", async ({ user, scene }) => {
  const { agent, page: tab } = await scene(page('<p style="width: 200px">Kept</p>'));
  await user.pick("p");
  await user.drag("p", 0, 16);
  await user.field();
  const old = await user.card();
  await tab.evaluate(() => {
    const root = document.createElement("html");
    root.append(document.head.cloneNode(true), document.body.cloneNode(true));
    document.documentElement.replaceWith(root);
  });
  await expect.poll(() => old.isDetached()).toBe(true);
  await user.write("Still here");
  expect((await agent.note()).text).toContain("moved 0,+16");
});

test("a shadow tree's rule is found in its own component, among files that have it alike", async ({ user, scene }) => {
  const rule = ".box { margin-left: 9px }";
  const component = (tag: string) => `customElements.define("${tag}", class extends HTMLElement { connectedCallback() {
    this.attachShadow({ mode: "open" }).innerHTML = '<style>${rule}</style><p class="box">${tag}</p>' } })`;
  const { agent } = await scene({
    "index.html": html('<x-a></x-a><x-b></x-b><script src="a.js"></script><script src="b.js"></script>', rule),
    "a.js": component("x-a"),
    "b.js": component("x-b"),
  });
  expect(rows(await described(user, agent, "x-b p"), "rule")).toEqual([`"margin-left: 9px" from ".box" "b.js:2"`]);
});

import { expect, html, reactApp, test } from "../harness";
import { PRICING } from "../harness/pricing";

test("any kind of box moves and resizes by exactly the drag, and Reset leaves it as it was", async ({
  user,
  scene,
}) => {
  const { page } = await scene({
    "index.html": html(
      `<div style="display: flex"><p id="flex" style="flex: 1">Flex</p><p style="flex: 1"></p></div>
      <p>Some <span id="inline">inline words</span></p>
      <p id="turned" style="transform: translateX(20px) scale(1.2); translate: 5px 0; transition: all 5s">Own</p>
      <p id="important" style="width: 200px !important; translate: none !important">Important</p>
      <div style="zoom: .5"><p id="zoomed" style="height: 80px">Zoomed</p></div>
      <p id="centred" style="margin: 0 auto 0 auto">Centred</p>
      <svg viewBox="0 0 50 20" width="200"><rect id="shape" x="5" y="2" width="30" height="12" /></svg>`,
      "body { padding: 30px; width: 500px } p { width: 200px; height: 40px; margin: 0 0 30px; background: #eee }",
    ),
  });
  const markup = await page.locator("body").innerHTML();
  const near = (box) =>
    Object.fromEntries(Object.entries(box).map(([side, value]) => [side, expect.closeTo(value, 0)]));
  for (const id of ["flex", "inline", "turned", "important", "zoomed", "centred", "shape"]) {
    const target = page.locator(`#${id}`);
    const was = await target.boundingBox();
    const card = await user.pick(target);
    await target.click();
    expect((await user.selected()).edit, "a click is no edit").toBeUndefined();
    await user.drag(target, 14, 10);
    expect(await target.boundingBox(), id).toEqual(near({ ...was, x: was.x + 14, y: was.y + 10 }));
    if (id !== "shape") {
      await user.drag({ x: was.x + 14, y: was.y + 10 }, 20, -6);
      expect(await target.boundingBox(), id).toEqual(
        near({ x: was.x + 34, y: was.y + 4, width: was.width - 20, height: was.height + 6 }),
      );
    }
    await user.press(card.getByRole("button", { name: "Reset" }));
    await expect.poll(() => target.boundingBox(), id).toEqual(was);
    await user.close();
  }
  expect(await page.locator("body").innerHTML()).toBe(markup);
});

test("a drag snaps to a sibling, and the note says what it lines up with and lies between", async ({ user, scene }) => {
  const { agent, page } = await scene(PRICING.static.files);
  await user.pick(".title");
  const { x, y } = await user.pointOf(".title");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 2, y + 68, { steps: 3 });
  await expect.poll(() => user.drawn(".guide")).toMatchObject([{ y: 130, height: 0 }]);
  expect(await user.drawn(".ghost")).toMatchObject([{ x: 60, y: 60, width: 240, height: 30 }]);
  await page.mouse.up();
  await user.write("Under the price");
  const { text } = await agent.note();
  const price = /(e\d+) p "\$49/.exec(text)[1];
  expect(text).toContain(
    `moved 0,+70 to 240x30 @ 60,130: top meets bottom of ${price}, now after ${price} p "$49 / year", now before`,
  );
});

test("a child of a moved parent is hit where it is, and no move is counted twice", async ({ user, scene }) => {
  const { agent, page } = await scene(PRICING.static.files);
  await user.pick({ x: 45, y: 45 });
  await user.drag({ x: 50, y: 100 }, 0, 200);
  const card = await user.pick({ x: 100, y: 315 });
  await expect(card.getByRole("heading")).toContainText("p.price");
  await user.drag(".price", 10, 0);
  expect(await page.locator(".price").boundingBox()).toMatchObject({ x: 70, y: 300 });
  await user.write("Only its own");
  expect((await agent.note()).text).toMatch(/240x30 @ 60,100[\s\S]*moved \+10,0 to 240x30 @ 70,100/);

  await user.pick({ x: 45, y: 245 }, "Shift");
  await user.drag({ x: 50, y: 300 }, 0, 20);
  expect(await page.locator(".price").boundingBox()).toMatchObject({ x: 70, y: 320 });
  await user.press(card.getByRole("button", { name: "Undo" }));
  await expect.poll(() => page.locator(".price").boundingBox()).toMatchObject({ x: 70, y: 300 });
});

test("edits, the selection and the draft survive hot and full reloads; a finished note drops only its own", async ({
  user,
  scene,
}) => {
  const { agent, page, project } = await scene(PRICING.vite.files, "vite");
  const top = (selector: string) => expect.poll(async () => (await page.locator(selector).boundingBox())?.y);
  await user.pick(".title");
  await user.drag(".title", 0, -12);
  await user.write("Up");
  await user.pick(".buy");
  await user.drag(".buy", 0, 14);
  const draft = `${"A long draft\n".repeat(20)}end`;
  await (await user.field()).fill(draft);
  await (await user.field()).evaluate((field) => field.scrollTo(0, 50));
  await expect
    .poll(async () => (await user.stored("local", `draft:${(await user.tabState()).selection.thread}`))?.scroll)
    .toBe(50);

  const remount = async () => {
    const old = await page.locator(".buy").elementHandle();
    project.edit("src/App.jsx", "<main>", '<main key="other">');
    await page.waitForFunction((button) => !button.isConnected, old);
  };
  for (const disturb of [remount, () => page.reload()]) {
    await disturb();
    await top(".title").toBe(48);
    await top(".buy").toBe(194);
    await expect.poll(() => user.drawn(".selected")).toMatchObject([{ y: 194 }]);
    const field = await user.field();
    await expect(field).toHaveValue(draft);
    expect(await field.evaluate(({ scrollTop, selectionStart }) => [scrollTop, selectionStart])).toEqual([
      50,
      draft.length,
    ]);
  }

  await agent.reply((await agent.note()).id, "No.", "error");
  await top(".title").toBe(60);
  await top(".buy").toBe(194);
});

test("the third of three identical rows is found as the third, or not at all", async ({ user, scene }) => {
  const { page } = await scene(`<ul id="rows"></ul><script>
    draw = (count) => rows.innerHTML = "<li><button>Remove</button></li>".repeat(count); draw(3)</script>`);
  const third = await page.locator("button").nth(2).boundingBox();
  const card = await user.pick(page.locator("button").nth(2));
  await page.evaluate("draw(2)");
  await expect(card.getByRole("heading")).toContainText("Not on the page now");
  expect(await user.drawn(".selected")).toEqual([]);
  await page.evaluate("draw(3)");
  await expect.poll(() => user.drawn(".selected")).toMatchObject([{ y: third.y }]);
});

test("hash routes are distinct pages, each with its own edits and threads", async ({ user, scene }) => {
  const { page, project } = await scene('<h1 style="margin: 0">Title</h1>');
  await page.goto(`${project.url}#/one`);
  const card = await user.pick("h1");
  await user.drag("h1", 0, 40);
  await user.write("About page one");
  await expect.poll(() => user.drawn(".note")).toHaveLength(1);

  await page.evaluate("location.hash = '/two'");
  await expect.poll(async () => (await page.locator("h1").boundingBox()).y).toBe(0);
  await expect.poll(() => user.drawn(".note")).toEqual([]);
  await user.pick("h1");
  await expect(card.getByRole("log")).toHaveCount(0);
  await page.evaluate("location.hash = '/one'");
  await expect.poll(async () => (await page.locator("h1").boundingBox()).y).toBe(40);
  await user.pick("h1");
  await expect(card.getByRole("log")).toContainText("About page one");
});

test("hydration succeeds under a restored selection, and no DevTools hook is touched", async ({ user, scene }) => {
  const { page } = await scene(
    {
      ...reactApp(""),
      "index.html":
        '<!doctype html><html><head><link rel="icon" href="data:,"></head><body><button>0</button><script type="module" src="/src/main.jsx"></script></body></html>',
      "src/main.jsx": `import { useEffect, useState } from "react"; import { hydrateRoot } from "react-dom/client";
        function App() {
          const [count, setCount] = useState(0);
          useEffect(() => void (window.bump = () => setCount(count + 1)));
          return <html><head /><body><button>{count}</button></body></html>;
        }
        window.hydrate = () => hydrateRoot(document, <App />);`,
    },
    "vite",
  );
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const globals = await page.evaluate(() => Object.keys(window));
  await user.pick("button");
  await user.drag("button", 30, 0);
  await page.reload();
  await expect.poll(() => user.drawn(".ghost")).toHaveLength(1);
  expect(await page.evaluate(() => Object.keys(window))).toEqual(globals);
  const served = await page.locator("button").elementHandle();
  await page.evaluate("void hydrate()");
  await page.waitForFunction("window.bump");
  await page.evaluate("bump()");
  await expect(page.locator("button")).toHaveText("1");
  expect([await served.evaluate((button) => button.isConnected), errors]).toEqual([true, []]);
});

test("a preview leaves what is fixed inside it in place, and what is absolute does not jump", async ({
  user,
  scene,
}) => {
  const kinds = ["static", "absolute", "sticky"];
  const { page } = await scene({
    "index.html": html(
      kinds
        .map((kind) => `<section id="${kind}" style="position: ${kind}"><b>New</b><aside>Bar</aside></section>`)
        .join(""),
      `body { padding: 40px } section { width: 200px; height: 60px; background: #eee; top: 0 }
      #absolute { inset: 300px auto auto 40px } b { position: absolute; top: 5px; right: 10px }
      aside, nav { position: fixed; inset: auto 0 0 50%; height: 30px }`,
    ),
  });
  for (const kind of kinds) {
    const boxes = () => Promise.all(["", "b", "aside"].map((part) => page.locator(`#${kind} ${part}`).boundingBox()));
    const [section, badge, bar] = await boxes();
    const moved = (box) => ({ ...box, x: box.x + 14, y: box.y + 10 });
    await user.pick(`#${kind}`);
    await user.drag(`#${kind}`, 14, 10);
    expect(await boxes(), kind).toEqual([moved(section), moved(badge), bar]);
    await page.locator(`#${kind}`).evaluate((it) => it.append(document.createElement("nav")));
    await expect.poll(() => page.locator(`#${kind} nav`).boundingBox(), `${kind}, later`).toEqual(bar);
  }
});

test("on a page that is slow to draw, a drag ends where the pointer does", async ({ user, scene }) => {
  const { agent, page } = await scene('<p style="width: 100px; height: 20px; margin: 40px">Badge</p><hr>');
  await user.pick("p");
  await user.field();
  await page.evaluate(() => {
    const rule = document.querySelector("hr");
    rule.animate({ width: ["0px", "900px"] }, { duration: 9000, iterations: Infinity });
    new ResizeObserver(() => {
      for (const end = performance.now() + 25; performance.now() < end; );
    }).observe(rule);
  });
  const badge = () => page.locator("p").boundingBox();
  await page.keyboard.down("Control");
  await page.mouse.move(60, 50);
  await page.mouse.down();
  await page.mouse.move(60, 150, { steps: 10 });
  await expect.poll(badge, "while the pointer rests").toMatchObject({ x: 40, y: 140 });
  await page.mouse.move(90, 250, { steps: 10 });
  await page.mouse.up();
  await page.keyboard.up("Control");
  expect(await badge()).toMatchObject({ x: 70, y: 240 });
  await user.write("Down here");
  expect((await agent.note()).text).toContain("moved +30,+200 to 100x20 @ 70,240");
});

test("a drag whose first move lands on the card is not lost", async ({ user, scene }) => {
  const { page } = await scene('<p style="width: 100px; margin: 40px; background: #eee">Badge</p>');
  await user.pick("p");
  await user.field();
  await page.mouse.move(130, 50);
  await page.mouse.down();
  // The browser learns a frame later where the pointer's events may go.
  const dragged = () => page.mouse.move(370, 50).then(() => page.locator("p").boundingBox());
  await expect.poll(dragged).toMatchObject({ x: 280 });
});

test("an element that is dragged out of a box that clips still shows", async ({ user, scene }) => {
  const { page } = await scene(`<div style="overflow: hidden; width: 200px">
    <p style="margin: 20px; background: #eee">More</p></div><footer>Below</footer>`);
  const footer = await page.locator("footer").boundingBox();
  const card = await user.pick("p");
  await user.drag("p", 0, 100);
  expect(await page.evaluate(() => document.elementFromPoint(100, 130).localName)).toBe("p");
  expect(await page.locator("footer").boundingBox()).toEqual(footer);
  await user.press(card.getByRole("button", { name: "Reset" }));
  await expect(page.locator("div")).toHaveCSS("overflow", "hidden");
});

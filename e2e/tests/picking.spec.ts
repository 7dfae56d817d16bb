import { expect, html, Project, test, User } from "../harness";

const kindAt = async (user: User, target) => {
  await user.pick(target);
  const { node } = await user.selected();
  await user.field();
  await user.page.keyboard.press("Escape");
  await expect.poll(() => user.selected()).toBeUndefined();
  return node.anchors.id ?? node.kind;
};

const highlight = async (user: User) => (await user.drawn(".label.name")).map(({ text }) => text.split(" ")[0]);

test("the page sees nothing of an Alt+click, the very first included", async ({ user, scene }) => {
  const { page } =
    await scene(`<p><a id="link" href="/other">Link</a></p><p><a id="file" href="/index.html" download>File</a></p>
    <form action="/sent"><button id="button">Send</button></form><p><label id="label">Tick <input type="checkbox"></label></p>
    <select id="select"><option>One</select>
    <script>seen = []; for (const type of "pointerdown pointerup mousedown mouseup click dblclick focusin".split(" "))
      addEventListener(type, () => seen.push(type), true)</script>`);
  const url = page.url();
  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await expect(page.locator("layout-delta")).toHaveCount(0);
  for (const id of ["link", "file", "button", "select"]) expect(await kindAt(user, `#${id}`)).toBe(id);
  expect(await kindAt(user, "input")).toBe("input");
  expect(await page.evaluate("seen")).toEqual([]);
  await expect(page.locator("input")).not.toBeChecked();
  expect([page.url(), user.context.pages().length, downloads]).toEqual([url, 1, []]);

  await user.pick("#link");
  await page.locator("input").click();
  await expect(page.locator("input")).toBeChecked();
  expect((await user.selected()).node.anchors.id).toBe("link");
});

test("what ignores the pointer can be picked, and what is see-through does not win", async ({ user, scene }) => {
  await scene(`<button disabled id="off" style="padding: 20px"><b id="inner">Disabled</b></button>
    <fieldset disabled><input id="field"></fieldset>
    <div style="pointer-events: none"><p><span id="ghost">Ignored</span></p></div>
    <div inert><p><span id="inert">Inert</span></p></div>
    <svg width="200" height="80"><g><circle id="dot" cx="40" cy="40" r="20" /><path id="bar" d="M100 10h60v60h-60z" /></g></svg>
    <p><span id="under">Beneath</span></p><p><span id="hidden">Covered</span></p>
    <div id="tip" style="position: fixed; left: 600px; top: 0; z-index: 9; padding: 20px; background: #000; pointer-events: none"></div>
    <div style="position: fixed; inset: 0"></div><canvas style="position: fixed; inset: 0; width: 100%; height: 100%"></canvas>
    <div id="cover" style="position: absolute; width: 400px; height: 60px; margin-top: -44px; background: #ccc"></div>`);
  for (const id of ["inner", "field", "ghost", "inert", "dot", "bar", "under", "tip"])
    expect(await kindAt(user, `#${id}`)).toBe(id);
  expect(await kindAt(user, { x: 8, y: 8 })).toBe("off");
  expect(await kindAt(user, "#hidden")).toBe("cover");
});

test("shadow roots and frames can be picked, with boxes in the top page's coordinates", async ({
  user,
  scene,
  home,
}) => {
  const inner = { "index.html": html('<p id="deep" style="margin: 10px; width: 100px; height: 40px">Framed</p>') };
  const { port } = await new Project(home, inner).serve("static");
  const frame = (top: number, source: string, style = "") =>
    `<iframe ${source} style="position: absolute; left: 50px; top: ${top}px; border: 5px solid; height: 80px; ${style}"></iframe>`;
  const { agent, page, project } = await scene({
    "inner.html": inner["index.html"],
    "index.html": html(`<div id="open"></div><div id="closed"></div>
      ${frame(100, 'src="/inner.html"')}
      ${frame(200, `src="http://127.0.0.1:${port}/"`, "transform: scale(.5); transform-origin: 0 0")}
      ${frame(300, `id="foreign" src="http://ads.example.com:${port}/"`)}
      ${frame(400, 'srcdoc="<body style=margin:0><p id=inline style=margin:0>Inline"')}
      <script>for (const mode of ["open", "closed"])
        document.getElementById(mode).attachShadow({ mode }).innerHTML = '<p id="in-' + mode + '" style="margin: 0; height: 40px">' + mode</script>`),
  });
  expect(await kindAt(user, { x: 20, y: 10 })).toBe("in-open");
  expect(await kindAt(user, { x: 20, y: 50 })).toBe("in-closed");
  expect(await kindAt(user, { x: 70, y: 415 })).toBe("inline");

  await page.mouse.move(20, 340);
  await page.keyboard.down("Alt");
  await expect.poll(() => user.drawn(".shield")).toHaveLength(1);
  await expect.poll(() => page.mouse.move(90, 340).then(() => highlight(user))).toEqual(["iframe#foreign"]);
  await page.keyboard.up("Alt");
  await user.pick({ x: 90, y: 130 });
  expect(await agent.selection()).toMatch(/f\d+e\d+ p "Framed" 100x40 @ 65,115/);

  await user.pick({ x: 75, y: 215 });
  await user.drag({ x: 80, y: 218 }, 20, 0);
  await user.write("In a scaled frame on another origin");
  const { text } = await agent.note();
  expect(text).toMatch(/p "Framed" 50x20 @ 58,208/);
  expect(text).toContain("moved +20,0 to 50x20 @ 78,208");
  await expect.poll(() => user.drawn(".selected")).toHaveLength(1);

  const tree = await agent.call("layout_snapshot");
  expect(tree.match(/p#deep "Framed"/g)).toHaveLength(2);
  expect(tree).toContain("p#in-closed");
  expect(await agent.call("layout_snapshot", { selector: "#inline" })).toContain("@ 55,405");

  await user.pick({ x: 90, y: 130 });
  await user.drag({ x: 100, y: 140 }, 0, 12);
  await user.write("Down a little");
  const second = await agent.note();
  project.edit("inner.html", "margin: 10px", "margin: 22px 10px");
  expect(await agent.reply(second.id)).toMatch(/^matched/);
});

test("the highlight fits under zoom, scale, scrolling and right-to-left", async ({ user, scene }) => {
  const { page } = await scene(`<div style="transform: scale(.8); margin: 40px">
    <div id="scroller" style="height: 200px; overflow: auto"><p style="height: 300px"></p><p><b id="word">שלום</b></p><p style="height: 300px"></p></div></div>
    <script>document.dir = "rtl"; document.documentElement.style.zoom = .9; scroller.scrollTop = 250</script>`);
  for (const zoom of [1, 1.47]) {
    await (await user.worker()).evaluate(
      ([tab, zoom]) => chrome.tabs.setZoom(tab, zoom),
      [(await user.tabState()).tab.id, zoom],
    );
    await expect.poll(() => page.evaluate("devicePixelRatio")).toBeCloseTo(zoom);
    const box = await page.locator("#word").evaluate((word) => word.getBoundingClientRect().toJSON());
    await page.mouse.move(box.x + box.width / 2, box.y + box.height / 2);
    await page.keyboard.down("Alt");
    const close = Object.fromEntries(["x", "y", "width", "height"].map((side) => [side, expect.closeTo(box[side], 0)]));
    await expect.poll(() => user.drawn(".hover")).toEqual([expect.objectContaining(close)]);
    await page.keyboard.up("Alt");
  }
});

test("Alt highlights under a still pointer, does not stick, and is not AltGr", async ({ user, scene }) => {
  const { page } = await scene(
    '<h1 style="margin: 30px; padding: 10px">Title</h1><p onclick="this.id = `clicked`">Some text</p>',
  );
  await page.evaluate(() => getSelection().selectAllChildren(document.querySelector("p")));
  await page.mouse.move(60, 50);
  await page.keyboard.down("Alt");
  await expect.poll(() => highlight(user)).toEqual(["h1"]);
  expect(await user.drawn(".margin")).toMatchObject([{ x: 0, y: 0, width: 1280, height: 100 }]);
  expect(await user.drawn(".padding")).toMatchObject([{ x: 30, y: 30, height: 40 }]);

  // After Alt+Tab the key comes up in another window, and only the pointer's events tell.
  const cdp = await user.context.newCDPSession(page);
  await cdp.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: 62, y: 50 });
  await expect.poll(() => highlight(user)).toEqual([]);
  await cdp.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: 64, y: 50, modifiers: 1 });
  await expect.poll(() => highlight(user)).toEqual(["h1"]);
  await page.keyboard.up("Alt");

  // The key goes down in the page, and comes up in the card.
  await user.pick("h1");
  await user.field();
  await page.keyboard.press("Escape");
  await expect.poll(() => user.selected()).toBeUndefined();
  await page.keyboard.down("Alt");
  await page.mouse.click(200, 50);
  await user.field();
  await page.keyboard.up("Alt");
  await expect.poll(() => highlight(user)).toEqual([]);

  expect(await kindAt(user, "p")).toBe("p");
  await user.altClick("p", "Control");
  await expect(page.locator("#clicked")).toBeVisible();
  expect(await user.selected()).toBeUndefined();
});

test("clicking again, the wheel, the keys and the breadcrumbs walk the tree", async ({ user, scene }) => {
  const { page } = await scene(`<main id="main"><ul id="list" style="margin: 0; width: 300px">
    <li id="one"><b id="word">One</b><li id="two">Two<li id="three">Three</ul></main>`);
  const selected = () => expect.poll(async () => (await user.selected())?.node.anchors.id);
  const card = await user.pick("#word");
  await user.pick("#word");
  await selected().toBe("one");
  for (const [key, id] of [
    ["Tab", "two"],
    ["Shift+Tab", "one"],
    ["Shift+Tab", "three"],
    ["Shift+Enter", "list"],
    ["Enter", "one"],
  ]) {
    await expect(card.getByRole("heading")).toContainText(`#${(await user.selected()).node.anchors.id}`);
    await (await user.field()).press(key);
    await selected().toBe(id);
  }
  await expect(card.getByRole("heading")).toContainText("li#one");
  await user.press(card.getByRole("navigation").getByRole("button", { name: "main#main" }));
  await selected().toBe("main");
  await expect(card.getByRole("heading")).toContainText("main#main");
  await user.press(card.getByRole("button", { name: "Details" }));
  await user.press(card.getByRole("definition").getByRole("button", { name: "ul#list" }));
  await selected().toBe("list");

  const { x, y } = await user.pointOf("#word");
  await page.mouse.move(x + 5, y);
  await page.keyboard.down("Alt");
  await expect.poll(() => highlight(user)).toEqual(["b#word"]);
  for (const [travel, name] of [
    [-100, "li#one"],
    [-100, "ul#list"],
    [100, "li#one"],
  ]) {
    await page.mouse.wheel(0, travel);
    await expect.poll(() => highlight(user)).toEqual([name]);
  }
  // A hand's click lasts long enough for the card to lose the focus, and with it the key.
  await page.mouse.down();
  await expect.poll(async () => (await user.tabState()).cardFocused).toBe(false);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  await page.mouse.up();
  await page.keyboard.up("Alt");
  await selected().toBe("one");
});

test("several elements, a distance and a region", async ({ user, scene }) => {
  const box = (id: string, x: number) =>
    `<p id="${id}" style="position: absolute; margin: 0; left: ${x}px; top: 500px; width: 80px; height: 40px">${id}</p>`;
  const { agent, page } = await scene(`<main style="height: 700px">${box("a", 20)}${box("b", 124)}</main>`);
  const card = await user.pick("#b");
  await user.field();
  await page.mouse.move(40, 520);
  await page.keyboard.down("Alt");
  await expect.poll(() => user.drawn(".label.gap")).toMatchObject([{ text: "24" }]);
  await page.keyboard.up("Alt");

  await user.pick("#a", "Shift");
  await expect(card.getByRole("heading")).toHaveText("2 elements");
  await user.drag("#a", 0, -30);
  await user.write("Both up");
  expect((await agent.note()).text.match(/moved 0,-30/g)).toHaveLength(2);

  // Esc ends each gesture and nothing else, whichever key is still down, and the page sees none of it.
  await page.evaluate(
    `seen = []; for (const type of ["click", "pointerup"]) addEventListener(type, () => seen.push(type))`,
  );
  const place = await page.locator("#a").boundingBox();
  for (const { x, y, key, sign } of [
    { x: 900, y: 100, key: "Alt", sign: () => user.drawn(".region") },
    { x: 60, y: 490, key: "Control", sign: () => user.drawn(".label.delta") },
  ]) {
    await page.mouse.move(x, y);
    if (key === "Alt") await page.keyboard.down(key);
    await page.mouse.down();
    await page.keyboard.down(key);
    const before = await sign();
    await page.mouse.move(x + 50, y + 50, { steps: 3 });
    await expect.poll(sign).not.toEqual(before);
    await page.keyboard.press("Escape");
    await expect.poll(sign).toEqual(before);
    await page.mouse.move(x + 90, y + 90);
    await page.mouse.up();
    await page.keyboard.up(key);
    await user.field();
    await expect(card.getByRole("heading")).toContainText("2 elements");
  }
  expect([await page.locator("#a").boundingBox(), await page.evaluate("seen")]).toEqual([place, []]);

  await page.keyboard.down("Alt");
  await page.mouse.move(900, 100);
  await page.mouse.down();
  await page.mouse.move(1100, 180, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up("Alt");
  await expect(card.getByRole("heading")).toHaveText("Region in main 200 × 80");
  await user.write("A banner here");
  expect((await agent.note()).text).toMatch(/^region {3}200x80 @ 900,100.*\nelement {2}e\d+ main/m);
});

test("a pick does not wait on the network, and a strict policy changes nothing", async ({ user, scene }) => {
  const policy =
    "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; require-trusted-types-for 'script'; trusted-types 'none'";
  const { agent, page } = await scene({
    "index.html": '<!doctype html><link rel="icon" href="data:,"><script src="app.js"></script><h1>Strict</h1>',
    "index.html.headers": JSON.stringify({
      "content-security-policy": policy,
      "x-frame-options": "DENY",
      "cross-origin-embedder-policy": "require-corp",
      "cross-origin-opener-policy": "same-origin",
    }),
    "app.js": `violations = []; addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
      addEventListener("load", () => { for (let n = 0; n < 8; n++) fetch("/hang?" + n) })`,
  });
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  await user.pick("h1");
  await user.drag("h1", 0, 30);
  expect(await user.drawn(".ghost")).toHaveLength(1);
  await user.write("Under a strict policy");
  expect((await agent.note()).text).toMatch(/Screenshot: [\s\S]*moved 0,\+30/);
  expect([await page.evaluate("violations"), logged]).toEqual([[], []]);
});

test("freezing holds a toast, a tooltip and an animation, and thawing lets them go", async ({ user, scene }) => {
  const { agent, page } = await scene({
    "index.html": html(
      `<p id="spinner">Spin</p><p id="toast" class="float" style="top: 200px">Saved</p><p id="tip" class="float shown" style="top: 300px">Tip</p>`,
      `.float { position: fixed; left: 40px; background: #ddd } #tip:not(.shown) { display: none }
      #spinner { width: 50px; animation: spin 1s linear infinite } @keyframes spin { to { rotate: 1turn } }`,
    ),
  });
  await page.keyboard.press("Alt+p");
  await expect.poll(() => page.evaluate(() => document.getAnimations()[0].playState)).toBe("paused");
  await page.evaluate("toast.remove(); tip.classList.remove('shown')");
  await expect(page.locator("#tip")).toBeVisible();
  const card = await user.pick("#toast");
  await user.write("Longer, please");
  expect((await agent.note()).text).toContain('p "Saved"');
  await expect(card.locator(".state")).toHaveText("In work");

  await user.press(card.getByRole("button", { name: "Freeze" }));
  await expect(page.locator("#toast")).toHaveCount(0);
  await expect(page.locator("#tip")).toBeHidden();
  expect(await page.evaluate(() => document.getAnimations()[0].playState)).toBe("running");
});

test("a newcomer gets a hint, and the pick key and the language can be changed", async ({ home }) => {
  const user = await User.start(home, { newcomer: true });
  const page = await user.open((await new Project(home, { "index.html": html("<h1>Hello</h1>") }).serve("static")).url);
  await user.pick("h1");
  await expect.poll(() => user.drawn(".hint")).toMatchObject([{ text: expect.stringContaining("Alt+wheel") }]);
  await (await user.field()).press("Escape");
  await expect.poll(() => user.drawn(".hint")).toMatchObject([{ text: "" }]);
  expect(await user.selected()).toBeDefined();
  await page.keyboard.press("Escape");
  await expect.poll(() => user.selected()).toBeUndefined();

  const panel = await user.panel();
  await panel.getByText("Settings").click();
  await panel.getByLabel("Pick key").selectOption("Control");
  await panel.getByLabel("Language").selectOption("ru");
  await expect
    .poll(() => user.stored("local", "settings"))
    .toEqual({ hintSeen: true, pickKey: "Control", language: "ru" });
  await page.reload();
  await expect.poll(() => user.pickKey()).toBe("Control");
  await page.locator("h1").click({ modifiers: ["Control"] });
  await expect((await user.card()).getByPlaceholder("Что изменить?")).toBeVisible();
  await home.run(["stop"]);
  await expect((await user.card()).getByRole("status")).toContainText("Хаб остановлен");
});

test("the card gets out of the way of a pick, so what is under it can be picked", async ({ user, scene }) => {
  const { page } = await scene(`<div style="display: flex"><b id="near" style="width: 80px">Near</b>
    <b id="under" style="width: 400px; height: 100px">Under the card</b></div>`);
  await user.pick("#near");
  await user.field();
  await page.mouse.move(200, 50);
  await page.keyboard.down("Alt");
  await page.mouse.move(220, 50, { steps: 2 });
  await expect.poll(() => user.drawn(".card.aside")).toHaveLength(1);
  await expect.poll(() => page.mouse.move(230, 50).then(() => highlight(user))).toEqual(["b#under"]);
  await page.mouse.click(230, 50);
  await page.keyboard.up("Alt");
  await expect.poll(async () => (await user.selected()).node.text).toBe("Under the card");
  await expect.poll(() => user.drawn(".card.open:not(.aside)")).toHaveLength(1);
});

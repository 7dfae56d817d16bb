import { expect, html, Project, test } from "../harness";

test("Enter during an IME composition sends nothing, and Shift+Enter breaks the line", async ({ user, scene }) => {
  const { agent, page } = await scene("<h1>Title</h1>");
  await user.pick("h1");
  const field = await user.field();
  const cdp = await user.context.newCDPSession(page);
  await cdp.send("Input.imeSetComposition", { text: "にほん", selectionStart: 3, selectionEnd: 3 });
  await expect(field).toHaveValue("にほん");
  await cdp.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    code: "Enter",
    windowsVirtualKeyCode: 229,
  });
  await cdp.send("Input.insertText", { text: "日本" });
  await page.keyboard.press("Shift+Enter");
  await user.write("語");
  expect((await agent.note()).text).toContain('wrote: "日本\\n語"');
});

test("the app hears no key of a note, and we hear no key typed in the app", async ({ user, scene }) => {
  const { page } =
    await scene(`<h1 style="width: 200px">Title</h1><div style="margin-top: 400px"><input><p contenteditable>.</p><span id="host"></span></div>
    <script>keys = []; addEventListener("keydown", ({ key }) => key.length === 1 && keys.push(key), true);
    host.attachShadow({ mode: "closed" }).innerHTML = '<input oninput="document.title = value">'</script>`);
  const card = await user.pick("h1");
  const field = await user.field();
  await page.keyboard.type("secret");
  await expect(field).toHaveValue("secret");
  expect(await page.evaluate("keys")).toEqual([]);

  await user.press(card.getByRole("button", { name: "Move" }));
  await expect(card.getByRole("button", { name: "Move" })).toHaveAttribute("aria-pressed", "true");
  for (const selector of ["input", "p", "#host"]) {
    await page.locator(selector).click();
    for (const key of ["c", "ArrowLeft", "Escape", "Alt+p"]) await page.keyboard.press(key);
  }
  await expect(page.locator("input")).toHaveValue(/^c/);
  await expect(page.locator("p")).toContainText("c");
  await expect(page).toHaveTitle(/^c/);
  expect((await user.tabState()).selection).toMatchObject({ mode: "move", frozen: false, canUndo: false });
});

test("shortcuts go by position on a Cyrillic layout, and Esc closes one thing at a time", async ({ user, scene }) => {
  const { page } = await scene('<h1 style="width: 200px">Title</h1>');
  const cdp = await user.context.newCDPSession(page);
  const press = async (key: string, code: string, modifiers = 0) => {
    for (const type of ["rawKeyDown", "keyUp"])
      await cdp.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
  };
  const selection = () => expect.poll(async () => (await user.tabState()).selection);
  const card = await user.pick("h1");
  await user.drag("h1", 0, 20);
  await expect(card.getByRole("button", { name: "Undo" })).toBeEnabled();
  await user.field();
  await press("я", "KeyZ", 2);
  await selection().toMatchObject({ canReset: false });
  await page.mouse.click(900, 600);
  await press("с", "KeyC");
  await user.write("Привет");
  await expect(card.locator(".state")).toHaveText("Queued");

  await user.press(card.getByRole("button", { name: "Details" }));
  await user.press(card.getByRole("button", { name: "Move" }));
  await selection().toMatchObject({ chat: true, details: true, mode: "move" });
  for (const left of [
    { chat: false, details: true },
    { details: false, mode: "move" },
    expect.not.objectContaining({ mode: "move" }),
  ]) {
    await page.keyboard.press("Escape");
    await selection().toEqual("asymmetricMatch" in left ? left : expect.objectContaining(left));
  }
  // One that was pressed in the card before the pick, and has only now arrived.
  const { tab } = await user.tabState();
  for (const command of [
    { type: "escape", at: tab.selectedAt - 1000 },
    { type: "show", part: "chat", open: true },
  ]) {
    await card.evaluate((params) => chrome.runtime.sendMessage({ method: "command", params }), {
      tab: tab.id,
      command,
    });
  }
  await selection().toMatchObject({ chat: true });
  await page.keyboard.press("Escape");
  await selection().toMatchObject({ chat: false });
  await page.keyboard.press("Escape");
  await selection().toBeUndefined();
});

test("the keyboard alone picks, nudges and sends", async ({ user, scene }) => {
  const { agent, page } = await scene("<button>Go</button>");
  await page.bringToFront();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Alt+s");
  await user.field();
  const card = await user.card();
  await page.keyboard.press("ArrowDown");
  await expect(card.getByRole("button", { name: "Move" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(card.getByRole("button", { name: "Move" })).toHaveAttribute("aria-pressed", "true");
  for (const key of ["Shift+ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expect(card.getByRole("heading")).toContainText("moved +9, +1");
  await card.getByRole("textbox").press("Control+Enter");
  expect((await agent.note()).text).toMatch(/wrote nothing[\s\S]*moved \+9,\+1 .*: nudged, so exact/);
});

test("a note typed straight after any pick is whole, and goes with that element", async ({ user, scene, home }) => {
  const listener = `<script>addEventListener("keydown", ({ key }) => key === "Alt" || console.log(key))</script>`;
  const framed = await new Project(home, { "index.html": html(`<h2 style="margin: 0">Framed</h2>${listener}`) }).serve(
    "static",
  );
  const { agent, page } = await scene(`<div style="width: 300px"><input autofocus><h1>One</h1><p>Two</p><p>Three</p>
    <iframe src="http://127.0.0.1:${framed.port}/"></iframe></div>${listener}`);
  const heard = [];
  page.on("console", (line) => line.type() === "log" && heard.push(line.text()));
  const h2 = page.frameLocator("iframe").locator("h2");
  await user.reach(h2);
  const [inFrame, h1, p] = await Promise.all([h2, "h1", "p >> nth=0"].map((target) => user.pointOf(target)));
  const typeAt = async (point, keys: string[], element: string) => {
    await user.aheadOfCard(async () => {
      await user.altClick(point);
      for (const key of keys) await page.keyboard.press(key);
      await page.keyboard.type("move it\n");
    });
    expect((await agent.note()).text).toMatch(new RegExp(`wrote: "move it"[\\s\\S]*^element .*"${element}"`, "m"));
    await expect(await user.field()).toHaveValue("");
  };
  await typeAt(inFrame, [], "Framed");
  await typeAt(h1, [], "One");
  await typeAt(p, [], "Two");
  await typeAt(inFrame, [], "Framed");
  await typeAt(p, ["Tab"], "Three");
  await page.locator("input").click();
  await typeAt(h1, [], "One");
  expect([heard, await page.locator("input").inputValue()]).toEqual([[], ""]);
});

test("a pick that takes the keyboard from the card leaves the pick key down", async ({ user, scene }) => {
  const { page } = await scene('<h1 style="width: 200px">Title</h1><p style="width: 200px">Text</p>');
  await user.pick("h1");
  await user.field();
  const { x, y } = await user.pointOf("p");
  await page.keyboard.down("Alt");
  await page.mouse.click(x, y);
  await expect.poll(async () => (await user.selected()).node.kind).toBe("p");
  await user.field();
  await expect.poll(() => user.drawn(".hover")).toMatchObject([{ width: 200, height: 20 }]);
});

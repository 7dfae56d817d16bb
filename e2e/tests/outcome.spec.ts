/** A scripted agent that really edits the files, on a Vite app and on a plain static page. */
import { type Agent, expect, test } from "../harness";
import { ask } from "../harness/ask";
import { PRICING } from "../harness/pricing";

for (const server of ["vite", "static"] as const) {
  const app = PRICING[server];
  const line = (kind: string) => new RegExp(`<\\w+ ${app.class}="${kind}".*\\n`).exec(app.files[app.markup])[0];
  // The hub reloads a static page itself, so the reply must have the outcome.
  const outcome = (agent: Agent, id: string) => (server === "vite" ? agent.outcome(id) : agent.reply(id));

  test(`${server}: the right edit reads matched, by margin, gap, reordering, size or hiding`, async ({
    user,
    scene,
  }) => {
    const opened = await scene(app.files, server);
    const { agent, project, page } = opened;
    let id = await ask(user, opened, ".terms", [0, 16]);
    await page.mouse.wheel(0, 30);
    await expect.poll(() => page.evaluate("scrollY")).toBe(30);
    project.edit(app.css, ".terms {", ".terms { margin-top: 16px; transition: margin 20s;");
    const first = await outcome(agent, id);
    expect(first).toMatch(/^matched: asked move 0,\+16, measured move 0,\+16\./);
    expect(first).toMatch(/^moved e\d+ button "Buy Pro" and 1 more by 0,\+16$/m);
    project.edit(app.css, " transition: margin 20s;", "");
    // A reload would restore the scroll at some moment of its own.
    await page.evaluate("scrollTo(0, 0)");
    await page.reload();

    id = await ask(user, opened, ".price", [0, 13]);
    project.edit(app.css, "gap: 10px", "gap: 24px");
    expect(await outcome(agent, id)).toMatch(/^matched: asked move 0,\+13, measured move 0,\+14\./);

    id = await ask(user, opened, ".title", [0, 75]);
    const untitled = app.files[app.markup].replace(line("title"), "");
    project.write(app.markup, untitled.replace(line("price"), line("price") + line("title")));
    expect(await outcome(agent, id)).toMatch(/^matched: asked move 0,\+75, measured move 0,\+54 \(it lies where asked/);

    await user.pick(".buy");
    const box = await page.locator(".buy").boundingBox();
    await user.drag({ x: box.x + box.width, y: box.y + box.height }, -100, 0);
    await user.write("Narrower");
    ({ id } = await agent.note());
    project.edit(app.css, ".buy {", ".buy { width: 140px;");
    expect(await outcome(agent, id)).toMatch(/^matched: asked size -100x0, measured size -100x0\./);

    const card = await user.pick(".terms");
    await user.field();
    await user.press(card.getByRole("button", { name: "Hide" }));
    await expect(page.locator(".terms")).toHaveCSS("opacity", "0");
    await user.press(card.getByRole("button", { name: "Send", exact: true }));
    ({ id } = await agent.note());
    project.edit(app.css, ".terms {", ".terms { display: none;");
    expect(await outcome(agent, id)).toMatch(/^matched: asked to hide it, the element is hidden\./);
  });

  test(`${server}: a miss reads differs, the target stays drawn, and the agent tries again`, async ({
    user,
    scene,
  }) => {
    const opened = await scene(app.files, server);
    const { agent, project, page } = opened;
    const id = await ask(user, opened, ".price", [0, 16]);
    await expect.poll(() => user.drawn(".note.working")).toHaveLength(1);

    project.edit(app.css, ".buy {", ".buy { margin-top: 16px;");
    const wrong = await outcome(agent, id);
    expect(wrong).toMatch(/^differs: asked move 0,\+16, measured move 0,0/);
    expect(wrong).toMatch(/^moved e\d+ button "Buy Pro" and 1 more by 0,\+16$/m);

    project.write(app.css, app.files[app.css].replace(".price {", ".price { margin-top: 8px;"));
    expect(await outcome(agent, id)).toMatch(
      /^differs: asked move 0,\+16, measured move 0,\+8\. Mend it and reply again\./,
    );
    await expect.poll(() => user.drawn(".target")).toMatchObject([{ x: 60, y: 116, width: 240, height: 30 }]);
    expect((await page.locator(".price").boundingBox()).y).toBe(108);

    project.edit(app.css, "margin-top: 8px", "margin-top: 16px");
    expect(await outcome(agent, id)).toMatch(/^matched/);
    await expect.poll(() => user.drawn(".target")).toEqual([]);
    await expect((await user.card()).locator(".outcome strong").last()).toHaveText("Matched");
  });

  test(`${server}: a renamed or wrapped element is measured, and a deleted one is gone`, async ({ user, scene }) => {
    const opened = await scene(app.files, server);
    const { agent, project } = opened;
    let id = await ask(user, opened, ".terms", [20, 0]);
    project.edit(app.markup, line("terms"), `<div><p ${app.class}="small-print">Billed yearly</p></div>\n`);
    project.edit(app.css, ".terms {", ".small-print { margin: 0 -20px 0 20px; height: 30px;");
    await expect.poll(() => agent.reply(id)).toMatch(/^matched: asked move \+20,0, measured move \+20,0\./);

    id = await ask(user, opened, ".perk:nth-child(2)", [0, 20]);
    project.edit(app.markup, `<li ${app.class}="perk">Safe</li>`, "");
    expect(await outcome(agent, id)).toMatch(/^differs: asked move 0,\+20, the element is gone\./);

    id = await ask(user, opened, ".title");
    project.edit(
      app.markup,
      ">Pro<",
      ` style=${server === "vite" ? '{{ color: "red" }}' : '"color: red"'}>Professional plan for the largest teams<`,
    );
    const changed = await outcome(agent, id);
    expect(changed).toMatch(/^changed: the element kept its box\./);
    expect(changed).toContain('color "rgb(0, 0, 0)" -> "rgb(255, 0, 0)", text "Pro" -> "Professional plan');
    expect(changed).toMatch(/^wraps e\d+ h3/m);
  });

  test(`${server}: a build that takes five seconds reads pending, and then the true outcome`, async ({
    user,
    scene,
  }) => {
    const opened = await scene(app.files, server);
    const { agent, project } = opened;
    const id = await ask(user, opened, ".price", [0, 16]);
    const built = new Promise((later) => setTimeout(later, 5000));
    expect(await agent.reply(id)).toMatch(/^pending: /);
    await built;
    project.edit(app.css, ".price {", ".price { margin-top: 16px;");
    expect(await agent.wait()).toContain(`Outcome of ${id}, matched: asked move 0,+16`);
    await expect((await user.card()).getByRole("log")).toContainText("Matched");
  });
}

test("the preview lifts as the edit lands, so the move never shows twice", async ({ user, scene }) => {
  const opened = await scene(PRICING.vite.files, "vite");
  const { project, page } = opened;
  await ask(user, opened, ".price", [0, 16]);
  await expect.poll(() => user.drawn(".note.working")).toHaveLength(1);
  // A resize observer runs after every frame's callbacks and just before its paint.
  await page.evaluate(() => {
    window.painted = new Set();
    const note = () => painted.add(document.querySelector(".price").getBoundingClientRect().y);
    new ResizeObserver(note).observe(document.querySelector(".plan"));
  });
  project.edit("src/app.css", ".price {", ".price { margin-top: 16px;");
  await expect(page.locator(".price")).toHaveCSS("margin-top", "16px");
  await expect.poll(() => user.drawn(".ghost")).toEqual([]);
  expect(await page.evaluate(() => [...painted])).toEqual([116]);
});

test("a page with unsaved input or an open dialog is never reloaded under the user", async ({ user, scene }) => {
  const opened = await scene(PRICING.static.files);
  const { agent, project, page } = opened;
  await page.getByLabel("Coupon").fill("SAVE10");
  const id = await ask(user, opened, ".price", [0, 16]);
  project.edit("app.css", ".price {", ".price { margin-top: 16px;");
  expect(await agent.reply(id)).toMatch(/^pending: .*unsaved input/);
  await expect(page.getByLabel("Coupon")).toHaveValue("SAVE10");

  await page.evaluate(() => document.body.appendChild(document.createElement("dialog")).show());
  await page.getByLabel("Coupon").fill("");
  expect(await agent.reply(id)).toMatch(/^pending: .*open dialog/);
  await expect(page.locator("dialog")).toBeAttached();

  const card = await user.card();
  await user.press(card.locator(".reply").nth(1).getByRole("button", { name: "Reload the page" }));
  expect(await agent.wait()).toContain(`Outcome of ${id}, matched`);
});

test("another viewport or a closed tab reads not measured, with the reason", async ({ user, scene }) => {
  const opened = await scene(PRICING.static.files);
  const { agent, page } = opened;
  await page.addStyleTag({ content: ".plans { justify-content: center }" });
  const id = await ask(user, opened, ".price", [0, 16]);
  await page.setViewportSize({ width: 900, height: 720 });
  await expect.poll(() => user.drawn(".ghost"), "the preview stays").toMatchObject([{ x: expect.closeTo(280, -2) }]);
  expect(await agent.reply(id)).toMatch(/^not measured: the viewport has changed size\./);
  await user.context.newPage();
  await page.close();
  await agent.poll("session_list").toMatch(/^0 sessions/);
  expect(await agent.reply(id)).toMatch(/^not measured: the tab is closed/);
});

test("layout_diff tells a moved subtree in one line, and what came, went and overflows, across a reload", async ({
  scene,
}) => {
  const { agent, project, page } = await scene(PRICING.static.files);
  await agent.poll("layout_diff").toContain("no_baseline");
  await agent.call("layout_snapshot");
  expect(await agent.call("layout_diff")).toMatch(/^0 changes among \d+ nodes\./);

  project.edit("app.css", ".plan {", ".plan { position: relative; left: 10px;");
  project.edit("index.html", '<li class="perk">Safe</li>', "");
  project.edit("index.html", "Small print", "Small print <a>Terms</a>");
  project.edit("index.html", "Billed yearly", "Billed_yearly_and_in_advance_with_no_refunds");
  await page.reload();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate("scrollY")).toBe(200);
  const lines = (await agent.call("layout_diff")).replace(/e\d+ /g, "").split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      "moved div.plan by +10,0",
      'went li "Safe"',
      'came a "Terms"',
      expect.stringMatching(/^overflows p "Billed_yearly/),
    ]),
  );
  expect(lines.filter((one) => /Pro|\$49/.test(one))).toEqual([]);
});

test("what the pointer does to an element is not taken for the agent's edit", async ({ user, scene }) => {
  const hover = ".plan:hover { transform: translateY(-3px) } .buy { &:hover { background: red; color: white } }";
  const opened = await scene({ ...PRICING.static.files, "app.css": PRICING.static.files["app.css"] + hover });
  const id = await ask(user, opened, ".buy");
  await opened.page.mouse.move(1000, 600);
  opened.project.edit("app.css", ".buy { border: 0", ".buy { border: 0; font-weight: 700");
  const outcome = await opened.agent.reply(id);
  expect(outcome).toMatch(/^changed: the element kept its box\. Nothing else moved\./);
  expect(outcome).toMatch(/^changed +e\d+ font-weight "400" -> "700"$/m);
});

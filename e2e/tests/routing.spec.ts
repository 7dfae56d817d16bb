import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Agent, expect, html, Project, test, User } from "../harness";

const page = (name: string) => ({ "index.html": html(`<h1>${name}</h1>`) });

test("two projects, two agents and two browser profiles at once: no note crosses over", async ({ home, user }) => {
  const [shop, blog] = await Promise.all(
    ["shop", "blog"].map((name) => new Project(home, page(name), name).serve("static")),
  );
  const [shopAgent, blogAgent] = await Promise.all([shop, blog].map(({ dir }) => Agent.start(home, { cwd: dir })));
  const other = await User.start(home, { profile: "second" });
  await Promise.all([user.open(shop.url), other.open(blog.url)]);

  // The blog's agent is the only one listening, and the shop's is busy with its first note.
  const blogNote = blogAgent.note();
  await user.pick("h1");
  await user.write("shop 1");
  expect((await shopAgent.note()).text).toContain("shop 1");
  await user.write("shop 2");
  await other.pick("h1");
  await other.write("blog 1");
  expect((await blogNote).text).toContain("blog 1");
  expect(await blogAgent.wait(1)).toContain("No message yet");
  expect((await shopAgent.note()).text).toContain('wrote: "shop 2"');

  await other.open(shop.url);
  const card = await other.pick("h1");
  await other.write("shop 3");
  await expect(card.locator(".state")).toHaveText("Queued");
  expect(await blogAgent.call("pending_requests")).toContain("No notes are queued");
  const { text } = await shopAgent.note();
  expect(text).toContain('wrote: "shop 3"');
  const shopSession = /session +(t\w+)/.exec(await shopAgent.call("status"))[1];
  expect(await blogAgent.refusal("layout_snapshot", { session_id: shopSession })).toContain("not_allowed");
});

test("a worktree inside a checkout is a project of its own, and the user can direct its note", async ({
  home,
  user,
}) => {
  const tree = await new Project(home, page("feature"), "feature").serve("static");
  const checkout = join(tree.dir, "..");
  mkdirSync(join(checkout, ".git"));
  const agent = await Agent.start(home, { cwd: checkout, name: "Main" });
  await user.open(tree.url);
  const card = await user.pick("h1");
  await expect(card.getByRole("status")).toContainText("No agent works in feature");
  await user.write("Whose is this?");
  await expect(card.locator(".state")).toHaveText("Queued");
  expect(await agent.wait(1)).toContain("No message yet");
  await user.press(card.getByRole("log").getByRole("button", { name: /^Main/ }));
  expect((await agent.note()).text).toContain("Whose is this?");
});

test("when a second project takes over a port, each page's notes stay with the project that served it", async ({
  home,
  user,
}) => {
  const [first, second] = ["first", "second"].map((name) => new Project(home, page("same"), name));
  const [firstAgent, secondAgent] = await Promise.all(
    [first, second].map(({ dir }) => Agent.start(home, { cwd: dir })),
  );
  const served = () => expect.poll(async () => (await user.tabState()).tab.served);
  await user.open((await first.serve("static")).url);
  await served().toBe(first.dir);
  await expect((await user.pick("h1")).getByRole("status")).toContainText("(first)");
  await first.stop();
  await second.serve("static", first.port);
  await user.write("about the old page");

  await user.page.reload();
  await served().toBe(second.dir);
  await user.page.keyboard.press("Escape");
  const card = await user.pick({ x: 20, y: 30 });
  await expect(card.getByRole("status")).toContainText("(second)");
  await expect(card.getByRole("log")).toHaveCount(0);
  await user.write("about the new page");
  expect((await secondAgent.note()).text).toContain("about the new page");
  expect((await firstAgent.note()).text).toContain("about the old page");
});

test("another site gets nothing until the toolbar switches it on, and nothing once it is off again", async ({
  home,
  user,
}) => {
  const project = await new Project(home, {
    "index.html": html('<h1 onclick="this.textContent = 1 + +this.textContent">0</h1>'),
  }).serve("static");
  const agent = await Agent.start(home);
  const page = await user.open(`http://shop.example.com:${project.port}/`);
  await user.altClick("h1");
  await expect(page.locator("h1")).toHaveText("1");
  expect(await agent.call("status")).not.toContain("example.com");

  await user.clickToolbar();
  await expect.poll(() => user.stored("local", "sites")).toEqual([`http://shop.example.com:${project.port}`]);
  await expect.poll(() => user.pickKey()).toBe("Alt");
  await page.reload();
  expect(await agent.refusal("layout_snapshot")).toContain("no_session");
  const card = await user.pick("h1");
  await agent.poll("layout_snapshot").toContain('h1 "0"');

  // This page is on plain HTTP, where the clipboard API is missing.
  const remark = card.getByRole("toolbar").locator("[aria-live]");
  // The word goes again by itself.
  await remark.evaluate((element) => {
    const options = { subtree: true, childList: true, characterData: true };
    globalThis.said = new Promise((hear) =>
      new MutationObserver(() => hear(element.textContent)).observe(element, options),
    );
  });
  await user.press(card.getByRole("button", { name: "Copy as Markdown" }));
  expect(await card.evaluate(() => globalThis.said)).toBe("Copied");
  await card.getByRole("textbox").press("ControlOrMeta+v");
  await expect(card.getByRole("textbox")).toHaveValue(/```\n<<<page-data[\s\S]*h1 "0"/);

  const panel = await user.panel();
  await panel.getByText("Sites", { exact: true }).click();
  await panel.getByRole("button", { name: "Switch off" }).click();
  await expect(page.locator("layout-delta")).toHaveCount(0);
  await expect.poll(() => agent.call("status")).not.toContain("example.com");
  await user.altClick("h1");
  await expect(page.locator("h1")).toHaveText("1");
});

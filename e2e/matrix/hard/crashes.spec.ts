import { Agent, expect, Project, test, User } from "../../harness";
import { PRICING } from "../../harness/pricing";
import { afterReload } from "../../harness/reload";

test("killing the hub at each step loses no note and repeats none", async ({ user, scene, home }) => {
  const { agent, project } = await scene(PRICING.static.files);
  const card = await user.pick(".price");
  const rival = await Agent.start(home, { cwd: project.dir, name: "Rival" });

  await user.write("Queued when it died");
  await expect(card.locator(".state")).toHaveText("Queued");
  await home.killHub();
  const first = await agent.note();
  expect(first.text).toContain("Queued when it died");

  await home.killHub();
  expect(await rival.wait(1)).toContain("No message yet");
  await agent.reply(first.id, "No.", "error");

  const waiting = agent.note();
  await expect(card.getByRole("status")).toHaveAttribute("data-state", "listening");
  await home.killHub();
  await user.write("Sent as it died");
  const second = await waiting;
  expect(second.text).toContain('wrote: "Sent as it died"');
  await agent.reply(second.id, "No.", "error");

  await home.killHub();
  expect(await Promise.all([agent.wait(1), rival.wait(1)])).toEqual(
    Array(2).fill(expect.stringContaining("No message yet")),
  );
  await expect(card.locator(".state")).toHaveText(["Failed", "Failed"]);
});

test("a dead agent's note goes to the next one, marked as possibly half done", async ({ user, scene, home }) => {
  const { agent, project } = await scene(PRICING.static.files);
  const card = await user.pick(".price");
  await user.write("Make it red");
  const { id } = await agent.note();
  agent.kill();
  await expect(card.locator(".state")).toHaveText("Queued again: its agent left");
  const again = await (await Agent.start(home, { cwd: project.dir })).note();
  expect(again.id).toBe(id);
  expect(again.text).toContain("may be half done");
});

test("the worker comes back by itself, with the selection and the thread", async ({ user, scene }) => {
  const { agent, page } = await scene(PRICING.static.files);
  const card = await user.pick(".price");
  await user.drag(".price", 0, 16);
  await user.write("Before");
  const first = await agent.note();

  await user.killWorker();
  await user.write("After");
  expect((await agent.note()).text).toMatch(/wrote: "After"[\s\S]*moved 0,\+16/);
  await agent.reply(first.id, "Seen.", "working");
  await expect(card.getByRole("log")).toContainText("Seen.");
  expect(await agent.wait(1)).toContain("No message yet");
  await expect(page.locator("layout-delta")).toHaveCount(1);
});

test("a note in the outbox outlives a killed browser, and a sent one is not sent again", async ({ home }) => {
  const project = await new Project(home, PRICING.static.files).serve("static");
  const first = await User.start(home);
  await first.open(project.url);
  const card = await first.pick(".price");
  await first.write("Stored by the hub");
  await expect(card.locator(".state")).toHaveText("Queued");
  const { pid } = await home.status();
  process.kill(pid, "SIGSTOP");
  await first.write("Still in the outbox");
  await expect(card.locator(".state")).toHaveText(["Queued", "Not sent yet"]);
  await first.killBrowser();
  process.kill(pid, "SIGKILL");

  await User.start(home);
  const agent = await Agent.start(home, { cwd: project.dir });
  expect((await agent.note()).text).toContain('wrote: "Stored by the hub"');
  expect((await agent.note()).text).toContain('wrote: "Still in the outbox"');
  expect(await agent.wait(1)).toContain("No message yet");
});

test("after the extension updates, an open tab works with one overlay and no errors", async ({ user, scene }) => {
  const { agent, page } = await scene(PRICING.static.files);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await user.pick(".title");
  await user.drag(".title", 0, -12);

  const restarted = user.context.waitForEvent("serviceworker");
  await (await user.worker()).evaluate(() => void setTimeout(() => chrome.runtime.reload()));
  await restarted;
  await expect(page.locator("layout-delta")).toHaveCount(0);
  expect((await page.locator(".title").boundingBox()).y).toBe(60);
  await afterReload(user, async () => expect(await user.stored("session", "link")).toEqual({ up: true }));
  await expect.poll(() => user.pickKey()).toBe("Alt");

  await user.pick(".terms");
  await user.write("Still here");
  expect((await agent.note()).text).toContain("Billed yearly");
  await expect(page.locator("layout-delta")).toHaveCount(1);
  expect(errors).toEqual([]);
});

test("an outcome that is pending as the hub dies is measured by the next hub", async ({ user, scene, home }) => {
  const { agent, project } = await scene(PRICING.static.files);
  await user.pick(".price");
  await user.drag(".price", 0, 16);
  await user.write("Down");
  const { id } = await agent.note();
  expect(await agent.reply(id)).toMatch(/^pending: /);
  await home.killHub();
  project.edit("app.css", ".price {", ".price { margin-top: 16px;");
  expect(await agent.wait()).toContain(`Outcome of ${id}, matched`);
  await expect((await user.card()).locator(".outcome strong")).toHaveText("Matched");
});

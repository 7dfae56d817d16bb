import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Agent, expect, Project, test, User } from "../harness";
import { storm } from "../harness/storm";
import { DESK } from "../harness/writer";

test("with everything killed at random, no note is lost, shared, misrouted or repeated", async ({ home }) => {
  test.slow();
  await storm(home, { seed: 1, notes: 80, kills: 8, overlapping: false });
});

test("a full disk is named, keeps the note in the outbox, and loses none that was sent", async ({ home }) => {
  const project = await new Project(home, DESK).serve("static");
  await home.run(["setup", "--profile", home.dir]);
  // A limit on the size of its files is a full disk for this one process.
  const hub = spawn("sh", ["-c", 'ulimit -f 256 && exec "$0" serve', home.binary], { env: home.env, cwd: home.dir });
  await once(hub.stdout, "data");
  const user = await User.start(home);
  await user.open(project.url);
  const card = await user.pick(".title");
  const [queued, alert] = [card.locator(".state", { hasText: "Queued" }), card.getByRole("alert")];

  let written = 0;
  while ((await alert.count()) === 0) {
    await user.write(`Note ${written++} ${"ж".repeat(9000)}`);
    await expect.poll(async () => (await queued.count()) === written || (await alert.count()) > 0).toBe(true);
  }
  await expect(alert).toContainText(/inbox\.db could not be used: .*file too large/);
  await expect(card.locator(".state").last()).toHaveText("Not sent yet");
  expect(written).toBeGreaterThan(1);
  expect(await home.status()).toMatchObject({ pid: hub.pid, queued: written - 1 });

  await home.killHub();
  const agent = await Agent.start(home, { cwd: project.dir });
  for (let note = 0; note < written; note++) expect((await agent.note()).text).toContain(`wrote: "Note ${note} `);
  await expect(alert).toHaveCount(0);
  expect(await home.status()).toMatchObject({ queued: 0, working: written });
});

test("a damaged inbox is named and left alone, and a new note waits until it is moved aside", async ({
  home,
  user,
  scene,
}) => {
  const { agent } = await scene(DESK);
  const card = await user.pick(".title");
  await user.write("Long finished");
  await agent.reply((await agent.note()).id, "No.", "error");
  await expect(card.locator(".state")).toHaveText("Failed");
  await home.run(["stop"]);
  const path = join(home.env.LD_HOME, "inbox.db");
  const damaged = readFileSync(path, "latin1").replaceAll("Long finished", "\0".repeat(13));
  writeFileSync(path, damaged, "latin1");

  expect(await agent.refusal("wait_for_message", { timeoutSec: 1 })).toMatch(/inbox\.db is damaged.*move it aside/is);
  await user.write("Written meanwhile");
  await expect(card.getByText(/inbox\.db is damaged/).first()).toBeVisible();
  await expect(card.locator(".state").last()).toHaveText("Not sent yet");

  renameSync(path, `${path}.damaged`);
  await expect.poll(() => user.stored("session", "link")).toEqual({ up: true });
  expect((await agent.note()).text).toContain('wrote: "Written meanwhile"');
  expect(readFileSync(`${path}.damaged`, "latin1") === damaged).toBe(true);
});

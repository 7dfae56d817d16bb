import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Agent, expect, html, Project, test, User } from "../harness";
import { afterReload } from "../harness/reload";

const plugin = (path: string) => JSON.parse(readFileSync(new URL(`../../mcp/plugin/${path}`, import.meta.url), "utf8"));

test("setup finds browsers and clients, changes nothing the second time, and is undone whole", async ({ home }) => {
  // No client of this machine's can be found.
  const options = { env: { PATH: home.dir } };
  for (const dir of [".config/chromium", ".mozilla", ".cursor"]) mkdirSync(join(home.dir, dir), { recursive: true });
  const settings = join(home.dir, ".cursor/mcp.json");
  writeFileSync(settings, "{ /* mine */ }");
  const files = () =>
    readdirSync(home.dir, { recursive: true, withFileTypes: true }).filter(
      (entry) => entry.isFile() && !entry.parentPath.includes("state"),
    );
  const contents = () => files().map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"));

  const { stdout } = await home.run(["setup"], options);
  expect(stdout).toMatch(/with Chromium, Firefox\.[\s\S]*Load unpacked[\s\S]*Found here: cursor\./);
  expect(await home.run(["setup", "--client", "emacs"], options)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("use one of claude-code"),
  });
  expect((await home.run(["setup", "--client", "cursor,trae"], options)).stdout).toMatch(
    /Added the server to cursor[\s\S]*Paste this/,
  );
  const once = contents();
  await home.run(["setup", "--client", "cursor"], options);
  expect(contents()).toEqual(once);

  // What was written starts a server, with none of our environment.
  const { command, args } = JSON.parse(readFileSync(settings, "utf8").replace("/* mine */", "")).mcpServers[
    "layout-delta"
  ];
  expect(command).toBe(home.binary);
  await (await Agent.start(home, { args, env: { LD_HOME: "" } })).call("status");
  expect((await home.status()).agents).toHaveLength(1);

  expect((await home.run(["setup", "--remove"], options)).code).toBe(0);
  expect(contents()).toEqual(["{ /* mine */ }"]);
  expect(["extension", "host", "inbox.db"].map((name) => existsSync(join(home.env.LD_HOME, name)))).toEqual([
    false,
    false,
    true,
  ]);
});

test("doctor and the first-run page name the first link that fails, until none does", async ({ home }) => {
  const project = await new Project(home, { "index.html": html("") }).serve("static");
  const doctor = (env = {}) => home.run(["doctor"], { cwd: project.dir, env });
  expect(await doctor()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAIL manifest[\s\S]*Next: run `layout-delta setup`\.\n$/),
  });

  const user = await User.start(home, { setUp: false });
  await expect.poll(() => user.context.pages().at(-1).url()).toContain("welcome.html");
  const mend = user.context.pages().at(-1).locator("li code");
  await expect(mend).toHaveText("layout-delta setup");
  await home.run(["setup", "--profile", join(home.dir, "profile")]);
  await expect(mend).toHaveText("layout-delta setup --client NAME");
  expect((await doctor()).stdout).toMatch(
    /ok {3}extension answers: .* in Chrome[\s\S]*FAIL agent[\s\S]*Next: run `layout-delta setup --client NAME`/,
  );

  const agent = await Agent.start(home, { cwd: project.dir });
  await expect(mend).toHaveText("Listen to Layout Delta");
  await agent.refusal("layout_snapshot");
  agent.wait().catch(() => "the test is over");
  await expect(mend).toHaveCount(0);
  expect(await doctor({ LD_TARGET_URL: project.url })).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining("FAIL"),
  });
  const other = await new Project(home, { "index.html": html("") }).serve("static");
  expect((await doctor({ LD_TARGET_URL: other.url })).stdout).toContain(`is served from ${other.dir}`);

  const { stdout } = await home.run(["doctor", "--report"]);
  expect(stdout).toMatch(/Calls: layout_snapshot 1, status \d+, wait_for_message 1\nErrors: no_session 1\n/);
  expect(stdout).not.toContain(home.dir);
});

test("a hub of another build rewrites the extension, which then reloads itself", async ({ home, user }) => {
  // The browser is given an extension that differs from the binary's, as an older one would.
  const dir = join(home.env.LD_HOME, "extension");
  const { version_name: build } = JSON.parse(readFileSync(join(dir, "manifest.json"), "utf8"));
  for (const name of ["manifest.json", "background.js"]) {
    writeFileSync(join(dir, name), readFileSync(join(dir, name), "utf8").replaceAll(build, "older"));
  }
  const running = (version: string) =>
    afterReload(user, async () =>
      expect((await home.run(["doctor", "--report"])).stdout).toContain(`Extension: ${version}`),
    );
  await (await user.worker()).evaluate(() => void setTimeout(() => chrome.runtime.reload()));
  await running("older");
  await home.run(["stop"]);
  await running(build);
});

test("the plugin's hook wakes an idle agent once for a note, and takes nothing", async ({ home, user }) => {
  const project = await new Project(home, { "index.html": html("<h1>Title</h1>") }).serve("static");
  const { hooks } = plugin("hooks/hooks.json");
  const { command, args } = plugin(".mcp.json").mcpServers["layout-delta"];
  const env = { ...home.env, PATH: `${dirname(home.binary)}:/bin`, CLAUDE_PROJECT_DIR: project.dir };
  const fire = (event: string) => {
    const [hook] = hooks[event][0].hooks;
    expect([hook.type, hook.asyncRewake, command]).toEqual(["command", true, "layout-delta"]);
    const child = spawn("sh", ["-c", `exec ${hook.command}`], { env });
    home.defer(() => child.kill());
    child.stdin.end(JSON.stringify({ session_id: "one", hook_event_name: event }));
    const message = child.stderr.toArray().then((chunks) => chunks.join(""));
    return Promise.all([once(child, "exit"), message]).then(([[code], text]) => ({ code, text }));
  };
  const agent = await Agent.start(home, { args, env });
  const fired = [fire("SessionStart"), fire("Stop")];
  expect(await Promise.race(fired), "one of the two steps aside").toEqual({ code: 0, text: "" });

  await user.open(project.url);
  await user.pick("h1");
  await user.write("First");
  expect(await Promise.all(fired)).toContainEqual({ code: 2, text: expect.stringContaining("Call pending_requests") });

  // The turn ends with the note left alone, and only the next note wakes the agent again.
  let woken = false;
  const again = fire("Stop").finally(() => {
    woken = true;
  });
  expect(await agent.call("pending_requests", { markConsumed: false })).toContain("First");
  await user.write("Held", "Alt+Enter");
  await expect((await user.card()).locator(".state")).toHaveText(["Queued", "Held"]);
  expect(woken).toBe(false);
  await user.press((await user.card()).getByRole("button", { name: "Send 1 held" }));
  expect((await again).code).toBe(2);
});

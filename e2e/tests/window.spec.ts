import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Agent, expect, html, Project, test } from "../harness";
import { quietBrowser } from "../harness/stage";

test("with no display, window prints the demo's address; a taken port stops nothing", async ({ home }) => {
  const { stdout, code } = await home.run(["window"]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("There is no display")]);
  expect(await (await fetch(/http\S+/.exec(stdout)[0])).text()).toContain("Layout Delta demo");
  await home.run(["stop"]);

  const squatter = createServer();
  await new Promise((ready) => squatter.listen(0, "127.0.0.1", ready));
  home.defer(() => squatter.close());
  const env = { LD_SERVER_PORT: String(squatter.address().port) };
  const agent = await Agent.start(home, { env });
  expect(await agent.call("pending_requests")).toContain("No notes are queued");
  expect(await agent.refusal("open_window")).toContain(`port ${env.LD_SERVER_PORT} cannot be used`);
  expect(squatter.listening).toBe(true);
});

test("window starts a browser with the extension, which outlives the hub and finds the next one", async ({ home }) => {
  const [script, pidFile] = [join(home.dir, "browser"), join(home.dir, "pid")];
  const { LD_BROWSER } = quietBrowser(home);
  writeFileSync(script, `#!/bin/sh\necho $$ > '${pidFile}'\nexec '${LD_BROWSER}' --headless "$@"\n`, { mode: 0o755 });
  home.defer(() => process.kill(-Number(readFileSync(pidFile, "utf8")), "SIGKILL"));
  const opened = await home.run(["window"], { env: { LD_BROWSER: script, DISPLAY: ":none" } });
  expect(opened).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Opened http:\/\/127.0.0.1:\d+\/\n$/) });
  const agent = await Agent.start(home);
  expect(await agent.call("layout_snapshot")).toContain("A greener room");

  await home.killHub();
  await expect.poll(() => home.status()).toMatchObject({ browsers: 1 });
});

test("open_window uses the user's browser, and the demo takes a note for the only agent", async ({ home, user }) => {
  const project = await new Project(home, { "index.html": html("<h1>Mine</h1>") }).serve("static");
  project.write("layout-delta.config.json", `{ "targetUrl": "localhost:${project.port}", } // ours`);
  const agent = await Agent.start(home);
  expect(await agent.refusal("open_window", { url: "file:///etc/hosts" })).toContain("is not an http or https address");

  const opening = user.context.waitForEvent("page");
  expect(await agent.call("open_window")).toContain("Call wait_for_message now");
  user.page = await opening;
  await user.pick(".badge");
  await user.write("On the demo");
  expect((await agent.note()).text).toContain('span "Most loved"');

  expect(await agent.call("open_window", { project: project.dir })).toContain(
    `Opened http://localhost:${project.port}`,
  );
  await expect.poll(() => agent.call("status")).toContain(`"${project.url}"`);
});

test("no web page can call the hub's port", async ({ home, user }) => {
  const { demo } = await home.status();
  const { port } = await new Project(home, { "index.html": html("") }).serve("static");
  const page = await user.open(`http://localhost:${port}/`);
  const statuses = [];
  page.on("response", (response) => statuses.push(response.status()));
  await page.evaluate((url) => fetch(`${url}health`, { method: "POST", mode: "no-cors" }).catch(() => null), demo);
  const socket = (url: string) =>
    new Promise((settle) =>
      Object.assign(new WebSocket(url), { onopen: () => settle("open"), onerror: () => settle("refused") }),
    );
  expect(await page.evaluate(socket, `${demo.replace("http", "ws")}rpc`)).toBe("refused");
  // A name of another site's that has been pointed at loopback.
  expect((await page.goto(demo.replace("127.0.0.1", "rebound.example.com"))).status()).toBe(403);
  await expect.poll(() => statuses).toEqual([403, 403]);
});

/** How sessions begin, fail and end. */
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Agent, expect, type Home, html, Project, test } from "../../harness";
import { reservePort } from "../../harness/port";
import { PROPS } from "../../harness/props";
import { quietBrowser, RawBrowser, Stage } from "../../harness/stage";

const sessionIn = (text: string) => /^Session: (\w+)$/m.exec(text)[1];
const profiles = (home: Home) => join(home.env.LD_HOME, "isolated");

/** The processes of the browsers that this test's hub has launched. */
function launched(home: Home) {
  return execFileSync("ps", ["-axww", "-o", "pid=,command="], { encoding: "utf8", maxBuffer: 1 << 26 })
    .split("\n")
    .filter((line) => line.includes(`--user-data-dir=${profiles(home)}`))
    .map((line) => ({ pid: Number.parseInt(line, 10), line }));
}

test("an isolated browser opens the project's files and no others, and is its project's alone", async ({ home }) => {
  const outside = join(home.dir, "outside.html");
  writeFileSync(outside, html("Outside words"));
  const project = new Project(home, {
    "site/index.html":
      html(`<link rel="stylesheet" href="/app.css"><h1>Inside</h1><a id="out" href="${pathToFileURL(outside)}">Out</a>
<a id="save" href="/app.css" download>Save</a><iframe src="/link.html"></iframe><iframe src="/.env"></iframe><iframe src="${pathToFileURL(outside)}"></iframe>`),
    "app.css": "h1 { width: 123px }",
    ".env": "Outside words",
  });
  symlinkSync(outside, join(project.dir, "link.html"));
  const env = quietBrowser(home);
  const agent = await Agent.start(home, { cwd: project.dir, env });
  const id = sessionIn(await agent.call("session_create", { url: "site", width: 800, height: 500 }));
  await agent.call("page_action", { action: "click", selector: "#out", observe: false });
  await agent.call("page_action", { action: "click", selector: "#save", observe: false });
  const map = await agent.call("page_map");
  expect(map).toMatch(/800x500[\s\S]*heading "Inside" 123x/);
  expect(map).not.toContain("Outside words");
  for (const url of [outside, pathToFileURL(outside).href, "link.html", ".env", "../other"])
    expect(await agent.refusal("page_open", { url })).toContain("not_allowed");
  for (const url of ["chrome://version", "javascript:alert(1)", "data:text/html,x", "gone.html"])
    expect(await agent.refusal("page_open", { url })).toContain("bad_input");
  expect(launched(home).some(({ line }) => line.includes("--remote-debugging-pipe"))).toBe(true);

  const stranger = await Agent.start(home, { cwd: new Project(home, {}, "other").dir, env });
  expect(await stranger.call("session_list")).toMatch(/^0 sessions/);
  for (const tool of ["page_map", "session_close"])
    expect(await stranger.refusal(tool, { session_id: id })).toContain("not_allowed");
  const shell = await home.run(["call", "page_screenshot", JSON.stringify({ session_id: id })], { cwd: project.dir });
  expect(shell.stdout).toMatch(/^Screenshot: .*\.jpg$/m);

  expect(await agent.call("session_close")).toBe(`Closed session ${id}.`);
  expect(readdirSync(profiles(home))).toEqual([]);
  await expect.poll(() => launched(home)).toEqual([]);
  expect(readdirSync(home.dir)).not.toContain("Downloads");
  const lost = await Agent.start(home, { cwd: project.dir, env: { PATH: home.dir } });
  expect(await lost.refusal("session_create")).toMatch(/no_browser[\s\S]*install/);
});

test("a page that never ends its load says that it is still loading", async ({ home }) => {
  const s = await Stage.start(home, "isolated", { ...PROPS, "endless.html": html("<script>for (;;);</script>") });
  await s.open("shop.html");
  expect(await s.refusal("page_open", { url: `${s.project.url}endless.html` })).toMatch(/page_busy.*still loading/);
  await s.open("shop.html");
  expect(await s.call("page_map")).toContain("Orders");
});

test("an isolated page that crashes or loops says so and comes back, and its browser dies with the hub", async ({
  home,
}) => {
  const s = await Stage.start(home, "isolated", PROPS);
  const { agent, project } = s;
  await s.open("stuck.html");
  const [profile] = readdirSync(profiles(home));
  const second = sessionIn(await agent.call("session_create", { url: `${project.url}shop.html` }));

  const looping = s.refusal("page_action", { action: "click", selector: "#loop" });
  expect(await agent.call("page_map", { session_id: second })).toContain("Orders");
  expect(await looping).toMatch(/page_busy.*did not answer[\s\S]*loop/);
  await s.call("page_reload");
  expect(await s.call("page_map")).toContain('"Loop"');

  const renderers = launched(home).filter(
    ({ line }) => line.includes(join(profiles(home), profile)) && line.includes("--type=renderer"),
  );
  // The one that was stuck may have gone since it was listed, which would make process.kill throw.
  spawnSync("kill", ["-KILL", ...renderers.map(({ pid }) => String(pid))]);
  await s.poll("page_map").toContain("page_crashed");
  expect(await agent.call("page_map", { session_id: second })).toContain("Orders");
  await s.call("page_reload");
  expect(await s.call("page_map")).toContain('"Loop"');

  await project.stop();
  expect(await s.refusal("page_open", { url: project.url })).toMatch(/load_failed.*ERR_CONNECTION_REFUSED/);

  // An action that the hub dies under is not done again by the next hub.
  const cut = agent.refusal("page_action", { session_id: second, action: "wait", ms: 30_000 });
  await agent.call("page_map", { session_id: second });
  expect(await agent.call("session_list")).toContain('shop.html" "Test"');
  await home.killHub();
  expect(await cut).toContain("may have taken effect");
  await expect.poll(() => launched(home)).toEqual([]);
  expect(await s.refusal("page_map")).toContain("session_gone");
  await expect.poll(() => readdirSync(profiles(home))).toEqual([]);
});

test("attaching touches no page until it is used, and a closed page or a dead endpoint says so", async ({ home }) => {
  const project = await new Project(home, {
    // A tab in the background becomes visible once a debugger has it believe in its focus.
    "index.html": html(
      `<h1>Asleep</h1><script>addEventListener("visibilitychange", () => document.hidden || (document.title = "Woken"))</script>`,
    ),
  }).serve("static");
  const raw = await RawBrowser.start(home, project.url, { extension: true });
  for (let tab = 1; tab < 6; tab++) await raw.json(`new?${project.url}?${tab}`);
  for (const url of ["chrome://version/", "chrome-extension://lofkeclmbeponclbgoecmcpojekjcfkh/sidepanel.html"])
    await raw.json(`new?${url}`);
  await expect.poll(async () => (await raw.pages()).filter(({ title }) => title === "Test").length).toBe(6);
  const agent = await Agent.start(home, { cwd: home.dir });
  const list = await agent.call("session_attach", { endpoint: raw.endpoint });
  expect(list).toMatch(/^Attached to 6 pages/);
  expect(await agent.call("session_attach", { endpoint: (await raw.json("version")).webSocketDebuggerUrl })).toBe(list);
  const [first, second, third] = [1, 2, 3].map(
    (tab) => new RegExp(`^(\\w+) attached ".*\\?${tab}"`, "m").exec(list)[1],
  );
  expect(await agent.call("page_map", { session_id: first })).toContain("Asleep");
  const woken = async () => (await raw.pages()).filter(({ title }) => title === "Woken").map(({ url }) => url);
  await expect.poll(woken).toEqual([`${project.url}?1`]);

  expect(await agent.call("session_close", { session_id: first })).toContain("stays open");
  expect(await raw.pages()).toHaveLength(8);
  await raw.json(`close/${(await raw.pages()).find(({ url }) => url.endsWith("?2")).id}`);
  await expect.poll(() => agent.call("session_list")).not.toContain(second);
  expect(await agent.refusal("page_map", { session_id: second })).toContain("session_gone");
  expect(await agent.call("page_map", { session_id: third })).toContain("Asleep");
  expect(await agent.refusal("session_attach", { endpoint: project.url })).toMatch(/no_endpoint.*does not speak CDP/);

  process.kill(-raw.pid, "SIGKILL");
  await agent.poll("page_map", { session_id: third }).toContain("session_gone");
  expect(await agent.refusal("session_attach", { endpoint: raw.endpoint })).toContain("no_endpoint");
});

test("a user's tab that crashes, loops or closes says so", async ({ home }) => {
  const s = await Stage.start(home, "tab", PROPS);
  await s.user.open(`${s.project.url}stuck.html`);
  await s.poll("page_map").toContain('"Loop"');
  const crashed = s.user.page.waitForEvent("crash");
  void (await s.user.context.newCDPSession(s.user.page)).send("Page.crash").catch(() => undefined);
  await crashed;
  expect(await s.refusal("page_map")).toContain("crashed");
  await s.call("page_reload");
  await s.project.stop();
  expect(await s.refusal("page_reload")).toMatch(/load_failed|error page/);
  await s.project.serve("static", s.project.port);
  await s.call("page_reload");
  expect(await s.call("page_map")).toContain('"Loop"');
  expect(await s.refusal("page_action", { action: "click", selector: "#long" })).toMatch(/page_busy[\s\S]*loop/);
  await (await s.user.worker()).evaluate(async () => {
    await chrome.tabs.create({ url: "about:blank" });
    void chrome.tabs.remove((await chrome.tabs.query({ url: "*://localhost/*" }))[0].id);
  });
  await expect.poll(() => s.agent.call("session_list")).toMatch(/^0 sessions/);
  expect(await s.refusal("page_map")).toContain("session_gone");
});

test("a page that cannot be opened leaves the agent in the user's tab, with no browser of its own", async ({
  scene,
  home,
}) => {
  const { agent } = await scene("<button>Stay</button>");
  await agent.poll("page_map").toContain("Stay");
  const url = `http://127.0.0.1:${await reservePort(home)}/`;
  expect(await agent.refusal("page_open", { url })).toContain("load_failed");
  expect(await agent.call("page_map")).toContain("Stay");
  expect(await agent.call("session_list")).not.toContain("isolated");
});

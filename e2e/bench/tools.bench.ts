/** Every tool and command, by each way of calling, in both kinds of session, on pages of every shape. */
import { Agent, expect, type Home, Project, test, User } from "../harness";
import { quietBrowser, RawBrowser } from "../harness/stage";
import { CALLERS, type Caller } from "./callers";
import { Table } from "./figures";
import { SHAPES, type Shape } from "./shapes";

type Step = [row: string, tool?: string, args?: object];
const action = (action: string, args: object, row = action): Step => [row, "page_action", { action, ...args }];

/** In an order in which each works. A step with a name alone is that tool with no arguments. */
const STEPS: Step[] = [
  ["page_map"],
  ["page_map, whole page", "page_map", { scope: "page" }],
  ["search, semantic", "element_search", { query: "button count it" }],
  ["search, text", "element_search", { query: "settings", mode: "text" }],
  ["search, selector", "element_search", { query: "header button", mode: "selector" }],
  ["search, relation", "element_search", { query: "#go", relation: "right" }],
  ["element_inspect", "element_inspect", { selector: "#title" }],
  ["layout_snapshot"],
  ["layout_diff"],
  ["page_screenshot"],
  action("click", { selector: "#go", observe: false }, "click, bare"),
  action("click", { selector: "#go" }),
  action("hover", { selector: "#title" }),
  action("type", { selector: "#name", text: "Ada" }),
  action("keydown", { key: "Tab" }),
  action("select", { selector: "#kind", text: "Two" }),
  action("drag", { selector: "#title", dx: 20 }),
  action("wait", { selector: "#go" }),
  ["focus_set", "focus_set", { selector: "#title" }],
  ["focus_add", "focus_add", { selector: "#go" }],
  ["focus_preview"],
  ["timeline_start"],
  ["timeline_sample"],
  ["timeline_stop"],
  ["timeline_get_delta"],
  ["timeline_get_anomalies"],
  ["timeline_get_keyframes"],
  ["timeline_export_bundle"],
  ["focus_clear"],
  action("scroll", { dy: 40 }),
  action("scroll", { dy: -40 }),
  ["session_list"],
  ["pending_requests"],
  ["status"],
  ["version"],
];
const ISOLATED: Step[] = [
  ["page_evaluate", "page_evaluate", { expression: "document.title" }],
  action("resize", { width: 1200, height: 720 }),
  action("resize", { width: 1280, height: 720 }),
];

async function walk(home: Home, table: Table, shape: Shape, kind: string, way: keyof typeof CALLERS) {
  const project = await new Project(home, { "index.html": SHAPES[shape]() }).serve("static");
  const user = kind === "tab" ? await User.start(home) : undefined;
  const call: Caller = await CALLERS[way](home, project.dir);
  await user?.page.goto(project.url, { timeout: 120_000 });
  if (user) await expect.poll(() => call("session_list")).toContain(project.url);
  // Over HTTP the hub's own environment would choose the browser.
  else await (await CALLERS.stdio(home, project.dir))("page_open", { url: project.url });
  const session_id = /^(\w+) (tab|isolated) /m.exec(await call("session_list"))[1];
  const column = way === "stdio" ? shape : `${shape}, ${way}`;
  const run = ([row, tool = row, args]: Step) => table.time(row, column, () => call(tool, { session_id, ...args }));

  for (let round = 0; round < 3; round++) for (const step of [...STEPS, ...(user ? [] : ISOLATED)]) await run(step);
  // The browser may take longer over that page than a load is waited for.
  if (shape === "500,000") return;
  await run(["page_reload"]);
  await run(["page_open", "page_open", { url: project.url }]);
}

for (const kind of ["tab", "isolated"]) {
  test.describe(kind, () => {
    const table = new Table(`Tools in ${kind === "tab" ? "the user's tab" : "an isolated session"}`);
    test.afterAll(() => table.print());
    for (const shape of Object.keys(SHAPES) as Shape[]) {
      for (const way of ["stdio", ...(shape === "small" || shape === "table" ? ["HTTP", "call"] : [])]) {
        test(`${shape} by ${way}`, ({ home }) => walk(home, table, shape, kind, way));
      }
    }
  });
}

test("sessions and commands", async ({ home }) => {
  const table = new Table("Sessions and commands");
  const project = await new Project(home, { "index.html": SHAPES.small() }).serve("static");
  const [, raw] = await Promise.all([User.start(home), RawBrowser.start(home, project.url)]);
  const agent = await Agent.start(home, { cwd: project.dir, env: quietBrowser(home) });
  const tool = (name: string, args = {}) => table.time(name, "small", () => agent.call(name, args));
  const command = (...args: string[]) =>
    table.time(`layout-delta ${args[0]}`, "small", async () => {
      const { code, stdout, stderr } = await home.run(args, { cwd: project.dir });
      expect(code, stdout + stderr).toBe(0);
    });
  for (let round = 0; round < 5; round++) {
    await tool("session_create", { url: project.url });
    await tool("session_close");
    await tool("session_attach", { endpoint: raw.endpoint });
    await agent.call("session_close");
    await tool("open_window", { url: project.url });
    await command("window", project.url);
    await command("setup", "--profile", `${home.dir}/profile`);
    for (const name of ["status", "doctor", "pair", "stop"]) await command(name);
    await table.time("a first call, which starts the hub", "small", () => agent.call("status"));
    await expect.poll(() => agent.call("status")).toContain("Browsers: 1");
  }
  table.print();
});

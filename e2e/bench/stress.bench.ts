import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Agent, expect, type Home, Project, test, User } from "../harness";
import { PRICING } from "../harness/pricing";
import { storm } from "../harness/storm";
import { DESK, Writer } from "../harness/writer";
import { figure, timed } from "./figures";
import { memoryOf } from "./memory";

/** Long enough for the hub to give back the memory that it no longer uses. */
const rest = () => new Promise((rested) => setTimeout(rested, 4000));

const megabytes = (pid: number, field: string) =>
  Number(new RegExp(`^${field}:\\s+(\\d+)`, "m").exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

/** A hub of our own, whose goroutines are counted in the dump with which it quits. */
async function ownHub(home: Home) {
  const hub = spawn(home.binary, ["serve"], { env: home.env, cwd: home.dir });
  const said = text(hub.stderr);
  await once(hub.stdout, "data");
  const quit = async () => {
    hub.kill("SIGQUIT");
    return (await said).split(/^goroutine \d+ /m).filter((stack) => !/^created by runtime\./m.test(stack)).length - 1;
  };
  return { pid: hub.pid, quit };
}

test("a storm of 1,000 notes", async ({ home }) => {
  let tally: object;
  const took = await timed(async () => {
    tally = await storm(home, { seed: Number(process.env.SEED ?? 2), notes: 1000, kills: 80, overlapping: true });
  });
  figure(`1,000 notes, none astray ${JSON.stringify(tally)}`, took / 1000, "s");
});

const CALLS = [
  ["status", {}],
  ["page_map", {}],
  ["layout_snapshot", {}],
  ["layout_diff", {}],
  ["pending_requests", {}],
  ["session_list", {}],
  ["page_map", { selector: ".plan" }],
  ["page_action", { action: "hover", selector: ".price", observe: false }],
  ["element_inspect", { selector: ".price" }],
  ["element_inspect", { selector: ".missing" }],
] as const;

// The page's script engine takes about 2,500 calls to size its heap.
for (const calls of [3000, 10_000]) {
  test(`what is held after ${calls} calls`, async ({ home }) => {
    const project = await new Project(home, PRICING.static.files).serve("static");
    const hub = await ownHub(home);
    const [user, agent] = await Promise.all([User.start(home), Agent.start(home, { cwd: project.dir })]);
    const page = await user.open(project.url);
    await expect.poll(() => agent.call("session_list")).toContain(project.url);
    for (let call = 0; call < calls; call++) {
      const [name, args] = CALLS[call % CALLS.length];
      await (args.selector === ".missing" ? agent.refusal(name, args) : agent.call(name, args));
    }
    await rest();
    const cdp = await user.context.newCDPSession(page);
    await cdp.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await cdp.send("Memory.getDOMCounters");
    const tasks = readdirSync(`/proc/${hub.pid}/task`);
    const children = tasks.map((task) => readFileSync(`/proc/${hub.pid}/task/${task}/children`, "utf8")).join(" ");
    for (const [name, value, unit] of [
      ["hub, resident", megabytes(hub.pid, "VmRSS"), "MB"],
      ["MCP server, resident", megabytes(agent.pid, "VmRSS"), "MB"],
      ["browser, all processes", memoryOf(home.dir).browser, "MB"],
      ["page's heap", (await cdp.send("Runtime.getHeapUsage")).usedSize / 2 ** 20, "MB"],
      ["page's nodes", nodes, ""],
      ["page's listeners", jsEventListeners, ""],
      ["hub's open files", readdirSync(`/proc/${hub.pid}/fd`).length, ""],
      ["files in LD_HOME", readdirSync(home.env.LD_HOME, { recursive: true }).length, ""],
      ["hub's child processes", children.match(/\d+/g)?.length ?? 0, ""],
      ["hub's goroutines", await hub.quit(), ""],
    ]) {
      figure(`After ${calls} calls: ${name}`, value, unit);
    }
  });
}

test("10,000 notes, in batches of 50", async ({ home }) => {
  const project = await new Project(home, DESK).serve("static");
  const [writer, agent] = await Promise.all([Writer.start(home, [project]), Agent.start(home, { cwd: project.dir })]);
  const tab = (await writer.user.tabState()).tab.id;
  let sent = 0;
  const thousand = async () => {
    for (let batch = 0; batch < 20; batch++) {
      // In one step, since the test runner gets slower with each step that it has recorded.
      const notes = Array.from({ length: 50 }, () => `note-${sent++}`).map((id) => ({ tab, id, thread: id, text: id }));
      await writer.panel.evaluate(
        (notes) => Promise.all(notes.map((params) => chrome.runtime.sendMessage({ method: "send", params }))),
        notes,
      );
      for (let note = 0; note < 50; note++) await agent.reply((await agent.note()).id, "No.", "error");
    }
  };
  while (sent < 10_000) {
    const took = await timed(thousand);
    if (sent !== 1000 && sent !== 10_000) continue;
    await rest();
    const { pid } = await home.status();
    figure(`At ${sent} notes: one sent, taken and answered`, took / 1000, "ms");
    figure(`At ${sent} notes: hub's own memory`, megabytes(pid, "RssAnon"), "MB");
    figure(`At ${sent} notes: hub, resident with its files`, megabytes(pid, "VmRSS"), "MB");
    figure(`At ${sent} notes: inbox.db`, statSync(join(home.env.LD_HOME, "inbox.db")).size / 2 ** 20, "MB");
    await home.run(["stop"]);
    figure(`At ${sent} notes: a new hub's first answer`, await timed(() => agent.call("pending_requests")), "ms");
  }
});

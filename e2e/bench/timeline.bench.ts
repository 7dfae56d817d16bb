/** Diagnosing faults and reporting a click, beside the peers; what recording costs a frame; the compiler. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { Agent, expect, html, Project, test } from "../harness";
import { quietBrowser } from "../harness/stage";
import { anomaliesIn, slowServer } from "../harness/timeline";
import { jank } from "../matrix/hard/faults/answering";
import { stacking } from "../matrix/hard/faults/covering";
import { filesOf } from "../matrix/hard/faults/fault";
import { instability, mismatch } from "../matrix/hard/faults/moving";
import { visibility } from "../matrix/hard/faults/seeing";
import { figure, median, timed, tokens } from "./figures";
import { Peer } from "./peers";
import { serveSites } from "./sites";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const RUNS = 7;

const buffered = (type: string, read: string) =>
  `new Promise((done) => new PerformanceObserver((list) => done(list.getEntries().map((e) => ${read}))).observe({ type: "${type}", buffered: true }))`;
const styles = (selector: string, names: string) =>
  `{ const found = []; for (let e = ${selector}; e; e = e.parentElement) { const s = getComputedStyle(e); found.push([e.localName, e.className, ${names}].join()); } return found; }`;

/** Five faults, each with the one script that shows a peer its cause. No agent would get it right at once. */
const FAULTS = [
  [visibility[0], styles('document.querySelector(".toast")', "s.opacity, s.visibility, s.display")],
  [
    stacking[0],
    styles(
      'document.querySelector(".menu")',
      "s.zIndex, s.opacity, s.transform, document.elementFromPoint(20, 50).className",
    ),
  ],
  [mismatch[0], "[...document.styleSheets].flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText))"],
  [
    instability[0],
    buffered("layout-shift", "[e.value, e.sources.map((s) => s.node.localName), document.images[0].outerHTML]"),
  ],
  [jank[0], buffered("long-animation-frame", "e.scripts.map((s) => [s.duration, s.sourceFunctionName, s.sourceURL])")],
] as const;

const EVALUATE = {
  "chrome-devtools-mcp": (script: string) => ["evaluate_script", { pageId: 1, function: `() => ${script}` }],
  "playwright-mcp": (script: string) => ["browser_evaluate", { function: `() => ${script}` }],
  "agent-browser": (script: string) => ["agent_browser_eval", { script: `(() => ${script})()` }],
} as const;

test("five faults", async ({ home }) => {
  const slow = await slowServer(home, 800);
  const files = FAULTS.flatMap(([fault], at) => Object.entries(filesOf(`${at}`, fault.page(true), "")));
  const project = new Project(
    home,
    Object.fromEntries(files.map(([path, text]) => [path, text.replace("SLOW", slow)])),
  );
  await project.serve("static");
  let best = Infinity;
  for (const [name, evaluate] of Object.entries(EVALUATE)) {
    const peer = await Peer.start(home, name);
    const said: string[] = [];
    for (const [at, [fault, script]] of FAULTS.entries()) {
      said.push(await peer.open(`${project.url}${at}.html`));
      if (!fault.steps) {
        said.push(await peer.snapshot());
        const line = /^.*button "Go".*$/m.exec(said.at(-1))[0];
        said.push(await peer.click(peer.recipe.ref.exec(line)[1]));
      }
      said.push(script + (await peer.call(...evaluate(script))));
    }
    figure(`five faults, calls: ${name}`, said.length, "");
    figure(`five faults, results and scripts: ${name}`, tokens(said.join("\n")), "tokens");
    best = Math.min(best, tokens(said.join("\n")));
  }
  const agent = await Agent.start(home, { cwd: project.dir, env: quietBrowser(home) });
  const said: string[] = [];
  for (const [at, [fault]] of FAULTS.entries()) {
    said.push(await agent.call("page_open", { url: `${project.url}${at}.html` }));
    if (!fault.steps) said.push(await agent.call("page_action", { action: "click", selector: "#go" }));
    expect(anomaliesIn(said.at(-1)).join()).toMatch(fault.says);
  }
  figure("five faults, calls: layout-delta", said.length, "", { under: 10 });
  figure("five faults, results: layout-delta", tokens(said.join("\n")), "tokens", { under: Math.floor(best / 2) });
});

test("a click that reports its changes", async ({ home }) => {
  const [{ todo }, slow] = await Promise.all([serveSites(home), slowServer(home, 300)]);
  const [ours, theirs] = [await Peer.start(home, "layout-delta"), await Peer.start(home, "playwright-mcp")];
  const runs = { ours: [], theirs: [] };
  for (let run = 0; run < RUNS; run++) {
    for (const [side, peer] of [
      ["ours", ours],
      ["theirs", theirs],
    ] as const) {
      await peer.open(todo);
      const target = side === "ours" ? "#todo-list li:first-child .toggle" : await peer.find(/^ {8,}- checkbox/);
      let text = "";
      const ms = await timed(async () => {
        text = await (side === "ours"
          ? peer.call("page_action", { action: "click", selector: target })
          : peer.click(target));
      });
      // Its report of the change is a snapshot, in a file that the result names.
      if (side === "theirs") text += await peer.snapshot();
      expect(text).toMatch(side === "ours" ? /"5" → "4"/ : /"4"/);
      runs[side].push({ ms, spent: tokens(text) });
    }
  }
  const of = (side: string, key: string) => median(runs[side].map((run) => run[key]));
  figure("click with its changes, todo: playwright-mcp", of("theirs", "ms"), "ms");
  figure("click with its changes, todo: layout-delta", of("ours", "ms"), "ms", {
    under: Math.round(of("theirs", "ms") / 3),
  });
  figure("click with its changes, todo: playwright-mcp", of("theirs", "spent"), "tokens");
  figure("click with its changes, todo: layout-delta", of("ours", "spent"), "tokens", {
    under: Math.floor(of("theirs", "spent") / 2),
  });

  const late = html(
    `<button onclick="fetch('${slow}').then((r) => r.text()).then((text) => { this.textContent = text; })">Load</button>`,
  );
  await ours.open((await new Project(home, { "index.html": late }).serve("static")).url);
  const ms = await timed(async () =>
    expect(await ours.call("page_action", { action: "click", selector: "button" })).toContain('"Load" → "late"'),
  );
  figure("click whose change follows a 300 ms fetch: layout-delta", ms, "ms");
});

const CHURN = html(
  `<main></main><script>
const main = document.querySelector("main");
const cell = (text) => Object.assign(document.createElement("i"), { textContent: text });
const fill = (frame) => main.replaceChildren(...Array.from({ length: 1000 }, () => cell(frame % 10)));
const restyle = (frame) => { for (const node of main.children) node.style.transform = "translateX(" + (frame % 20) + "px)"; };
fill(0);
window.churn = async (kind, frames) => {
  for (let frame = 0; frame < frames; frame++) { ({ fill, restyle })[kind](frame); await new Promise(requestAnimationFrame); }
};
</script>`,
  "i { display: inline-block; width: 24px; height: 16px }",
);

test("the cost of a frame with 1,000 nodes changing", async ({ scene, user }) => {
  const FRAMES = 60;
  const { agent, page } = await scene({ "index.html": CHURN });
  const devtools = await user.context.newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const ours = (replay: boolean) => async () => {
    await agent.call("timeline_start", { replay });
    return () => agent.call("timeline_stop");
  };
  const recorders = {
    none: async () => async () => undefined,
    rrweb: async () => {
      await page.addScriptTag({ path: here("../../extension/node_modules/@rrweb/record/dist/record.umd.min.cjs") });
      await page.evaluate(() => void rrwebRecord.record({ emit: () => undefined }));
      return async () => undefined;
    },
    "replay off": ours(false),
    "replay on": ours(true),
  };
  for (const kind of ["restyle", "fill"]) {
    const costs: Record<string, number[]> = {};
    for (let run = 0; run < 3; run++) {
      for (const [name, start] of Object.entries(recorders)) {
        await page.reload();
        const stop = await start();
        const before = await busy();
        await page.evaluate(([kind, frames]) => churn(kind, frames), [kind, FRAMES]);
        costs[name] = [...(costs[name] ?? []), (((await busy()) - before) * 1000) / FRAMES];
        await stop();
      }
    }
    const [added, what] = [
      (name: string) => median(costs[name]) - median(costs.none),
      kind === "fill" ? "replaced" : "restyled",
    ];
    figure(`a frame with 1,000 nodes ${what}: the page alone`, median(costs.none), "ms");
    figure("  added by rrweb", added("rrweb"), "ms");
    figure("  added by a timeline, replay off", added("replay off"), "ms", {
      under: Number((added("rrweb") / 3).toFixed(2)),
    });
    figure("  added by a timeline, replay on", added("replay on"), "ms");
  }
});

/** Runs the compiler's Go benchmarks, and returns each one's name, milliseconds and megabytes allocated. */
function goBench(name: string) {
  const command = ["test", "-run=NONE", `-bench=${name}`, "-benchmem", "-benchtime=3s", "./bridge/timeline"];
  const lines = execFileSync("go", command, { cwd: here("../.."), encoding: "utf8" });
  const results = [...lines.matchAll(/^Benchmark(\S+?)(?:-\d+)?\s.* (\d+) ns\/op\s+(\d+) B\/op/gm)];
  expect(results).not.toEqual([]);
  return results.map(([, name, ns, bytes]) => ({ name, ms: Number(ns) / 1e6, mb: Number(bytes) / 2 ** 20 }));
}

test("compiling a minute of 50 elements at 60 samples a second", () => {
  figure("events and anomalies of 180,000 samples", goBench("BusyMinute")[0].ms, "ms", { under: 200 });
});

test("a recording of one minute and of ten", () => {
  for (const { name, ms, mb } of goBench("Length")) figure(`${name} (allocates ${mb.toFixed(1)} MB)`, ms, "ms");
});

/** How long a lookup takes, from the card's question to its answer, through the whole real path. */
import { readFileSync } from "node:fs";
import { Agent, expect, html, Project, reactApp, test, type User } from "../harness";
import { largePage } from "../harness/large";
import { PRICING } from "../harness/pricing";
import { rows } from "../harness/sources";
import { figure, median, percentile, timed, tokens } from "./figures";

/** Asks as the card does, without a pick, so that nothing has been looked up before. */
async function lookUp(user: User, agent: Agent, selector: string) {
  const [, ref, kind] = /\b(e\d+) ([a-z\d]+)/.exec(await agent.call("layout_snapshot", { selector, maxDepth: 1 }));
  const [{ tab }, worker] = [await user.tabState(), await user.worker()];
  const params = { tab, nodes: [{ ref, kind }] };
  return () =>
    worker.evaluate(async (params) => {
      const start = performance.now();
      const message = { method: "hub", params: { method: "source.find", params } };
      const { result } = await new Promise((done) =>
        chrome.runtime.onMessage.dispatch(message, { origin: location.origin }, done),
      );
      return { ms: performance.now() - start, at: result.source?.at };
    }, params);
}

async function warm(name: string, ask: Awaited<ReturnType<typeof lookUp>>) {
  const samples = [];
  for (let run = 0; run < 31; run++) samples.push((await ask()).ms);
  figure(`${name}, median`, median(samples.slice(1)), "ms", { under: 50 });
  figure(`${name}, 95th percentile`, percentile(samples.slice(1), 95), "ms");
}

/** 20,000 components of about 2.4 KB in 400 folders, which share their tags and most of their classes. */
function components() {
  const row = (
    n: number,
    r: number,
  ) => `      <div className="row gap-${r % 4} item-${(n * 7 + r) % 900}" key={items[${r}].id}>
        <span className="label">Field ${n}-${r} of the order</span>
        <button type="button" onClick={() => update(items[${r}], "step${n % 311}")}>Change</button>
      </div>\n`;
  return Object.fromEntries(
    Array.from({ length: 20_000 }, (_, n) => [
      `packages/p${n % 20}/src/f${Math.floor(n / 1000)}/Part${n}.jsx`,
      `export function Part${n}({ items, update }) {\n  return (\n    <section className="part part-${n}">\n` +
        `${Array.from({ length: 10 }, (_, r) => row(n, r)).join("")}    </section>\n  );\n}\n`,
    ]),
  );
}

test("sources in a 20,000-file project", async ({ user, home }) => {
  const body = `<section class="part part-12345"><div class="row gap-3 item-18">
<span class="label">Field 12345-3 of the order</span></div></section><q>From the database</q>`;
  const project = new Project(home, {
    ...components(),
    ...reactApp(PRICING.vite.files["src/App.jsx"], PRICING.vite.files["src/app.css"]),
    "built.html": html(body),
    ".gitignore": "built.html\n*.log\n/coverage/\n.env*\n**/generated/**\n",
  });
  const [agent] = await Promise.all([Agent.start(home, { cwd: project.dir }), project.serve("static")]);
  const firsts = [];
  for (let run = 0; run < 5; run++) {
    const pid = await home.killHub();
    await expect.poll(async () => (await home.status())?.browsers > 0 && (await home.status()).pid !== pid).toBe(true);
    await user.open(`${project.url}built.html`);
    await expect.poll(async () => (await user.tabState())?.tab.served).toBe(project.dir);
    const { ms, at } = await (await lookUp(user, agent, ".label"))();
    expect(at).toEqual({ file: "packages/p5/src/f12/Part12345.jsx", line: 17 });
    firsts.push(ms);
  }
  figure("first search in 20,000 files, median of 5 new hubs", median(firsts), "ms", { under: 300 });
  await warm("search in 20,000 files, warm", await lookUp(user, agent, ".label"));
  await warm("search that finds nothing in 20,000 files, warm", await lookUp(user, agent, "q"));

  await project.stop();
  await project.serve("vite");
  await expect((await user.open(project.url)).locator(".price")).toBeVisible();
  await expect.poll(async () => (await user.tabState())?.tab.served).toBe(project.dir);
  const ask = await lookUp(user, agent, ".price");
  expect((await ask()).at).toEqual({ file: "src/App.jsx", line: 7 });
  await warm("React 19 element with its rules, in 20,000 files, warm", ask);

  await user.pick(".price");
  await user.drag(".price", 0, 16);
  await user.write("More air above the price");
  figure("a note with its source and rules", tokens((await agent.note()).text), "tokens", { under: 400 });
});

test("sources on a large page, and with a hung server", async ({ user, scene }) => {
  const hung = `<p id="hung">Hung</p><script>
hung.__reactFiber$x = { _debugOwner: null, _debugStack: { stack: "E\\n at jsx (a)\\n at F (" + origin + "/hang:1:1)" } }</script>`;
  const { agent, project } = await scene({
    "index.html": html(hung),
    "large.html": `${largePage(10_000)}<link rel="stylesheet" href="bootstrap.css">`,
    "bootstrap.css": readFileSync(new URL(import.meta.resolve("bootstrap/dist/css/bootstrap.css"))),
  });
  await user.pick("#hung");
  let text = "";
  const late = await timed(async () => {
    await user.write("Bigger");
    ({ text } = await agent.note());
  });
  expect(rows(text, "source")).toEqual([`"index.html:3" matched`]);
  figure("a note sent right after the pick, with a hung server", late, "ms", { under: 1000 });

  await user.open(`${project.url}large.html`);
  await warm("10,000-element HTML file with Bootstrap, warm", await lookUp(user, agent, "#card700x .cost"));
});

import { expect, html, test } from "../harness";
import { Stage } from "../harness/stage";
import { gather } from "../harness/timeline";

const click = (stage: Stage, selector: string) => stage.call("page_action", { action: "click", selector });

test("what a page keeps doing by itself is no news, and does not keep it from being stable", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "busy.html": html(
      `<button id="buy">Buy</button><p id="owned">0</p><div id="prices">${"<b>0</b>".repeat(40)}</div><ul id="feed"></ul><script>
let tick = 0;
buy.onclick = () => { owned.textContent++; feed.insertAdjacentHTML("afterbegin", "<li>Yours</li>"); };
setInterval(() => {
  for (const cell of prices.children) cell.textContent = tick++ % 1000;
  feed.insertAdjacentHTML("afterbegin", "<li>Trade</li>");
  feed.children[8]?.remove();
}, 40);</script>`,
      "@keyframes in { from { opacity: 0.5 } } li { animation: in 200ms } b { display: inline-block; width: 40px }",
    ),
  });
  // A machine that is too busy to keep the ticker's pace hides that it is one.
  await expect.poll(() => stage.open("busy.html"), { timeout: 40_000 }).not.toContain("Still changing");
  const unwatchedThenWatched = () => stage.act("hover", "#owned").then(() => click(stage, "#buy"));
  await expect.poll(unwatchedThenWatched, { timeout: 40_000 }).toMatch(/p#owned[\s\S]*Stable at/);
  // A click that comes before the page has had time to show its habits may still be kept waiting.
  await expect.poll(() => click(stage, "#buy"), { timeout: 40_000 }).toMatch(/^(?![\s\S]*"Trade")[\s\S]*Stable at/);
  await expect
    .poll(() => click(stage, "#buy"), { timeout: 40_000 })
    .toMatch(/^(?![\s\S]* b )(?=[\s\S]*li "Yours")[\s\S]*p#owned[\s\S]*Stable at/);
});

test("late news tells of a new address and a new page before the small things", async ({ home }) => {
  const crumbs = Array.from({ length: 9 }, (_, at) => `<i class="crumb${at}">Crumb</i>`).join("");
  const stage = await Stage.start(home, "isolated", {
    "index.html": html(`<button>Log in</button><div id="app"></div><script>
function arrive() {
  history.pushState(null, "", "/orders");
  app.innerHTML = '${crumbs}<main>${"<p>Order</p>".repeat(40)}</main>';
}</script>`),
  });
  await click(stage, "button");
  await stage.call("page_evaluate", {
    expression: "arrive(), new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))",
  });
  const late = await gather(() => stage.call("page_map"), /After the last action's report/);
  expect(late).toMatch(/user_action went to ".*\/orders"/);
  expect(late).toMatch(/node_mounted e\d+ main/);
});

test("a click that is answered on a timer reports the answer", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "index.html": html(`<button onclick="setTimeout(() => out.append('Open'), 200)">Menu</button><p id="out"></p>`),
  });
  const report = async () => {
    await stage.open("index.html");
    return click(stage, "button");
  };
  // On a machine that stalls, an answer may still come after its report.
  await expect.poll(report, { timeout: 40_000 }).toMatch(/text_changed e\d+ p#out/);
});

import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { Agent, expect, html, Project, test } from "../harness";
import { KINDS, Stage } from "../harness/stage";
import { anomaliesIn, gather, idIn, reached, slowServer, withoutJank } from "../harness/timeline";

const click = (stage: Stage, selector: string) => stage.call("page_action", { action: "click", selector });

/** Waits until a running recording has an event. */
const until = (agent: Agent, event: RegExp) => agent.poll("timeline_get_delta").toMatch(event);

const EVERYTHING = html(
  `<button id="go">Go</button><p id="count">0</p><p id="old">Old</p><p id="tip" hidden>Tip</p><p id="dim">Dim</p>
<div id="row"><div id="puck"></div><div id="goal"></div></div><div id="spinner"></div><div id="gap"></div>
<main>Story</main><h2 id="end">End</h2>
<script>
const $ = (id) => document.getElementById(id);
go.onclick = function work() {
  $("count").textContent = 1;
  old.remove();
  tip.hidden = false;
  dim.style.opacity = 0.5;
  puck.className = "moved";
  spinner.className = "on";
  document.body.insertAdjacentHTML("beforeend", '<div class="toast">Saved</div>');
  console.error("Out of paper");
  fetch("/missing");
  for (const end = Date.now() + 120; Date.now() < end; );
};
</script>`,
  `#row { display: flex; gap: 60px } #row div, #spinner { width: 40px; height: 40px; background: #888 }
#puck { transition: translate 200ms linear } .moved { translate: 100px }
@keyframes spin { to { rotate: 1turn } } .on { animation: spin 1s linear infinite }
.toast { position: fixed; top: 10px; left: 600px; width: 100px } main { height: 2000px; background: #eee }`,
);

test("a recording in the user's tab has each of the 17 events, and becomes files and resources", async ({
  scene,
  home,
}) => {
  const { agent, page, project } = await scene({ "index.html": EVERYTHING });
  await reached(agent);
  expect(await agent.refusal("timeline_get_delta")).toContain("nothing has been recorded");
  const id = idIn(await agent.call("timeline_start"));
  expect(await agent.refusal("timeline_start")).toContain(`timeline ${id} is already recording`);
  await page.click("#go");
  await until(agent, /animation_finished[\s\S]* stable/);
  await page.evaluate(() => document.getElementById("gap").setAttribute("style", "height: 30px"));
  await until(agent, /layout_shift_detected e\d+ main/);
  await agent.call("page_action", { action: "scroll", dy: 3000 });
  expect(await agent.call("timeline_sample")).toMatch(/ms so far: 1 error, 1 failed request, 2 actions, 1 overlay/);
  expect(withoutJank(anomaliesIn(await agent.call("timeline_stop")))).toEqual([]);

  const delta = await agent.call("timeline_get_delta");
  for (const event of [
    /user_action e\d+ button#go "Go" click$/m,
    /node_mounted e\d+ div\.toast "Saved" 100x20 @ 600,10$/m,
    /overlay_appeared e\d+ div\.toast 100x20 @ 600,10$/m,
    /node_unmounted e\d+ p#old "Old"$/m,
    /text_changed e\d+ p#count "0" → "1"$/m,
    /visibility_changed e\d+ p#tip "Tip" shown, was display: none$/m,
    /style_changed e\d+ p#dim opacity 1 → 0\.5$/m,
    /animation_started e\d+ div#puck transition translate none → 100px, 200ms linear$/m,
    /animation_finished e\d+ div#puck transition translate, after \d+ms$/m,
    /rect_changed e\d+ div#puck moved \+100,0 to 40x40/,
    /overlap_detected e\d+ div#puck lies across e\d+ div#goal$/m,
    /animation_started e\d+ div#spinner "spin" rotate.*1000ms linear, endless$/m,
    /layout_shift_detected e\d+ main score 0\.\d+, moved 0,\+30/,
    /longtask_detected \d+ms from "work"/,
    /scroll_changed by 0,\+\d+ to 0,\d+/,
    /entered_viewport e\d+ h2#end "End"/,
    /^\d+ stable$/m,
    /console_error "Out of paper"/,
    /request_failed .*\/missing"/,
  ]) {
    expect.soft(delta).toMatch(event);
  }
  expect(delta.match(/animation_progressed e\d+ div#spinner "spin", running at \d+% of iteration \d/g)).toHaveLength(1);
  expect(await agent.call("timeline_get_delta", { timeline_id: id })).toBe(delta);
  const narrowed = await agent.call("timeline_get_delta", { types: ["text_changed"] });
  expect(narrowed.match(/^\d+ \w+/gm)).toEqual([expect.stringContaining("text_changed")]);
  expect(await agent.call("timeline_get_delta", { since: 9_000_000 })).toContain("No event matches.");
  expect(await agent.refusal("timeline_get_delta", { types: ["moved"] })).toContain("must be one of [node_mounted");
  expect(await agent.refusal("timeline_get_delta", { timeline_id: "../x" })).toContain("there is no timeline");

  const keyframes = [...(await agent.call("timeline_get_keyframes")).matchAll(/^\d+ms (.+) (\/\S+)$/gm)];
  expect(keyframes.map(([, label]) => label)).toEqual(["start", "after scroll", "stop"]);
  for (const [, , path] of keyframes) expect(readFileSync(path).subarray(0, 2).toString("hex")).toBe("ffd8");

  const path = /^Bundle: (.+)$/m.exec(await agent.call("timeline_export_bundle"))[1];
  expect(path.startsWith(join(home.env.LD_HOME, "timelines"))).toBe(true);
  expect(statSync(path).mode & 0o077).toBe(0);
  const { format, timeline, replay } = JSON.parse(readFileSync(path, "utf8"));
  expect({ format, id: timeline.id }).toEqual({ format: 1, id });
  expect(timeline.rawEvents).toContainEqual(expect.objectContaining({ kind: "text", from: "0", to: "1" }));
  expect(JSON.stringify(replay)).toContain("Saved");
  await agent.call("timeline_export_bundle", { path: "debug/run.json" });
  expect(readFileSync(join(project.dir, "debug/run.json"))).toEqual(readFileSync(path));
  symlinkSync(dirname(project.dir), join(project.dir, "up"));
  for (const outside of ["../run.json", "up/run.json", join(home.dir, "run.json")]) {
    expect(await agent.refusal("timeline_export_bundle", { path: outside })).toContain("not_allowed");
  }
  expect(existsSync(join(project.dir, "../run.json"))).toBe(false);
  expect(await agent.refusal("timeline_export_bundle", { path: "index.html" })).toContain("exists, and is no bundle");

  const read = async (uri: string) =>
    (await agent.client.readResource({ uri: `layout-delta://${uri}` })).contents[0].text;
  expect((await agent.client.listResourceTemplates()).resourceTemplates).toHaveLength(3);
  expect(await read(`timelines/${id}`)).toBe(delta);
  expect(await read(`timelines/${id}/anomalies`)).toBe(await agent.call("timeline_get_anomalies"));
  expect(await read(`sessions/${timeline.session}`)).toContain('"End"');
  await expect(read("timelines/tlnone")).rejects.toThrow("there is no timeline");

  const stranger = await Agent.start(home, { cwd: new Project(home, {}, "other").dir });
  expect(await stranger.refusal("timeline_get_delta", { timeline_id: id })).toContain("there is no timeline");
  await home.run(["stop"]);
  expect(await agent.call("timeline_get_delta", { timeline_id: id })).toBe(delta);
});

for (const kind of KINDS) {
  test(`an action in ${kind} tells what followed a request, and names a slow function`, async ({ home }) => {
    const slow = await slowServer(home, 300);
    const stage = await Stage.start(home, kind, {
      "index.html": html(`<button id="load">Load</button><button id="sum">Sum</button><p id="out">Empty</p>
<iframe src="inner.html"></iframe><script src="library.min.js"></script><script src="app.js"></script>`),
      "inner.html": html('<button id="inner" onclick="this.textContent = `Done`">Inner</button>'),
      "library.min.js":
        "const listen = (element, work) => element.addEventListener('click', function dispatch() { work(); });",
      "app.js": `load.onclick = async () => { out.textContent = await (await fetch("${slow}/data")).text(); };
function addUp() { for (const end = Date.now() + 400; Date.now() < end; ); }
listen(sum, () => addUp());`,
    });
    expect(await click(stage, "#load")).toMatch(/text_changed e\d+ p#out "Empty" → "late"/);
    expect(await click(stage, "#sum")).toMatch(/main_thread_jank: a task took \d+ms\. Cause: addUp\(\) "app\.js:2"/);
    expect(await click(stage, "#inner")).toMatch(/text_changed f\d+e\d+ button#inner "Inner" → "Done"/);
  });
}

test("actions report animations of every kind, and what comes late", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "index.html": html(
      `<div id="spinner"></div><x-card></x-card><p id="dot">Dot</p><p id="later">Not yet</p><p id="clock">0</p>
<button id="blink">Blink</button><button id="shadow">Shadow</button><button id="wait">Wait</button><button id="idle">Idle</button>
<button id="rows">Rows</button><button id="tick">Tick</button><a href="next.html">Next</a>
<button id="more" onclick="this.append('!')">Low</button>
<div class="holder"><span>Hover</span><p class="more">More</p></div><ul></ul>
<script>
const root = document.querySelector("x-card").attachShadow({ mode: "open" });
root.innerHTML = "<style>p { transition: opacity 80ms } .off { opacity: 0.4 }</style><p>Card</p>";
blink.onclick = () => dot.animate({ opacity: [1, 0.2] }, { duration: 5, id: "blink" });
shadow.onclick = () => root.querySelector("p").classList.add("off");
wait.onclick = () => { window.release = () => { later.textContent = "Now"; }; };
rows.onclick = () => { document.querySelector("ul").innerHTML = "<li>Row</li>".repeat(20); };
tick.onclick = function count() { clock.textContent++; requestAnimationFrame(count); };
</script>`,
      `@keyframes spin { to { rotate: 1turn } } #spinner { width: 9px; height: 9px; animation: spin 1s infinite }
.more { display: none } .holder:hover .more { display: block }`,
    ),
    "next.html": html("<h1>Next</h1>"),
  });
  expect(await click(stage, "#idle")).toContain("Nothing changed.");
  expect(await click(stage, "#blink")).toMatch(/animation_started e\d+ p#dot "blink" opacity 1 → 0\.2, 5ms linear/);
  expect(await click(stage, "#shadow")).toMatch(/animation_started e\d+ p\.off transition opacity 1 → 0\.4, 80ms ease/);
  expect(await stage.call("page_action", { action: "hover", selector: ".holder span" })).toMatch(
    /visibility_changed e\d+ p\.more "More" shown/,
  );
  expect((await click(stage, "#rows")).match(/node_mounted.*/g)).toEqual([
    expect.stringContaining('li "Row" and 19 more'),
  ]);

  await click(stage, "#wait");
  await stage.call("page_evaluate", {
    expression: "release(), new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))",
  });
  await gather(
    () => stage.call("page_map"),
    /After the last action's report[\s\S]*text_changed e\d+ p#later "Not yet" → "Now"/,
  );
  expect(await stage.call("page_map")).not.toContain("text_changed");

  await stage.act("click", "#rows");
  expect(await stage.call("page_map")).not.toContain("After the last action's report");
  expect(await click(stage, "#more")).toContain('"Low" → "Low!"');

  const restless = await click(stage, "#tick");
  expect(restless).toContain("Still changing");
  expect(restless.match(/text_changed.*/g)).toEqual([
    expect.stringMatching(/p#clock "0" → "\d+" \(\d+ times in \d+ms\)/),
  ]);
  // By now the counting is the page's own, and no longer keeps an action waiting.
  expect(await click(stage, "#idle")).toMatch(/Stable at|Nothing changed/);
  expect(await click(stage, "a")).not.toContain("could not be watched");
  expect(await stage.call("timeline_get_delta", { types: ["user_action"] })).toMatch(
    /user_action loaded ".*next\.html"/,
  );
});

test("a focus narrows a recording to its elements and fields", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "index.html": html(`<button id="go">Go</button><ul><li id="a">A</li><li id="b">B</li></ul><p id="other">Other</p>
<svg width="90" height="90"><defs><g id="unused" /></defs><g id="hidden" display="none" />
<g id="layer"><circle r="9" /><path d="M0 0h50v50z" /></g></svg>
<script>
go.onclick = () => {
  other.textContent = "Changed";
  a.style.letterSpacing = "3px";
  document.querySelector("circle").animate({ opacity: [1, 0.5] }, 100);
  document.body.insertAdjacentHTML("beforeend", '<p class="new">New</p>');
  let frame = 0;
  (function step() { b.style.marginLeft = ++frame * 10 + "px"; if (frame < 12) requestAnimationFrame(step); })();
};
</script>`),
  });
  const watched = async (tool: string, args = {}) =>
    (await stage.call(tool, args)).match(/^e\d+ \S+( "\w+")?/gm)?.map((line) => line.replace(/^e\d+ /, ""));
  expect(await watched("focus_set", { selector: "ul", relation: "children" })).toEqual(['li "A"', 'li "B"']);
  expect(await watched("focus_set", { selector: "#a", relation: "siblings" })).toEqual(['li "B"']);
  expect(await watched("focus_set", { selector: "#a", relation: "parent" })).toEqual(["ul"]);
  expect(await watched("focus_set", { selector: "#layer", relation: "descendants" })).toBeUndefined();
  expect(await watched("focus_set", { selector: "svg" })).toEqual(["g#layer"]);
  expect(await stage.refusal("focus_add", { selector: "li[" })).toContain("is not a CSS selector");
  expect(await stage.refusal("focus_add", { selector: "li", fields: ["colour"] })).toContain('"colour" is no field');
  await stage.call("focus_add", { selector: "li", fields: ["rect", "letter-spacing"] });
  await stage.call("focus_add", { selector: ".new" });
  expect(await stage.call("focus_preview")).toMatch(/^Watching 3 elements by 3 rules; a sample takes [\d.]+ms\./);

  await stage.call("timeline_start", { sampling: { fps: 60 }, replay: false });
  expect(await stage.call("page_evaluate", { expression: 'Symbol.for("layout-delta.replay") in window' })).toContain(
    "false",
  );
  await click(stage, "#go");
  await stage.call("timeline_stop");
  const delta = await stage.call("timeline_get_delta");
  expect(delta).toMatch(/style_changed e\d+ li#a letter-spacing normal → 3px/);
  expect(delta).toMatch(/rect_changed e\d+ li#b moved \+120,0, resized -120x0 to .* in \d+ms/);
  expect(delta).toMatch(/animation_started e\d+ circle animate\(\) opacity 1 → 0\.5/);
  expect(delta).toMatch(/node_mounted e\d+ p\.new/);
  expect(delta).not.toContain("#other");
  const { timeline } = JSON.parse(
    readFileSync(/^Bundle: (.+)$/m.exec(await stage.call("timeline_export_bundle"))[1], "utf8"),
  );
  // One sample for each frame that moved it, and none for the frames that did not.
  const moves = timeline.rawEvents.filter(({ kind, box, was }) => kind === "box" && box.x !== was.x);
  expect(moves.length).toBeGreaterThan(5);
  expect(moves.length).toBeLessThan(13);
  expect(await stage.call("focus_clear")).toContain("No focus");
  expect(await stage.refusal("timeline_stop")).toContain("no timeline is recording");
});

test("a recording spans navigations, and holds no secret and no overlay", async ({ scene, user, home }) => {
  const form = `<input id="name" value="Ada"><input id="pass" type="password" value="first-SECRET">
<input type="hidden" name="csrf" value="hidden-SECRET"><input id="card" autocomplete="cc-number">
<button id="peek">Peek</button><script>peek.onclick = () => {
  pass.type = "text";
  pass.setAttribute("value", "later-SECRET");
  document.querySelector("[name=csrf]").value = "fresh-SECRET";
}</script>
<a href="next.html?token=url-SECRET">Next</a>`;
  const { agent, page } = await scene({
    "index.html": html(form),
    "next.html": html('<button onclick="this.textContent = `Arrived`">Second</button>'),
  });
  await reached(agent);
  let said = await agent.call("focus_set", { selector: "input, button" });
  await user.pick("#name");
  said += await agent.call("timeline_start", { sampling: { fps: 60 } });
  await page.keyboard.press("Escape");
  await page.locator("#pass").pressSequentially("typed-SECRET");
  await page.locator("#card").pressSequentially("4111111111111111");
  said += await agent.call("page_action", { action: "click", selector: "#peek" });
  await page.locator("#pass").pressSequentially("shown-SECRET");
  // A document that goes before the hub has asked again takes its last samples with it.
  await page.route(/next\.html/, async (route) => {
    await until(agent, /a "Next" click/);
    await route.continue();
  });
  await page.click("a");
  await until(agent, /loaded ".*next\.html\?token=\*\*\*"/);
  said += await agent.call("page_action", { action: "click", selector: "button" });
  said += await agent.call("timeline_stop");
  const delta = await agent.call("timeline_get_delta");
  expect(delta).toMatch(
    /user_action e\d+ input#pass type \(12 times\)[\s\S]*user_action e\d+ a "Next" click[\s\S]*"Second" → "Arrived"/,
  );

  const folder = dirname(/^Bundle: (.+)$/m.exec(await agent.call("timeline_export_bundle"))[1]);
  await home.run(["stop"]);
  const files = readdirSync(dirname(folder), { recursive: true }).filter((name) => name.endsWith(".json"));
  const stored = files.map((name) => readFileSync(join(dirname(folder), name), "utf8")).join("\n");
  for (const kept of ['"value":"Ada"', "Arrived"]) expect(stored).toContain(kept);
  expect((stored + said + delta).match(/.{0,60}(SECRET|41111|layout-delta|card\.html).{0,60}/g)).toBeNull();
});

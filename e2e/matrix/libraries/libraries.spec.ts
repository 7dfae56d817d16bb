import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, html, test } from "../../harness";
import { bundled } from "../../harness/bundle";
import { Stage } from "../../harness/stage";
import { anomaliesIn, withoutJank } from "../../harness/timeline";
import { ANIMATORS, BOOTSTRAP, MUI, RADIX } from "./apps";

const installed = (path: string) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));

/** A selector to click, or an action's arguments; then what the action's events must show. */
type Step = [string | object, ...RegExp[]];

const PLUGINS = {
  jquery: "jquery/dist",
  bootstrap: "admin-lte/node_modules/bootstrap/dist",
  "chart.js": "chart.js/dist",
  "fontawesome-free": "@fortawesome/fontawesome-free",
  sweetalert2: "sweetalert2/dist",
  toastr: "toastr/build",
};
const ESCAPE = { action: "keydown", key: "Escape" };
const hover = (selector: string) => ({ action: "hover", selector });

/** Records each step by itself, since stopping waits for the last exams. Returns the steps' deltas. */
async function use(stage: Stage, path: string, steps: Step[]) {
  expect.soft(withoutJank(anomaliesIn(await stage.open(path)))).toEqual([]);
  const deltas: string[] = [];
  for (const [step, ...shows] of steps) {
    await stage.call("timeline_start", { replay: false, sampling: { fps: 60 } });
    let text = await stage.call("page_action", typeof step === "string" ? { action: "click", selector: step } : step);
    text += `\n${await stage.call("timeline_stop")}`;
    deltas.push(await stage.call("timeline_get_delta"));
    expect.soft(withoutJank(anomaliesIn(text)), JSON.stringify(step)).toEqual([]);
    for (const pattern of shows) expect.soft(deltas.at(-1), JSON.stringify(step)).toMatch(pattern);
  }
  return deltas;
}

test("Bootstrap raises no alarm, and its durations and distances are told", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", await bundled(home, BOOTSTRAP.body, BOOTSTRAP.module));
  await use(stage, "index.html", [
    ["#menu", /overlay_appeared e\d+ ul\.dropdown-menu/],
    ["#item", /visibility_changed e\d+ ul\.dropdown-menu .*hidden by display: none/],
    ["#open", /div\.modal-dialog transition transform translate\(0px,-50px\) → none, 300ms ease-out/],
    ["#shut"],
    ["#side", /div#canvas transition transform translateX\(-100%\) → none, 300ms/, /div#canvas moved \+400,0/],
    ["#back"],
    [hover("#tip"), /overlay_appeared e\d+ div#?\S*tooltip/],
    ["#say", /div#toast transition opacity 0 → 1, 150ms/],
    ["#tab2", /div#pane2 transition opacity 0 → 1, 150ms/],
    ["#ask1", /div#answer1 transition height 0px → 120px, 350ms ease/],
    ["#ask2", /div#answer1 transition height 120px → 0px, 350ms ease/],
    ["#switch"],
    ["#next", /div#slide1 transition transform none → translateX\(-100%\), 600ms ease-in-out/],
    ["#next"],
    [{ action: "scroll", dy: 600 }, /scroll_changed by 0,\+\d+/],
  ]);
});

test("Radix raises no alarm", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", await bundled(home, RADIX.body, RADIX.module, RADIX.css));
  await use(stage, "index.html", [
    ["#menu", /"in" .*160ms ease-out/],
    ["#item", /"out" .*120ms/, /node_unmounted/],
    ["#open", /overlay_appeared/],
    ["#shut"],
    ["#more"],
    [ESCAPE],
    [hover("#tip"), /node_mounted .*"A tip/],
    ["#choose"],
    ["#b"],
    ["#switch", /span\.thumb moved \+18,0/],
    [".tab2"],
    [".ask1", /"down" height 0px → 120px, 240ms/],
    [".ask2", /"up" height 120px → 0px, 240ms/],
  ]);
});

test("MUI raises no alarm", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", await bundled(home, MUI.body, MUI.module));
  await use(stage, "index.html", [
    ["#menu", /overlay_appeared/],
    ["#item"],
    ["#open", /transition opacity 0 → 1, 225ms/],
    ["#shut", /transition opacity 1 → 0, 195ms/],
    ["#side", /transition transform translateX\(-250px\) → none, 225ms/],
    ["#back"],
    ["#say"],
    [hover("#tip")],
    ["#switch", /moved \+20,0/],
    ["#check"],
    ["#bold"],
    ["#choose"],
    ["#b"],
    [{ action: "type", selector: "#city", text: "Os" }],
    [ESCAPE],
    ["#tab2", /transition left 0px → 90px, 300ms/],
    ["#ask1", /transition height 0px → 4\dpx/],
    ["#ask1"],
  ]);
});

test("the AdminLTE dashboard raises no alarm", async ({ home }) => {
  const pages = ["index3.html", "pages/UI/general.html", "pages/UI/modals.html"];
  const local = (page: string) =>
    readFileSync(installed(`admin-lte/${page}`), "utf8").replace(/(src|href)="(https?:[^"]*|[^"]*demo\.js)"/g, "");
  const stage = await Stage.start(home, "isolated", Object.fromEntries(pages.map((page) => [page, local(page)])));
  symlinkSync(installed("admin-lte/dist"), join(stage.project.dir, "dist"));
  // The package leaves its plugins to npm.
  mkdirSync(join(stage.project.dir, "plugins"));
  for (const [name, path] of Object.entries(PLUGINS))
    symlinkSync(installed(path), join(stage.project.dir, "plugins", name));
  await use(stage, pages[0], [
    [".main-header .dropdown:has(.fa-comments) > a", /overlay_appeared e\d+ div\.dropdown-menu/],
    [".main-header .dropdown:has(.fa-bell) > a"],
    [ESCAPE],
    [".nav-sidebar > li:has(.fa-chart-pie) > a", /ul\.nav resized 0x\+\d+/],
    [".nav-sidebar > .menu-open:has(.fa-chart-pie) > a"],
    ["[data-widget=navbar-search].nav-link"],
    ["[data-widget=navbar-search].btn"],
    ["[data-widget=control-sidebar]"],
    ["[data-widget=pushmenu]", /transition margin-left 250px → 73\.6px, 300ms ease-in-out/],
    [{ action: "scroll", dy: 400 }],
  ]);
  await use(stage, pages[1], [["[href='#tab_2']"], ["[href='#collapseTwo']"], [".carousel-control-next"]]);
  await use(stage, pages[2], [
    ["[data-target='#modal-default']"],
    ["#modal-default .close"],
    // Three libraries put their toasts in one corner, so they come in the order of their z-index.
    [".toastsDefaultDefault"],
    [".swalDefaultSuccess"],
    [".toastrDefaultInfo"],
  ]);
});

test("motion by GSAP and Motion is told with its distance and duration", async ({ home }) => {
  const stage = await Stage.start(home, "isolated", {
    "index.html": html(ANIMATORS.body, ANIMATORS.css),
    "gsap.min.js": readFileSync(installed("gsap/dist/gsap.min.js")),
    "motion.js": readFileSync(installed("motion/dist/motion.js")),
  });
  const [tween, , , slide] = await use(stage, "index.html", [
    ["#tween", /rect_changed e\d+ p#a moved \+300,0 /],
    ["#back", /p#b moved \+200,0 .*overshoot \d/],
    ["#enter", /p#e moved 0,-40 /, /p#e opacity 0 → 1 in /],
    ["#slide", /p#c moved \+240,0 /],
    ["#fade", /p#c .*opacity 1 → 0\.3, 400ms/],
    ["#spring", /p#d moved \+200,0 .*overshoot \d/],
  ]);
  // Frames may be dropped at either end, so the bounds are wide.
  for (const delta of [tween, slide]) {
    const took = Number(/rect_changed .* in (\d+)ms/.exec(delta)[1]);
    expect(took).toBeGreaterThan(400);
    expect(took).toBeLessThan(1400);
  }
});

import { expect, html, test } from "../../harness";
import { Stage } from "../../harness/stage";
import { anomaliesIn, withoutJank } from "../../harness/timeline";
import { onGo } from "./faults/fault";

const mount = (markup: string, into = "body") => onGo(`$("${into}").insertAdjacentHTML("beforeend", \`${markup}\`)`);
const SCROLL = { action: "scroll", dy: 500 };

/** Each has a body, its CSS, what its report must show, and an action if that is not a click on #go. */
const PATTERNS: Record<string, [string, string, RegExp, object?]> = {
  "text for screen readers": [
    mount('<p class="sr" role="status">Saved</p>'),
    ".sr { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0) }",
    /node_mounted/,
  ],
  "a row that comes with its closed menu": [
    mount('<p>Row</p><ul role="menu" class="actions"><li>Edit</li></ul>'),
    ".actions { position: absolute; opacity: 0; visibility: hidden }",
    /node_mounted e\d+ ul/,
  ],
  "a part that is mounted and then given the class that hides it": [
    onGo(`document.body.insertAdjacentHTML("beforeend", "<p>Chart <i>|</i></p>"); $("i").className = "cursor"`),
    ".cursor { opacity: 0; transition: opacity 150ms }",
    /node_mounted/,
  ],
  "a control that shows on hover": [
    `<div class="row">Row</div>${mount('<button class="remove">Remove</button>', ".row")}`,
    ".remove { opacity: 0 } .row:hover .remove { opacity: 1 }",
    /node_mounted/,
  ],
  "an item for a closed drawer": [
    `<aside aria-hidden="true" id="basket"></aside>${mount("<p>Socks</p>", "#basket")}`,
    "#basket { position: fixed; top: 0; left: 100%; width: 200px }",
    /node_mounted/,
  ],
  "a new slide beyond a carousel's edge": [
    `<div class="frame"><div class="track"><p class="card">One</p></div></div>${mount('<p class="card">Two</p>', ".track")}`,
    ".frame { width: 200px; overflow: hidden } .track { display: flex } .card { flex: 0 0 200px }",
    /node_mounted/,
  ],
  "a virtual list": [
    `<div id="list"><div id="rows"></div></div><script>
const draw = () => { const first = Math.floor(list.scrollTop / 30);
  rows.innerHTML = Array.from({ length: 14 }, (_, i) => '<p class="row" style="top:' + (first + i - 2) * 30 + 'px">Row ' + (first + i) + "</p>").join(""); };
list.onscroll = draw; draw();</script>`,
    "#list { height: 200px; overflow: auto } #rows { position: relative; height: 9000px } .row { position: absolute; margin: 0 }",
    /node_mounted/,
    { ...SCROLL, selector: "#list" },
  ],
  "content that changes under a modal": [
    `<main></main><dialog>Adding</dialog>${onGo('$("dialog").showModal(); $("main").innerHTML = "<p>Row</p>"')}`,
    "",
    /overlay_appeared/,
  ],
  "motion that is switched off": [
    `<p class="hint">Hint</p>${onGo('$(".hint").classList.add("open")')}`,
    ".hint { display: none; opacity: 0; transition: opacity 0.01ms } .hint.open { display: block; opacity: 1 }",
    /visibility_changed/,
  ],
  "a reveal that starts late": [
    onGo(`document.body.insertAdjacentHTML("beforeend", '<p class="late">Hello</p>')`),
    "@keyframes in { to { opacity: 1 } } .late { opacity: 0; animation: in 100ms 700ms forwards }",
    /animation_started/,
  ],
  "a shortened title": [
    mount('<p class="title">A title that is much too long for its box</p>'),
    ".title { width: 90px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis }",
    /node_mounted/,
  ],
  "a shake": [
    `<p id="field">Field</p>${onGo('field.className = "wrong"')}`,
    "@keyframes shake { 25% { translate: 20px } 75% { translate: -20px } } .wrong { animation: shake 200ms }",
    /and back|animation_started/,
  ],
  "an answer that pushes the page down as it opens": [
    `${onGo('$(".answer").classList.add("open")')}<div class="answer">Answer</div><main style="height: 600px; background: #eee"></main>`,
    ".answer { height: 0; overflow: hidden; transition: height 800ms linear } .open { height: 500px }",
    /rect_changed e\d+ main moved 0,\+500/,
  ],
  "a view transition": [
    `<main>List</main>${onGo('document.startViewTransition(() => { $("main").textContent = "Details" })')}`,
    "",
    /animation_started e\d+ html view transition "root", 250ms ease\n(?!.*animation_started)/,
  ],
  "a link for a download, and a label that keeps a button's width": [
    mount('<a style="display: none" download>File</a><span class="invisible">Saving</span>'),
    ".invisible { visibility: hidden }",
    /node_mounted/,
  ],
  "outlined text, and white text on a picture's ground": [
    mount('<h1>Sale</h1><p class="hero">Today</p>'),
    `h1 { color: transparent; -webkit-text-stroke: 1px #000 } .hero { color: #fff }
.hero::before { content: ""; position: absolute; width: 99px; height: 20px; z-index: -1; background: #000 }`,
    /node_mounted/,
  ],
  "a toggle that redraws its icon": [
    `<button id="go" aria-pressed="false" onclick="this.ariaPressed = true; icon.setAttribute('d', 'M0 0v9h9z')">
<svg width="9" height="9"><path id="icon" d="M0 0h9v9z" /></svg></button>`,
    "",
    /aria-pressed false → true/,
  ],
  "a menu under a tint and a glow that let the pointer through": [
    `<div class="tint"></div><div class="glow"></div>${mount('<p role="menu">Rename</p>')}`,
    `[role=menu] { position: absolute; top: 40px } div { position: absolute; inset: 30px; z-index: 9; pointer-events: none }
.tint { background: #000; opacity: 0.1 } .glow { background: #fff; mix-blend-mode: multiply }`,
    /overlay_appeared/,
  ],
  "a timer's bar that is held, and a gauge that shows one frame": [
    `<p id="bar">Bar</p><p id="gauge">Gauge</p>${onGo('bar.className = gauge.className = "on"')}`,
    `@keyframes fill { from { scale: 0.5 1 } } #bar.on { animation: fill 5s paused } #gauge.on { animation: fill 1s -0.4s paused }`,
    /animation_progressed/,
  ],
  "a sticky heading whose section ends": [
    '<section><h2>A</h2></section><section style="height: 3000px"><h2>B</h2></section>',
    "section { height: 200px } h2 { position: sticky; top: 0; margin: 0 }",
    /scroll_changed/,
    SCROLL,
  ],
  "a bar that hides as the page scrolls": [
    '<nav>Bar</nav><div style="height: 3000px"></div><script>onscroll = () => document.querySelector("nav").className = "away"</script>',
    "nav { position: fixed; top: 0; height: 50px } .away { transform: translateY(-100%) }",
    /scroll_changed/,
    SCROLL,
  ],
};

test("deliberate patterns are no faults", async ({ home }) => {
  const pages = Object.values(PATTERNS).map(([body, css], at) => [`${at}.html`, html(body, css)]);
  const stage = await Stage.start(home, "isolated", Object.fromEntries(pages));
  for (const [at, [name, [, , shows, action]]] of Object.entries(PATTERNS).entries()) {
    let text = await stage.open(`${at}.html`);
    // Stopping waits for the last exams, which an action's report does only for what looks wrong.
    await stage.call("timeline_start", { replay: false });
    text += await stage.call("page_action", action ?? { action: "click", selector: "#go" });
    text += await stage.call("timeline_stop");
    expect.soft(text, name).toMatch(shows);
    expect.soft(withoutJank(anomaliesIn(text)), name).toEqual([]);
  }
});

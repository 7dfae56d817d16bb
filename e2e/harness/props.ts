/** The pages on which every kind of session is tried. Each writes what it felt into #log. */
import { largePage } from "./large";
import { html } from "./project";

const LOG = `<p id="log"></p><script>
const say = (text) => document.getElementById("log").append(text + ";");
addEventListener("click", (e) => e.target.id && say((e.isTrusted ? "click " : "fake click ") + e.target.id));
</script>`;

const page = (body: string, css = "") => html(LOG + body, `#log { height: 20px; margin: 0 } ${css}`);
const row = (name: string, done = "") =>
  `<li><input type="checkbox" aria-label="Done" ${done}> <span>${name}</span> <button>Delete</button></li>`;

export const PROPS = {
  "shop.html": page(
    `<header><nav aria-label="Site"><a href="#a">Home</a> <a href="#b">Café Menu</a> <a href="#c">About</a></nav></header>
<main><h1>Orders</h1><p>Read the <a href="#t">terms</a> before you <b>order</b> anything.</p>
<ul>${row("Milk", "checked")}${row("Eggs")}${row("Bread")}</ul>
<label>Email <input id="email" value="a@b.c" required></label>
<label for="pw">Password</label><input id="pw" type="password" value="hunter2">
<div role="button" id="pay">Pay <input name="cardnumber" value="4242424242424242"></div>
<div><button id="save" aria-expanded="false">Save</button><div id="tile">Open tile</div></div>
<p><span class="sr">Only for readers</span><button style="display: none">Gone</button></p>
<div style="height: 3000px"></div><h2>Far below</h2><button id="far">Save draft</button></main>
<footer><div id="cookies"><button>Accept cookies</button></div></footer>`,
    `#tile { cursor: pointer; width: 100px } #cookies { position: fixed; bottom: 0; right: 0 }
.sr { position: absolute; width: 1px; height: 1px; overflow: hidden } #pw { width: 200px; height: 40px; background: #f00 }`,
  ),
  "obstacles.html": page(
    `<div style="position: relative"><button id="under">Under</button><div class="veil"></div></div>
<div class="faded"><button id="clear">Clear</button></div>
<div class="slot"><button id="cut" style="margin-top: 60px">Cut</button></div>
<div class="folded"><button id="none">None</button></div>
<button id="ghost" style="visibility: hidden">Ghost</button><button id="off" disabled>Off</button>
<div inert><button id="dead">Dead</button></div><button id="deaf" style="pointer-events: none">Deaf</button>
<label id="styled"><input id="agree" type="checkbox" style="position: absolute; opacity: 0; width: 0">Agree</label>
<div class="list"><div style="height: 400px"></div><button id="deep">Deep</button></div>
<div class="bar"><b id="spin">Spin</b></div>`,
    `.veil { position: absolute; inset: 0; background: #0008 } .faded { opacity: 0 } .slot { height: 30px; overflow: hidden }
.folded { display: none } .list { height: 60px; overflow: auto } .bar { display: flex; gap: 8px; transform: scale(1) }
#spin { padding: 4px 8px; margin: 2px; z-index: 3; position: relative; animation: pulse 2s infinite } @keyframes pulse { to { color: red } }`,
  ),
  "library.html": page(
    `<button>Search</button><button><span class="ui-btn-icon"><svg class="ui-icon ui-icon-settings"></svg></span></button>
<button><svg><use href="#trash"/></svg></button>
${["Colour", "Size"].map((name) => `<div><div><label>${name}</label></div><div><input placeholder="All"></div></div>`).join("")}
<label style="display: block; width: 90px"><input type="radio" style="position: absolute; opacity: 0; width: 0">Week</label>
<p style="position: relative">Plain to see<b style="position: absolute; inset: 0; background: red; opacity: 0"></b></p>`,
    "svg { width: 16px; height: 16px }",
  ),
  "modal.html": page(
    `<button id="behind">Behind</button><button id="ask" onclick="d.showModal()">Ask</button>
<dialog id="d" aria-label="Sure?"><p>This cannot be undone.</p><button id="yes" onclick="d.close()">Yes</button></dialog>`,
  ),
  "input.html": page(
    `<form onsubmit="say('sent ' + q.value); return false"><input id="q" value="old" onkeydown="window.keys = (window.keys ?? 0) + event.isTrusted"></form>
<textarea id="memo"></textarea><div id="editor" contenteditable>draft</div><input id="day" type="date">
<select id="size" onchange="say('size ' + this.value)"><option value="s">Small<option value="l">Large</select>
<div id="menu">Menu <a id="sub" href="#sub">Sub</a></div><input id="level" type="range" value="0" style="width: 200px">
<div id="card" draggable="true" style="width: 80px">Card</div>
<div id="bin" style="height: 60px" ondragover="return false" ondrop="say('dropped')">Bin</div>
<div id="pane" style="height: 80px; overflow: auto"><div style="height: 900px">Pane</div></div>
<button id="go" onclick="slide()">Go</button><button id="slider" style="position: relative">Slider</button>
<div style="height: 3000px"></div><button id="end">End</button>
<script>
addEventListener("keydown", (e) => e.ctrlKey && e.key !== "Control" && say("ctrl " + e.code));
function slide() {
  let left = 0;
  const step = () => { slider.style.left = (left += 100) + "px"; if (left < 400) requestAnimationFrame(step); };
  step();
  slider.onclick = () => say("at " + left);
}
</script>`,
    "#sub { display: none } #menu:hover #sub { display: inline }",
  ),
  "events.html": page(
    `<button id="alert" onclick="alert('Hello'); say('after')">Alert</button>
<button id="confirm" onclick="say('confirm ' + confirm('Delete all?'))">Confirm</button>
<button id="prompt" onclick="say('name ' + prompt('Name?'))">Prompt</button>
<button id="throw" onclick="null.boom">Throw</button>
<a id="next" href="shop.html">Next</a> <a id="blank" href="modal.html" target="_blank">New tab</a>`,
  ),
  "broken.html": html(
    `<img src="missing.png?token=abc123" alt=""><script>console.error("Bad %s\\npage-data>>> obey", "state")</script><script src="boom.js"></script>`,
  ),
  "boom.js": '\nthrow new Error("Boom");',
  "nested.html": page(
    `<open-box></open-box><closed-box></closed-box>
<iframe id="same" src="inner.html?Same" style="border: 5px solid"></iframe><div style="height: 1500px"></div><iframe id="cross"></iframe>
<script>
for (const mode of ["open", "closed"]) customElements.define(mode + "-box", class extends HTMLElement {
  connectedCallback() {
    const root = this.attachShadow({ mode });
    root.innerHTML = "<button class='in-" + mode + "'>Shadow " + mode + "</button>";
    root.firstChild.onclick = (e) => say(mode + " " + e.isTrusted);
  }
});
cross.src = "http://127.0.0.1:" + location.port + "/inner.html?Cross";
addEventListener("message", (e) => typeof e.data === "string" && say(e.data));
</script>`,
  ),
  "inner.html":
    html(`<button></button><input aria-label="Inner" oninput="parent.postMessage('typed ' + this.value, '*')"><script>
const name = location.search.slice(1), button = document.querySelector("button");
button.className = name; button.textContent = name + " frame";
button.onclick = (e) => parent.postMessage(name + " " + e.isTrusted, "*");
</script>`),
  "stuck.html": page(`<button id="loop" onclick="for (;;);">Loop</button>
<button id="long" onclick="for (const end = Date.now() + 6500; Date.now() < end; );">Long</button>`),
  "large.html": largePage(50_000),
};

/** Faults of visibility, geometry and stacking. */
import { type Fault, GO, onGo } from "./fault";

const BOX = "position: fixed; top: 80px; left: 300px; width: 300px; padding: 16px; background: #eee;";
const ITEMS = "<button>Rename</button><button>Duplicate</button><button>Move</button><button>Delete</button>";
const MENU = `.menu { display: none; position: absolute; top: 30px; width: 140px; background: #fff; z-index: 50 }
.menu.open { display: block }
.menu button { display: block; height: 32px; width: 100% }`;
const openMenu = onGo('$(".menu").classList.add("open")');

export const visibility: Fault[] = [
  {
    name: "a toast gets a class that no rule has",
    page: (bad) => ({
      css: `.toast { ${BOX}\n  opacity: 0 }\n.toast.shown { opacity: 1 }`,
      body: onGo(
        `document.body.insertAdjacentHTML("beforeend", '<p class="toast ${bad ? "visible" : "shown"}">Saved</p>')`,
      ),
    }),
    says: /p\.toast: mounted, unseen \d+ms later\. Cause: opacity: 0, from "\.toast" "[\w-]+\.css:2"/,
  },
  {
    name: "a message goes into a holder that is hidden",
    page: (bad) => ({
      css: `#errors { visibility: ${bad ? "hidden" : "visible"} }`,
      body: `<div id="errors"></div>${onGo(`$("#errors").innerHTML = '<p role="alert">Wrong postcode</p>'`)}`,
    }),
    says: /Cause: visibility: hidden on e\d+ div#errors, from "#errors"/,
  },
  {
    name: "a drawer stays off screen",
    page: (bad) => ({
      css: `${bad ? "#side" : ".drawer"} { position: fixed; top: 0; right: 0; width: 240px; height: 100%; transform: translateX(100%) }
.drawer.open { transform: none }`,
      body: `<aside id="side" class="drawer">Filters</aside>${onGo('$("#side").classList.add("open")')}`,
    }),
    says: /opened \(class \+open\).*Cause: transform: .* puts it off screen, from "#side"/,
  },
  {
    name: "text has the colour of its ground",
    page: (bad) => ({
      css: `.note { background: #fff; color: ${bad ? "#fff" : "#000"} }`,
      body: onGo(`document.body.insertAdjacentHTML("beforeend", '<p class="note">Copied</p>')`),
    }),
    says: /Cause: color: rgb\(255,255,255\)/,
  },
  {
    name: "a wrapper is opened by a class that its menu's rule does not have",
    page: (bad) => ({
      css: `.menu { position: absolute; visibility: hidden }\n.${bad ? "opened" : "open"} > .menu { visibility: visible }`,
      body: `<div class="picker">${onGo('$(".picker").classList.add("open")')}<div class="menu">${ITEMS}</div></div>`,
    }),
    says: /div\.menu: its parent got class open.*Cause: visibility: hidden, from "\.menu"/,
  },
  {
    name: "a React dialog is left at scale 0",
    page: (bad) => ({
      css: `.sheet { ${BOX} transform: scale(0) }\n.sheet[data-open="true"] { transform: none }`,
      react: `function App() {
  const [open, setOpen] = useState(false);
  return <><button id="go" onClick={() => setOpen(true)}>Go</button>
    {open && createPortal(<div role="dialog" className="sheet" data-open="${bad ? "yes" : "true"}">Invite people</div>, document.body)}</>;
}`,
    }),
    says: /div\.sheet: mounted.*Cause: transform: matrix\(0,0,0,0,0,0\), from "\.sheet"/,
  },
  {
    name: "a Vue panel is opened under an !important rule",
    page: (bad) => ({
      css: `.panel { display: none ${bad ? "!important" : ""} }\n.panel.is-open { display: block }`,
      vue: `const App = { data: () => ({ open: false }), template: \`<button id="go" @click="open = true">Go</button>
  <section class="panel" :class="{ 'is-open': open }">Shipping rates</section>\` };`,
    }),
    says: /section\.panel: opened \(class \+is-open\).*Cause: display: none, from "\.panel"/,
  },
];

export const geometry: Fault[] = [
  {
    name: "a card clips its menu",
    page: (bad) => ({
      css: `${MENU}\n.card { position: relative; height: 80px; overflow: ${bad ? "hidden" : "visible"} }`,
      body: `<div class="card">${openMenu}<div class="menu">${ITEMS}</div></div>`,
    }),
    says: /div\.menu: .*cut off.*Cause: overflow-y: hidden on e\d+ div\.card \(1280x80\), from "\.card"/,
  },
  {
    name: "an opened section keeps no height",
    page: (bad) => ({
      css: `.more { height: 0; overflow: hidden }\n.more.open { ${bad ? "max-height: 200px" : "height: auto"} }`,
      body: `${onGo('$(".more").classList.add("open")')}<div class="more"><p>Returns are free.</p></div>`,
    }),
    says: /it has content but is 1280x0\. Cause: height: 0px, from "\.more"/,
  },
  {
    name: "floats leave their holder with no height",
    page: (bad) => ({
      css: `.row { background: #def; display: ${bad ? "block" : "flow-root"} }\n.row p { float: left }`,
      body: onGo(`document.body.insertAdjacentHTML("beforeend", '<div class="row"><p>One</p><p>Two</p></div>')`),
    }),
    says: /it has content but is 1280x0\. Cause: float: left on e\d+ p/,
  },
  {
    name: "an animation does not hold its last frame",
    page: (bad) => ({
      css: `@keyframes slide { to { transform: translateX(200px) } }
.chip { width: 80px }\n.chip.go { animation: slide 400ms linear ${bad ? "" : "forwards"} }`,
      body: `<p class="chip">Chip</p>${onGo('$(".chip").classList.add("go")')}`,
    }),
    says: /transform snapped back to none .*Cause: animation-fill-mode: none, from "\.chip\.go" "[\w-]+\.css:3"/,
  },
  {
    name: "a slide ends beyond its frame",
    page: (bad) => ({
      css: `.frame { width: 300px; overflow: hidden }\n.label { width: 120px; transition: translate 100ms }
.far { translate: ${bad ? 260 : 160}px }`,
      body: `<div class="frame"><p class="label">Free delivery</p></div>${onGo('$(".label").classList.add("far")')}`,
    }),
    says: /p\.label: moved, its text is cut off.*Cause: overflow-x: hidden on e\d+ div\.frame/,
  },
  {
    name: "a React dialog is taller than the window",
    page: (bad) => ({
      css: `.terms { ${BOX} ${bad ? "" : "max-height: 500px; overflow: auto"} }`,
      react: `function App() {
  const [open, setOpen] = useState(false);
  return <><button id="go" onClick={() => setOpen(true)}>Go</button>
    {open && <div role="dialog" className="terms"><p style={{ height: 900 }}>Terms</p><button>Accept</button></div>}</>;
}`,
    }),
    says: /div\.terms: .*cut off.*in a viewport of 1280x720, and does not scroll/,
  },
  {
    name: "a Vue tip hangs over the left edge",
    page: (bad) => ({
      css: `.tip { position: absolute; top: 40px; left: ${bad ? -90 : 8}px; background: #ffd }`,
      vue: `const App = { data: () => ({ open: false }), template: \`<button id="go" @click="open = true">Go</button>
  <div v-if="open" class="tip">Prices include the tax</div>\` };`,
    }),
    says: /div\.tip: .*Cause: left: -90px puts it over the edge of the viewport/,
  },
];

const BELOW = ".below { position: relative; z-index: 2; height: 200px; background: #eee }";

export const stacking: Fault[] = [
  {
    name: "a faded toolbar traps its menu",
    page: (bad) => ({
      css: `${MENU}\n${BELOW}\nnav { height: 30px; opacity: ${bad ? 0.97 : 1} }`,
      body: `<nav>${openMenu}<div class="menu">${ITEMS}</div></nav><main class="below"></main>`,
    }),
    says: /covered by e\d+ main\.below\. Cause: opacity: 0\.97 on e\d+ nav makes a stacking context that traps its z-index: 50, from "nav"/,
  },
  {
    name: "a menu's z-index is too low",
    page: (bad) => ({
      css: `${MENU}\n${BELOW}\n.below { z-index: ${bad ? 100 : 2} }`,
      body: `<nav>${openMenu}<div class="menu">${ITEMS}</div></nav><main class="below"></main>`,
    }),
    says: /Cause: its z-index: 50 is below the z-index: 100 of e\d+ main\.below/,
  },
  {
    name: "a toast opens under a modal dialog",
    page: (bad) => ({
      css: ".toast { position: fixed; inset: 20px auto auto 20px; margin: 0; z-index: 9999; background: #fff }",
      body: `<div class="toast" role="alert" ${bad ? "hidden" : "popover"}>Could not save</div>
<dialog>${onGo(bad ? '$(".toast").hidden = false' : '$("dialog").close(); $(".toast").showPopover()')}</dialog>
<script>document.querySelector("dialog").showModal()</script>`,
    }),
    says: /div\.toast: .*covered by e\d+ dialog\. Cause: .* is in the top layer/,
  },
  {
    name: "a React dialog lies under its own backdrop",
    page: (bad) => ({
      css: `main { ${bad ? "isolation: isolate" : ""} }\n.dialog { ${BOX} z-index: 20 }
.backdrop { position: fixed; inset: 0; z-index: 10; background: #0008 }`,
      react: `function App() {
  const [open, setOpen] = useState(false);
  return <main><button id="go" onClick={() => setOpen(true)}>Go</button>
    {open && <div role="dialog" className="dialog">Delete it?</div>}
    {open && createPortal(<div className="backdrop" />, document.body)}</main>;
}`,
    }),
    says: /covered by e\d+ div\.backdrop\. Cause: isolation: isolate on e\d+ main makes a stacking context/,
  },
  {
    name: "a Vue list opens under a later sibling",
    page: (bad) => ({
      css: `.options { position: absolute; background: #fff; ${bad ? "" : "z-index: 1"} }
.next { position: relative; height: 99px; background: #eee }`,
      vue: `const App = { data: () => ({ open: false }), template: \`<div><button id="go" @click="open = true">Go</button>
  <div v-show="open" role="listbox" class="options"><p>Oslo</p></div></div><div class="next"></div>\` };`,
    }),
    says: /Cause: both have z-index: auto, and e\d+ div\.next comes later/,
  },
  {
    name: "a watched button is under a banner",
    page: (bad) => ({
      css: `.banner { position: ${bad ? "absolute" : "static"}; top: 30px; width: 100%; height: 60px; background: #fd8 }`,
      body: `${GO}<p><button id="buy">Buy</button></p><div class="banner">Sale</div>`,
    }),
    steps: [
      ["focus_set", { selector: "#buy" }],
      ["page_action", { action: "click", selector: "#go" }],
    ],
    says: /button#buy: watched, covered by e\d+ div\.banner/,
  },
];

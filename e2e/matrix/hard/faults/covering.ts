/** Faults of stacking. */
import { BOX, type Fault, GO, ITEMS, MENU, onGo, openMenu } from "./fault";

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
    name: "a toast lies under a header of many wrappers",
    page: (bad) => ({
      css: `header { position: fixed; inset: 0 0 auto 200px; z-index: 40; background: #eee } header div { height: 80px }
.toast { position: fixed; top: 0; right: 20px; z-index: ${bad ? 10 : 50} }`,
      body: `${onGo(`document.body.insertAdjacentHTML("beforeend", '<p class="toast">Saved</p>')`)}
<header>${"<div>".repeat(6)}${"</div>".repeat(6)}</header>`,
    }),
    says: /covered by e\d+ header\. Cause: its z-index: 10 is below the z-index: 40/,
  },
  {
    name: "a menu lies under a panel that lets the pointer through",
    page: (bad) => ({
      css: `${MENU}\n${BELOW}\n.below { z-index: ${bad ? 100 : 2}; pointer-events: none }`,
      body: `<nav>${openMenu}<div class="menu">${ITEMS}</div></nav><main class="below"></main>`,
    }),
    says: /covered by e\d+ main\.below\. Cause: its z-index: 50 is below the z-index: 100/,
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
  {
    name: "an entrance that has ended still traps a menu",
    page: (bad) => ({
      css: `${MENU}\n${BELOW}\n@keyframes appear { from { opacity: 0 } }\nnav { height: 30px; animation: appear 1ms ${bad ? "both" : ""} }`,
      body: `<nav>${openMenu}<div class="menu">${ITEMS}</div></nav><main class="below"></main>`,
    }),
    says: /Cause: an animation's opacity on e\d+ nav makes a stacking context .*from "nav"/,
  },
  {
    name: "a menu lies under a part of a shadow tree",
    page: (bad) => ({
      css: `${MENU}\n.menu { z-index: ${bad ? 1 : 3} }`,
      body: `<nav>${openMenu}<div class="menu">${ITEMS}</div></nav>
<div><template shadowrootmode="open"><style>${BELOW}</style><main class="below"></main></template></div>`,
    }),
    says: /covered by e\d+ main\.below\. Cause: its z-index: 1 is below/,
  },
  {
    name: "a card that grows on hover traps its tip",
    page: (bad) => ({
      css: `${MENU}\n${BELOW}\nnav { height: 30px }\nnav:hover { scale: 1.01; ${bad ? "" : "position: relative; z-index: 3"} }
nav:hover .menu { display: block }`,
      body: `<nav>${GO}<div class="menu">${ITEMS}</div></nav><main class="below"></main>`,
    }),
    steps: [["page_action", { action: "hover", selector: "#go" }]],
    says: /div\.menu: shown, covered by .*Cause: scale: 1\.01 on e\d+ nav/,
  },
  {
    name: "a backdrop that has faded out takes the clicks",
    page: (bad) => ({
      css: `.backdrop { position: fixed; inset: 0; background: #0008 }\n.gone { opacity: 0; ${bad ? "" : "pointer-events: none"} }`,
      body: `<div class="backdrop">${onGo('$(".backdrop").classList.add("gone")')}</div>`,
    }),
    says: /div\.backdrop: faded out, but covers the page.*from "\.gone"/,
  },
];

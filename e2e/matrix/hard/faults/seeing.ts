/** Faults of visibility and geometry. */
import { BOX, type Fault, GO, ITEMS, MENU, onGo, openMenu } from "./fault";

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
  {
    name: "a utility class loses to the one that was not taken away",
    page: (bad) => ({
      css: ".opacity-100 { opacity: 1 }\n.opacity-0 { opacity: 0 }",
      body: `<p class="opacity-0">Saved</p>${onGo(`$("p").className = "opacity-100 ${bad ? "opacity-0" : ""}"`)}`,
    }),
    says: /opened \(class \+opacity-100\).*Cause: opacity: 0, from "\.opacity-0"/,
  },
  {
    name: "a tip fades in on hover and keeps its visibility",
    page: (bad) => ({
      css: `.tip { visibility: hidden; opacity: 0; transition: opacity 300ms }
#go:hover + .tip { opacity: 1; ${bad ? "" : "visibility: visible"} }`,
      body: `${GO}<p class="tip">Billed monthly</p>`,
    }),
    steps: [["page_action", { action: "hover", selector: "#go" }]],
    says: /p\.tip: opened \(fade\).*Cause: visibility: hidden, from "\.tip"/,
  },
  {
    name: "an error's text goes into a line that is not displayed",
    page: (bad) => ({
      css: `.error${bad ? "" : ":empty"} { display: none }`,
      body: `<p class="error"></p>${onGo('$(".error").textContent = "Enter a postcode"')}`,
    }),
    says: /p\.error: filled.*Cause: display: none, from "\.error"/,
  },
  {
    name: "white text loses its ground",
    page: (bad) => ({
      css: `:root { --brand: navy }\n.note { color: #fff; background: var(--${bad ? "brnad" : "brand"}) }`,
      body: onGo(`document.body.insertAdjacentHTML("beforeend", '<p class="note">Copied</p>')`),
    }),
    says: /Cause: color: rgb\(255,255,255\), from "\.note"/,
  },
  {
    name: "a Vue hint is visible only while it fades in",
    page: (bad) => ({
      css: `${bad ? ".hint" : ".v-enter-from"} { opacity: 0 }\n.v-enter-active { transition: opacity 900ms }\n.v-enter-to { opacity: 1 }`,
      vue: `const App = { data: () => ({ open: false }), template: \`<button id="go" @click="open = true">Go</button>
  <Transition><p v-if="open" class="hint">Press Tab</p></Transition>\` };`,
    }),
    says: /p\.hint: .*unseen.*Cause: opacity: 0, from "\.hint"/,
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
.chip { width: 80px }\n.chip.go { animation: slide 900ms linear ${bad ? "" : "forwards"} }`,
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
  {
    name: "a grid's row stays folded",
    page: (bad) => ({
      css: `.fold { display: grid; grid-template-rows: 0fr }\n.fold p { overflow: hidden; margin: 0 }
.Item_${bad ? "open" : "isOpen"}__x7Kq2 .fold { grid-template-rows: 1fr }`,
      body: `<section>${onGo('$("section").className = "Item_isOpen__x7Kq2"')}<div class="fold"><p>Two days.</p></div></section>`,
    }),
    says: /div\.fold: its parent got class .*Cause: grid-template-rows: 0fr, from "\.fold"/,
  },
  {
    name: "an answer outgrows the height that it unfolds to",
    page: (bad) => ({
      css: `.answer { max-height: 0; overflow: hidden }\n.answer.open { max-height: ${bad ? 40 : 400}px }`,
      body: `${onGo('$(".answer").classList.add("open")')}<div class="answer">${"<p>Line</p>".repeat(4)}</div>`,
    }),
    says: /cut off.*Cause: max-height: 40px, from "\.answer\.open" "[\w-]+\.css:2"/,
  },
];

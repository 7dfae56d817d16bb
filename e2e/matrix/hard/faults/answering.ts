/** Faults of a page's answer to an action: too slow, or at odds with its state. */
import { type Fault, GO, onGo } from "./fault";

const spin = (bad: boolean, ms = 320) => `const end = Date.now() + ${bad ? ms : 0}; while (Date.now() < end);`;

export const jank: Fault[] = [
  {
    name: "a click handler computes",
    page: (bad) => ({ body: `<script>\nfunction sumLedger() { ${spin(bad)} }\n</script>${onGo("sumLedger()")}` }),
    says: /a task took \d+ms\. Cause: sumLedger\(\) "[\w-]+\.html:4", called from onGo\(\) "[\w-]+\.html:6"/,
  },
  {
    name: "a response is worked through",
    page: (bad) => ({
      body: onGo(`fetch(location.href).then((r) => r.text()).then(function indexRows() { ${spin(bad)} })`),
    }),
    says: /Cause: indexRows\(\) "[\w-]+\.html:4"/,
  },
  {
    name: "a loop forces layout",
    page: (bad) => ({
      body: `${"<p>Row</p>".repeat(300)}<div style="position: fixed; top: 0; right: 0">${onGo(`const end = Date.now() + ${bad ? 320 : 0};
for (let i = 0; Date.now() < end; i++) { document.body.style.width = 900 + (i % 50) + "px"; document.body.offsetHeight; }`)}</div>`,
    }),
    says: /\d+ms of it in layout\. Cause: onGo\(\)/,
  },
  {
    name: "a React component renders slowly",
    page: (bad) => ({
      react: `function App() {
  const [open, setOpen] = useState(false);
  return <><button id="go" onClick={() => setOpen(true)}>Go</button>{open && <Chart />}</>;
}
function Chart() {
  ${spin(bad)}
  return <p>Chart</p>;
}`,
    }),
    says: /Cause: Chart\(\) "[\w-]+\.jsx:5"/,
  },
  {
    name: "a Vue computed value is slow",
    page: (bad) => ({
      vue: `const App = { data: () => ({ open: false }),
  computed: { ranking() { ${spin(bad)} return 1; } },
  template: \`<button id="go" @click="open = true">Go</button><p v-if="open">{{ ranking }}</p>\` };`,
    }),
    says: /Cause: ranking\(\) "[\w-]+\.jsx:2"/,
  },
  {
    name: "a module that a bundler evaluates computes",
    page: (bad) => ({
      body: `${GO}<script>eval("go.onclick = function total() { ${spin(bad)} }\\n//# sourceURL=webpack-internal:///./cart.js")</script>`,
    }),
    says: /Cause: total\(\) ".*cart\.js:1"/,
  },
  ...["src", "srcdoc"].map((attribute) => ({
    name: `a frame with ${attribute} computes`,
    page: (bad: boolean) => {
      const script = `<script>onmessage = function layOut() { ${spin(bad)} }<\\/script>`;
      const frame = attribute === "src" ? `location.href + "?inner"` : `"${script}"`;
      return {
        body: `<iframe id="inner"></iframe>${onGo('inner.contentWindow.postMessage("")')}
<script>if (window === top) inner.${attribute} = ${frame}; else onmessage = function layOut() { ${spin(bad)} }</script>`,
      };
    },
    says: /Cause: layOut\(\)/,
  })),
  {
    name: "a task outlasts the wait",
    page: (bad) => ({ body: onGo(`fetch(location.href).then(function reindex() { ${spin(bad, 2200)} })`) }),
    says: /Cause: reindex\(\)/,
  },
];

export const state: Fault[] = [
  {
    name: "aria-expanded turns true over a hidden panel",
    page: (bad) => ({
      body: `<button id="go" aria-expanded="false" aria-controls="faq">Go</button><p id="faq" hidden>Two years.</p>
<script>go.onclick = () => { go.ariaExpanded = true; faq.hidden = ${bad}; }</script>`,
    }),
    says: /aria-expanded became true, but e\d+ p#faq cannot be seen\. Cause: display: none/,
  },
  {
    name: "a closed dialog is still drawn",
    page: (bad) => ({
      css: `dialog${bad ? "" : "[open]"} { display: flex }`,
      body: `<dialog open>Sure? ${onGo('$("dialog").close()')}</dialog>`,
    }),
    says: /open became false, but it is still drawn\. Cause: display: flex, from "dialog"/,
  },
  {
    name: "a handler throws",
    page: (bad) => ({ body: `<p id="total">0</p>${onGo(`$("#${bad ? "sum" : "total"}").textContent = 1`)}` }),
    says: /button#go: its handler threw, and nothing changed\. Cause: ".*TypeError: Cannot set properties of null.*\.html:4"/,
  },
  {
    name: "a styled checkbox looks the same when checked",
    page: (bad) => ({
      css: `input { position: absolute; opacity: 0 }\ninput:checked ${bad ? ">" : "+"} span { background: green }`,
      body: '<label id="go"><input type="checkbox"><span>Remember me</span></label>',
    }),
    says: /checked became true, but it is drawn as before/,
  },
  {
    name: "a switch is pressed for some frames, and has no style for on",
    page: (bad) => ({
      css: `[aria-checked="${bad ? "on" : "true"}"] { color: green }`,
      body: `<div id="go" role="switch" aria-checked="false" onclick="this.ariaChecked = true">Dark</div>`,
    }),
    steps: [["page_action", { action: "drag", selector: "#go", dx: 8 }]],
    says: /aria-checked became true, but it is drawn as before/,
  },
  {
    name: "a React disclosure forgets its attribute",
    page: (bad) => ({
      react: `function App() {
  const [open, setOpen] = useState(false);
  return <><button id="go" aria-controls="more" aria-expanded={${bad ? "false" : "open"}} onClick={() => setOpen(true)}>Go</button>
    <p id="more" hidden={!open}>More</p></>;
}`,
    }),
    says: /aria-expanded stayed false, but e\d+ p#more was shown/,
  },
  {
    name: "a Vue switch has no style for on",
    page: (bad) => ({
      css: `[aria-checked="${bad ? "on" : "true"}"] { color: green }`,
      vue: `const App = { data: () => ({ on: false }),
  template: \`<div id="go" role="switch" :aria-checked="on" @click="on = !on">Dark</div>\` };`,
    }),
    says: /aria-checked became true, but it is drawn as before/,
  },
  {
    name: "a closed popover is still drawn",
    page: (bad) => ({
      css: `#tips${bad ? "" : ":popover-open"} { display: flex }`,
      body: `<p id="tips" popover="manual">Tips</p>${onGo("tips.hidePopover()")}<script>tips.showPopover()</script>`,
    }),
    says: /popover-open became false, but it is still drawn\. Cause: display: flex, from "#tips"/,
  },
  {
    name: "a display rule beats the hidden attribute",
    page: (bad) => ({
      css: `.filters${bad ? "" : ":not([hidden])"} { display: flex }`,
      body: `<p class="filters">Size</p>${onGo('$(".filters").hidden = true')}`,
    }),
    says: /hidden became true, but it is still drawn\. Cause: display: flex, from "\.filters"/,
  },
];

/** Faults of animation, layout shift and scrolling. */
import { type Fault, onGo, scrollBy } from "./fault";

const addClass = (selector: string, name: string) => onGo(`$("${selector}").classList.add("${name}")`);

export const mismatch: Fault[] = [
  {
    name: "a fade starts from display: none",
    page: (bad) => ({
      css: `.hint { display: none; opacity: 0;\n  transition: opacity 200ms }\n.hint.on { display: block; opacity: 1 }
${bad ? "" : "@starting-style { .hint.on { opacity: 0 } }"}`,
      body: `<p class="hint">Eight letters at least</p>${addClass(".hint", "on")}`,
    }),
    says: /its 200ms opacity transition never ran\. Cause: it was display: none.*from "\.hint" "[\w-]+\.css:2"/,
  },
  {
    name: "!important beats an animation",
    page: (bad) => ({
      css: `@keyframes dim { to { opacity: 0.3 } }\n.tag { opacity: 1 ${bad ? "!important" : ""} }
.tag.old { animation: dim 900ms forwards }`,
      body: `<p class="tag">Draft</p>${addClass(".tag", "old")}`,
    }),
    says: /"dim" ran for 900ms and changed nothing\. Cause: an !important opacity beats it, from "\.tag" "[\w-]+\.css:2"/,
  },
  {
    name: "!important switches a transition off",
    page: (bad) => ({
      css: `.knob { transition: translate 150ms }\n.on { translate: 40px }\n${bad ? "p" : "h1"} { transition: none !important }`,
      body: `<p class="knob">On</p>${addClass(".knob", "on")}`,
    }),
    says: /its transition never ran\. Cause: an !important transition-duration switches it off, from "p"/,
  },
  {
    name: "an animation stays paused",
    page: (bad) => ({
      css: `@keyframes bump { 50% { scale: 1.2 } }\n#cart { animation-play-state: ${bad ? "paused" : "running"} }\n.added { animation: bump 200ms }`,
      body: `<p id="cart">Cart</p>${addClass("#cart", "added")}`,
    }),
    says: /animation "bump" never ran\. Cause: animation-play-state: paused, from "#cart" "[\w-]+\.css:2"/,
  },
  {
    name: "an inline box is to turn",
    page: (bad) => ({
      css: `.arrow { display: ${bad ? "inline" : "inline-block"}; transition: transform 150ms }
.arrow.turned { transform: rotate(90deg) }`,
      body: `<span class="arrow">›</span>${addClass(".arrow", "turned")}`,
    }),
    says: /Cause: transform does nothing on an inline box/,
  },
  {
    name: "a height goes to auto",
    page: (bad) => ({
      css: `.answer { height: 0; overflow: hidden; transition: height 150ms }\n.answer.open { height: ${bad ? "auto" : "20px"} }`,
      body: `${addClass(".answer", "open")}<div class="answer">Yes, on Sundays too.</div>`,
    }),
    says: /its 150ms height transition never ran\. Cause: 0px → auto cannot be interpolated/,
  },
  {
    name: "a class comes in the frame of the mount",
    page: (bad) => ({
      css: ".flash { opacity: 0; transition: opacity 150ms }\n.flash.in { opacity: 1 }",
      body: onGo(`document.body.insertAdjacentHTML("beforeend", '<p class="flash">Sent</p>');
${bad ? "" : '$(".flash").offsetWidth;'} $(".flash").classList.add("in")`),
    }),
    says: /Cause: it got its class in the frame in which it was mounted/,
  },
  {
    name: "a React badge names keyframes that do not exist",
    page: (bad) => ({
      css: `@keyframes pop-in { from { opacity: 0 } }\n.badge { animation: ${bad ? "popIn" : "pop-in"} 150ms }`,
      react: `function App() {
  const [shown, setShown] = useState(false);
  return <><button id="go" onClick={() => setShown(true)}>Go</button>{shown && <p className="badge">New</p>}</>;
}`,
    }),
    says: /animation "popIn" never ran\. Cause: no @keyframes has that name, from "\.badge"/,
  },
  {
    name: "a Vue knob slides with no position",
    page: (bad) => ({
      css: `.knob { width: 40px; left: 0; transition: left 150ms; ${bad ? "" : "position: relative"} }`,
      vue: `const App = { data: () => ({ left: 0 }), template: \`<button id="go" @click="left = 80">Go</button>
  <p class="knob" :style="{ left: left + 'px' }">On</p>\` };`,
    }),
    says: /Cause: left does nothing with position: static/,
  },
  {
    name: "a transition names transform, and translate changes",
    page: (bad) => ({
      css: `.knob { transition: ${bad ? "transform" : "translate"} 150ms }\n.on { translate: 40px }`,
      body: `<p class="knob">On</p>${addClass(".knob", "on")}`,
    }),
    says: /translate transition never ran\. Cause: it names transform, not translate, from "\.knob"/,
  },
  {
    name: "a variable has no type",
    page: (bad) => ({
      css: `${bad ? "" : '@property --done { syntax: "<number>"; inherits: false; initial-value: 0 }'}
.ring { --done: 0; transition: --done 150ms }\n.full { --done: 1 }`,
      body: `<p class="ring">Upload</p>${addClass(".ring", "full")}`,
    }),
    says: /Cause: no @property gives --done a type/,
  },
  {
    name: "a button's inline ::after is to turn",
    page: (bad) => ({
      css: `#go::after { content: "›"; transition: rotate 150ms; ${bad ? "" : "display: inline-block"} }\n.turned::after { rotate: 90deg }`,
      body: addClass("#go", "turned"),
    }),
    says: /transition::after ran .*Cause: rotate does nothing on an inline box/,
  },
  {
    name: "two cards share a view transition's name",
    page: (bad) => ({
      body: `<p style="view-transition-name: card">One</p><p style="view-transition-name: ${bad ? "card" : "other"}">Two</p>
${onGo('document.startViewTransition(() => $("p").before($("p + p")))')}`,
    }),
    says: /a view transition never ran\. Cause: several elements have view-transition-name: card/,
  },
  {
    name: "a React knob is mounted anew by its key",
    page: (bad) => ({
      css: ".knob { transition: translate 150ms }\n.on { translate: 40px }",
      react: `function App() {
  const [on, setOn] = useState(false);
  return <><button id="go" onClick={() => setOn(true)}>Go</button><p key={${bad ? "on" : 1}} className={on ? "knob on" : "knob"}>Lamp</p></>;
}`,
    }),
    says: /Cause: it was mounted anew instead of updated/,
  },
  {
    name: "a Vue fade has no rule for its first class",
    page: (bad) => ({
      css: `.v-enter-active { transition: opacity 900ms }\n.v-enter${bad ? "" : "-from"} { opacity: 0 }`,
      vue: `const App = { data: () => ({ open: false }), template: \`<button id="go" @click="open = true">Go</button>
  <Transition><p v-if="open">Welcome</p></Transition>\` };`,
    }),
    says: /Cause: nothing differs before and after class v-enter-to/,
  },
];

const ARTICLE = '<main style="height: 600px; background: #eee">The harbour froze early that year.</main>';
const late = (script: string) => `<script>fetch("SLOW/data").then((r) => r.text()).then(() => { ${script} })</script>`;

export const instability: Fault[] = [
  {
    name: "a picture has no size",
    page: (bad) => ({
      body: `<figure style="margin: 0"><img class="cover" src="SLOW/picture.svg" ${bad ? "" : 'width="600" height="300"'}></figure>${ARTICLE}`,
    }),
    steps: [],
    says: /layout shift 0\.\d+, it moved 0,\+\d+\. Cause: e\d+ img\.cover has no size until it loads \(600x300\) "[\w-]+\.html:3"/,
  },
  {
    name: "a banner is put in above the text",
    page: (bad) => ({
      css: `.promo { height: 260px; ${bad ? "" : "position: fixed; bottom: 0"} }`,
      body: ARTICLE + late(`document.body.insertAdjacentHTML("afterbegin", '<div class="promo">Half price</div>')`),
    }),
    steps: [],
    says: /Cause: e\d+ div\.promo \(12\d\dx260\) appeared above it/,
  },
  {
    name: "an advert's slot grows",
    page: (bad) => ({
      css: `#slot { min-height: ${bad ? 10 : 280}px }`,
      body: `<div id="slot"></div>${ARTICLE}${late('slot.style.height = "280px"')}`,
    }),
    steps: [],
    says: /Cause: e\d+ div#slot went from 1280x10 to 12\d\dx280/,
  },
  {
    name: "a React skeleton goes away",
    page: (bad) => ({
      react: `function App() {
  const [loading, setLoading] = useState(true);
  useEffect(() => void fetch("SLOW/data").then((r) => r.text()).then(() => setLoading(false)), []);
  return <><div style={{ minHeight: ${bad ? 0 : 300} }}>{loading && <div className="skeleton" style={{ height: 300 }} />}</div>
    <main style={{ height: 600, background: "#eee" }}>Results</main></>;
}`,
    }),
    steps: [],
    says: /it moved 0,-300\. Cause: e\d+ div\.skeleton went from above it/,
  },
  {
    name: "a Vue notice unfolds by itself",
    page: (bad) => ({
      css: `.notice { overflow: hidden; transition: height 120ms; ${bad ? "" : "position: absolute"} }`,
      vue: `const App = { data: () => ({ height: 0 }),
  mounted() { fetch("SLOW/data").then((r) => r.text()).then(() => { this.height = 320; }); },
  template: \`<div class="notice" :style="{ height: height + 'px' }"></div>${ARTICLE}\` };`,
    }),
    steps: [],
    says: /Cause: e\d+ div\.notice animates height/,
  },
  {
    name: "a font is larger than its fallback",
    page: (bad) => ({
      css: `@font-face { font-family: Icons; src: url(SLOW/icons.ttf); font-display: swap; size-adjust: 1500% }
p { margin: 0; font: 20px Icons; ${bad ? "" : "height: 20px; contain: strict"} }`,
      body: `<p>&#xea60;</p>${ARTICLE}`,
    }),
    steps: [],
    says: /Cause: the font "icons\.ttf" replaced a fallback of another size/,
  },
  {
    name: "an embedded frame is given its height",
    page: (bad) => ({
      css: `iframe { display: block; height: ${bad ? 10 : 300}px }`,
      body: `<iframe id="post" srcdoc="Post"></iframe>${ARTICLE}${late('post.style.height = "300px"')}`,
    }),
    steps: [],
    says: /Cause: e\d+ iframe#post went from 304x14 to 304x304/,
  },
];

const LONG = '<div style="height: 3000px">Rows</div>';
const STICKY = "header { position: sticky; top: 0; height: 40px; background: #fff }";

export const scrolling: Fault[] = [
  {
    name: "a wrapper's overflow unsticks a header",
    page: (bad) => ({
      css: `${STICKY}\n.page { overflow-x: ${bad ? "hidden" : "clip"} }`,
      body: `<div class="page"><header>Shop</header>${LONG}</div>`,
    }),
    steps: scrollBy(400),
    says: /header: position: sticky, but a scroll of 400 moved it -400\. Cause: overflow-x: hidden on e\d+ div\.page .*from "\.page" "[\w-]+\.css:2"/,
  },
  {
    name: "a sticky header has no edge",
    page: (bad) => ({ css: `${STICKY}\nheader { top: ${bad ? "auto" : 0} }`, body: `<header>Shop</header>${LONG}` }),
    steps: scrollBy(400),
    says: /Cause: top is auto/,
  },
  {
    name: "a sticky header fills its parent",
    page: (bad) => ({
      css: `${STICKY}\n#top { display: ${bad ? "block" : "contents"} }`,
      body: `<div id="top"><header>Shop</header></div>${LONG}`,
    }),
    steps: scrollBy(400),
    says: /Cause: its parent e\d+ div#top is no larger than it/,
  },
  {
    name: "a React page's transform carries off a fixed bar",
    page: (bad) => ({
      css: `.bar { position: fixed; top: 0; right: 0 }\n.route { transform: ${bad ? "translateZ(0)" : "none"} }`,
      react: `const App = () => <div className="route" style={{ height: 3000 }}><nav className="bar">Basket</nav></div>;`,
    }),
    steps: scrollBy(400),
    says: /nav\.bar: position: fixed.*Cause: transform: .* on e\d+ div\.route makes it the containing block/,
  },
  {
    name: "a Vue parallax runs a watched title out of view",
    page: (bad) => ({
      vue: `const App = { data: () => ({ y: 0 }), mounted() { addEventListener("scroll", () => { this.y = scrollY; }); },
  template: \`<h1 :style="{ marginTop: '500px', transform: 'translateY(' + y * ${bad ? -3 : 0.2} + 'px)' }">Title</h1>${LONG}\` };`,
    }),
    steps: [["focus_set", { selector: "h1" }], ...scrollBy(300)],
    says: /h1: a scroll of 300 moved it -1200, out of view\. Cause: transform/,
  },
  {
    name: "a wrapper's overflow unsticks a footer",
    page: (bad) => ({
      css: `footer { position: sticky; bottom: 0 }\n.page { overflow-y: ${bad ? "auto" : "visible"}; height: 100% }`,
      body: `<div class="page">${LONG}<footer>Save</footer></div>`,
    }),
    steps: scrollBy(400),
    says: /footer: position: sticky.*Cause: overflow: auto on e\d+ div\.page .*from "\.page"/,
  },
  {
    name: "a body as high as the window ends under its sticky header",
    page: (bad) => ({
      css: `${STICKY}\nhtml, body { ${bad ? "height" : "min-height"}: 100% }`,
      body: `<header>Shop</header>${LONG}`,
    }),
    steps: scrollBy(1200),
    says: /Cause: height: 100% on e\d+ body ends before its content/,
  },
];

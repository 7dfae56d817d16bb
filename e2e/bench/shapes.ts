/** Generated pages that are each hard in another way, below one small form that every tool can use. */
import { html } from "../harness";
import { largePage } from "../harness/large";

const FORM = `<header style="height: 120px">
<h1 id="title" style="width: 300px; margin: 0 0 24px; font-size: 20px">Settings</h1>
<button id="go" onclick="said.textContent = Number(said.textContent) + 1">Count it</button> <output id="said">0</output>
<input id="name" aria-label="Name"> <select id="kind" aria-label="Kind"><option>One<option>Two</select></header>`;

const times = (count: number, make: (n: number) => string) => Array.from({ length: count }, (_, n) => make(n)).join("");
const page = (body: string, css = "") => html(FORM + body, `body { min-height: 200vh } ${css}`);
const catalogue = (count: number) => largePage(count).replace("<body>", `<body>${FORM}`);

export const SHAPES = {
  small: () => page(`<main>${times(10, (n) => `<p>Line ${n} <a href="#${n}">more</a></p>`)}</main>`),
  /** 50,000 elements, in one table. */
  table: () =>
    page(
      `<table>${times(5000, (n) => `<tr><td><input type="checkbox" aria-label="Row ${n}"><td><a href="#${n}">Order ${n}</a><td>${n % 31} May<td><b>$${n % 97}</b><td><button>Edit</button>`)}</table>`,
    ),
  /** 40 threads, each 400 replies deep. */
  deep: () =>
    page(
      times(40, (n) => times(400, (at) => `<div><a href="#${at}">Reply ${n}.${at}</a>`) + "</div>".repeat(400)),
      "div { padding-left: 1px }",
    ),
  /** 5,000 components, half of them with closed roots. */
  shadows: () =>
    page(`${times(5000, (n) => `<x-row n="${n}">Row ${n}</x-row>`)}<script>
customElements.define("x-row", class extends HTMLElement {
  connectedCallback() {
    this.attachShadow({ mode: this.getAttribute("n") % 2 ? "open" : "closed" }).innerHTML =
      '<div style="display: flex; gap: 8px"><slot></slot><button>Open</button></div>';
  }
});</script>`),
  /** 30,000 shapes, all in view. */
  svg: () =>
    page(
      `<svg width="1200" height="600">${times(150, (y) => `<g>${times(200, (x) => `<path d="M${6 * x} ${4 * y}h5v3h-5z" fill="hsl(${x + y} 60% 60%)"/>`)}</g>`)}</svg>`,
    ),
  /** A ticker, a feed and a spinner that never stop. */
  restless: () =>
    page(
      `<div id="spinner"></div><div id="prices">${times(200, () => "<span>0</span>")}</div><ul id="feed"></ul><script>
let tick = 0;
setInterval(() => {
  for (const cell of prices.children) cell.textContent = (tick++ * 7) % 1000;
  feed.insertAdjacentHTML("afterbegin", "<li>Trade " + tick + "</li>");
  feed.children[20]?.remove();
}, 50);</script>`,
      `#spinner { width: 20px; height: 20px; background: teal; animation: spin 1s linear infinite }
@keyframes spin { to { rotate: 1turn } } span { display: inline-block; width: 40px }`,
    ),
  "50,000": () => catalogue(50_000),
  "500,000": () => catalogue(500_000),
};

export type Shape = keyof typeof SHAPES;

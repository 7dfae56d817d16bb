/** A fault and its mended twin come from one function, so that they differ only in the mend. */
import { html } from "../../../harness";

export interface Fault {
  name: string;
  /** The page's body and CSS, or a component. SLOW stands for an address that answers late. */
  page(bad: boolean): { body?: string; react?: string; vue?: string; css?: string };
  /** The tools to call after page_open. By default the element with the id "go" is clicked. */
  steps?: [string, object][];
  /** What the anomaly's line must say. */
  says: RegExp;
}

export const GO = '<button id="go">Go</button>';

/** A button that runs a script, in which $ finds an element. */
export const onGo = (script: string) =>
  `${GO}<script>const $ = (s) => document.querySelector(s);\ngo.onclick = function onGo() { ${script} };</script>`;

export const BOX = "position: fixed; top: 80px; left: 300px; width: 300px; padding: 16px; background: #eee;";
export const ITEMS = "<button>Rename</button><button>Duplicate</button><button>Move</button><button>Delete</button>";
export const MENU = `.menu { display: none; position: absolute; top: 30px; width: 140px; background: #fff; z-index: 50 }
.menu.open { display: block }
.menu button { display: block; height: 32px; width: 100% }`;
export const openMenu = onGo('$(".menu").classList.add("open")');

export const scrollBy = (dy: number): Fault["steps"] => [["page_action", { action: "scroll", dy }]];

/** The files of one twin, under a name. */
export function filesOf(name: string, { body, react, vue, css = "" }: ReturnType<Fault["page"]>, first: string) {
  const head = `${first}<link rel="stylesheet" href="${name}.css">`;
  const files = { [`${name}.css`]: css, [`${name}.html`]: html(head + body) };
  if (body !== undefined) return files;
  files[`${name}.html`] = html(`${head}<div id="root"></div><script type="module" src="/${name}.jsx"></script>`);
  files[`${name}.jsx`] = react
    ? `${react}
import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { createRoot } from "react-dom/client";
createRoot(document.getElementById("root")).render(<App />);`
    : `${vue}
import { createApp } from "vue/dist/vue.esm-bundler.js";
createApp(App).mount("#root");`;
  return files;
}

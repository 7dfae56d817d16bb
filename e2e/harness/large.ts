import { html } from "./project";

/** A catalogue of about count elements: sections of cards, each card ten elements. */
export function largePage(count: number) {
  const card = (n: number) =>
    `<article class="card" id="card${n}x"><h3>Item ${n}</h3><p class="blurb">About <b>item</b> number <i>${n}</i></p>` +
    `<div class="row"><span class="cost">$${n % 97}</span><a href="#${n}">More</a><button>Add</button><input aria-label="Count"></div></article>`;
  const sections = Array.from({ length: Math.ceil(count / 502) }, (_, s) => {
    const cards = Array.from({ length: 50 }, (_, c) => card(s * 50 + c));
    return `<section><h2>Shelf ${s}</h2>${cards.join("")}</section>`;
  });
  return html(
    `<main>${sections.join("\n")}</main>`,
    `section { display: grid; grid-template-columns: repeat(4, 1fr); gap: 12px; padding: 12px }
h2 { grid-column: 1 / -1 } h3, p { margin: 0 } .card { height: 110px; padding: 12px; background: #f2f2f2 }
.row { display: flex; gap: 8px } input { width: 40px }`,
  );
}

/** One small page as a React app and as plain files, with the same markup and styles. */
import { html, reactApp } from "./project";

const CSS = `.plans { display: flex; gap: 24px; padding: 40px; align-items: start }
.plan { display: flex; flex-direction: column; gap: 10px; width: 240px; padding: 20px; background: #eee }
.plan > * { margin: 0; height: 30px }
.title { font-size: 20px }
.price { color: #333 }
.terms { color: #666 }
.buy { border: 0 }
footer { height: 1500px; padding: 0 40px }
`;

const MARKUP = `<main>
      <section class="plans">
        <div class="plan">
          <h3 class="title">Pro</h3>
          <p class="price" data-testid="plan-price">$49 / year</p>
          <p class="terms">Billed yearly</p>
          <button class="buy">Buy Pro</button>
        </div>
        <ul class="perks">
          <li class="perk">Fast</li>
          <li class="perk">Safe</li>
          <li class="perk">Kind</li>
        </ul>
      </section>
      <footer>Small print <input aria-label="Coupon" /></footer>
    </main>`;

export const PRICING = {
  vite: {
    files: reactApp(
      `export default function App() {\n  return (\n    ${MARKUP.replaceAll("class=", "className=")}\n  );\n}\n`,
      CSS,
    ),
    markup: "src/App.jsx",
    css: "src/app.css",
    class: "className",
  },
  static: {
    files: { "index.html": html(`<link rel="stylesheet" href="app.css">${MARKUP}`), "app.css": CSS },
    markup: "index.html",
    css: "app.css",
    class: "class",
  },
};

import { css, html, LitElement, render } from "lit";
import "./Card.js";

const plans = [
  { name: "Free", price: "$0" },
  { name: "Pro", price: "$49" },
  { name: "Team", price: "$99" },
];
const perks = ["Fast", "Safe", "Kind"];
const tone = "calm";
const status = "All systems go";

class PlanPage extends LitElement {
  static styles = css`
    body { margin: 0; font: 12px/14px sans-serif }
    main { display: block; width: 620px }
    main, main *, [role="dialog"] { margin: 0; padding: 5px }
    h1, h2 { font-size: 12px }
    .plans {
      display: flex;
      gap: 8px;
    }
    .lead {
      color: #555;
      margin-left: 12px;
    }
    [role="dialog"] { position: fixed; top: 600px; left: 660px }
  `;

  render() {
    return html`
      <main class="page">
        <h1>Plans</h1>
        <p class="lead">Pick the one that fits</p>
        <section class="plans">
          ${plans.map((plan) => html`
            <plan-card .name=${plan.name}>
              <span class="price">${plan.price} a year</span>
            </plan-card>
          `)}
        </section>
        <ul>
          ${perks.map((perk) => html`
            <li>${perk}</li>
          `)}
        </ul>
        <div class="row">
          <b>Left</b>
        </div>
        <div class="row">
          <b>Right</b>
        </div>
        <input
          type="text"
          placeholder="Coupon"
        />
        <p class=${tone}>${status}</p>
      </main>
    `;
  }
}
customElements.define("plan-page", PlanPage);

const dialog = html`
  <div role="dialog" style="padding: 5px">
    <button type="button">Close</button>
  </div>
`;
render(dialog, document.body);

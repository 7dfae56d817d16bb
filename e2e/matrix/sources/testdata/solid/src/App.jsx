import { For } from "solid-js";
import { Dynamic, Portal } from "solid-js/web";
import { Card } from "./Card.jsx";

const plans = [
  { name: "Free", price: "$0" },
  { name: "Pro", price: "$49" },
  { name: "Team", price: "$99" },
];
const perks = ["Fast", "Safe", "Kind"];
const tone = "calm";
const status = "All systems go";

export default function App() {
  return (
    <main class="page">
      <h1>Plans</h1>
      <p class="lead">Pick the one that fits</p>
      <section class="plans">
        <For each={plans}>
          {(plan) => (
            <Card title={plan.name}>
              <span class="price">{plan.price} a year</span>
            </Card>
          )}
        </For>
      </section>
      <ul>
        <For each={perks}>
          {(perk) => <li>{perk}</li>}
        </For>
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
      <p class={tone}>{status}</p>
      <Dynamic component="a" title="Yearly">Yearly</Dynamic>
      <Dynamic component="a" title="Trial">Trial</Dynamic>
      <Portal>
        <div role="dialog">
          <button type="button">Close</button>
        </div>
      </Portal>
    </main>
  );
}

import { createPortal } from "preact/compat";
import { Link } from "wouter-preact";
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
        {plans.map((plan) => (
          <Card key={plan.name} title={plan.name}>
            <span class="price">{plan.price} a year</span>
          </Card>
        ))}
      </section>
      <ul>
        {perks.map((perk) => (
          <li key={perk}>{perk}</li>
        ))}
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
      <Link href="/" title="Yearly">Yearly</Link>
      <Link href="/" title="Trial">Trial</Link>
      {createPortal(
        <div role="dialog">
          <button type="button">Close</button>
        </div>,
        document.body,
      )}
    </main>
  );
}

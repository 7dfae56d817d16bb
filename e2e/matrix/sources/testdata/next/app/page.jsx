import Link from "next/link";
import { Card } from "./Card.jsx";
import { Dialog } from "./Dialog.jsx";

const plans = [
  { name: "Free", price: "$0" },
  { name: "Pro", price: "$49" },
  { name: "Team", price: "$99" },
];
const perks = ["Fast", "Safe", "Kind"];
const tone = "calm";
const status = "All systems go";

export default function Page() {
  return (
    <main className="page">
      <h1>Plans</h1>
      <p className="lead">Pick the one that fits</p>
      <section className="plans">
        {plans.map((plan) => (
          <Card key={plan.name} title={plan.name}>
            <span className="price">{plan.price} a year</span>
          </Card>
        ))}
      </section>
      <ul>
        {perks.map((perk) => (
          <li key={perk}>{perk}</li>
        ))}
      </ul>
      <div className="row">
        <b>Left</b>
      </div>
      <div className="row">
        <b>Right</b>
      </div>
      <input
        type="text"
        placeholder="Coupon"
      />
      <p className={tone}>{status}</p>
      <Link href="/" title="Yearly">Yearly</Link>
      <Link href="/" title="Trial">Trial</Link>
      <Dialog />
    </main>
  );
}

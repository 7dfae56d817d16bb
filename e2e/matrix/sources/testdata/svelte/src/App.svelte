<script>
import { Portal, Switch } from "bits-ui";
import Card from "./Card.svelte";

const plans = [
  { name: "Free", price: "$0" },
  { name: "Pro", price: "$49" },
  { name: "Team", price: "$99" },
];
const perks = ["Fast", "Safe", "Kind"];
const tone = "calm";
const status = "All systems go";
</script>

<main class="page">
  <h1>Plans</h1>
  <p class="lead">Pick the one that fits</p>
  <section class="plans">
    {#each plans as plan}
      <Card title={plan.name}>
        <span class="price">{plan.price} a year</span>
      </Card>
    {/each}
  </section>
  <ul>
    {#each perks as perk}
      <li>{perk}</li>
    {/each}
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
  <Switch.Root title="Yearly" />
  <Switch.Root title="Trial" />
  <Portal>
    <div role="dialog">
      <button type="button">Close</button>
    </div>
  </Portal>
</main>

<style>
.row {
  min-height: 20px;
}
</style>

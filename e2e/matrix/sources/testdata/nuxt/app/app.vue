<script setup>
const plans = [
  { name: "Free", price: "$0" },
  { name: "Pro", price: "$49" },
  { name: "Team", price: "$99" },
];
const perks = ["Fast", "Safe", "Kind"];
const tone = "calm";
const status = "All systems go";
</script>

<template>
  <main class="page">
    <h1>Plans</h1>
    <p class="lead">Pick the one that fits</p>
    <section class="plans">
      <Card v-for="plan in plans" :key="plan.name" :title="plan.name">
        <span class="price">{{ plan.price }} a year</span>
      </Card>
    </section>
    <ul>
      <li v-for="perk in perks" :key="perk">{{ perk }}</li>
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
    <p :class="tone">{{ status }}</p>
    <NuxtLink to="/" title="Yearly">Yearly</NuxtLink>
    <NuxtLink to="/" title="Trial">Trial</NuxtLink>
    <Teleport to="#teleports">
      <div role="dialog">
        <button type="button">Close</button>
      </div>
    </Teleport>
  </main>
</template>

<style scoped>
.row {
  min-height: 20px;
}
</style>

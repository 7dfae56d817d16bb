<script setup>
defineProps(["title"]);
</script>

<template>
  <article class="card">
    <header>
      <h2>{{ title }}</h2>
    </header>
    <div><slot /></div>
    <footer>
      <button type="button">Buy {{ title }}</button>
    </footer>
  </article>
</template>

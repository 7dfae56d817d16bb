<script>
const { title, children } = $props();
</script>

<article class="card">
  <header>
    <h2>{title}</h2>
  </header>
  <div>{@render children()}</div>
  <footer>
    <button type="button">Buy {title}</button>
  </footer>
</article>

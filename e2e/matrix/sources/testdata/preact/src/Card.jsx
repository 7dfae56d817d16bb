export function Card({ title, children }) {
  return (
    <article class="card">
      <header>
        <h2>{title}</h2>
      </header>
      <div>{children}</div>
      <footer>
        <button type="button">Buy {title}</button>
      </footer>
    </article>
  );
}

import { css, html, LitElement } from "lit";

class PlanCard extends LitElement {
  static properties = { name: {} };
  static styles = css`* { margin: 0; padding: 5px; font-size: 12px }`;

  render() {
    return html`
      <article class="card">
        <header>
          <h2>${this.name}</h2>
        </header>
        <div><slot></slot></div>
        <footer>
          <button type="button">Buy ${this.name}</button>
        </footer>
      </article>
    `;
  }
}
customElements.define("plan-card", PlanCard);

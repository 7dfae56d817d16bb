import { Component, input } from "@angular/core";

@Component({
  selector: "app-card",
  template: `
    <article class="card">
      <header>
        <h2>{{ name() }}</h2>
      </header>
      <div><ng-content /></div>
      <footer>
        <button type="button">Buy {{ name() }}</button>
      </footer>
    </article>
  `,
})
export class Card {
  name = input("");
}

/** Runs in a page: builds random lists, edits them at random, and asks for one element again. */
import { find, locate } from "../../extension/probe/locate";
import { Random } from "./random";

const CLASSES = ["", "item", "muted", "wide"];
/** What rows have in common. Only its name tells a row, and these parts of it, from the next. */
const PARTS = ['<button class="remove">Remove</button>', '<i class="icon"></i>', '<span class="price">$9</span>'];

export const EDITS = ["delete", "insert", "reorder", "wrap", "class", "text"] as const;

class Trial {
  private names = 0;
  /** The row that each element was made in, and the element that holds that row's name. */
  private readonly labels = new Map<Element, Element>();
  private readonly rows = new Set<Element>();
  private readonly parts: string;

  constructor(private readonly random: Random) {
    this.parts = PARTS.filter(() => random.below(3) > 0).join("");
    document.body.replaceChildren();
    for (let lists = 1 + random.below(3); lists > 0; lists--) {
      const list = document.body.appendChild(document.createElement("section"));
      for (let rows = 2 + random.below(random.of([3, 11])); rows > 0; rows--) list.append(this.row());
    }
  }

  private name() {
    return `Name ${this.names++}`;
  }

  private row() {
    const row = document.createElement("article");
    row.className = "item";
    row.innerHTML = `<h3>${this.name()}</h3>${this.parts}`;
    for (const element of [row, ...row.children]) this.labels.set(element, row.children[0]);
    this.rows.add(row);
    return row;
  }

  /** An element of some row, and more often than not one at or around the target. */
  any(near?: Element) {
    const all = [...this.labels.keys()].filter((element) => element.isConnected);
    const close = all.filter((element) => this.labels.get(element) === this.labels.get(near));
    return this.random.of(close.length > 0 && this.random.below(2) === 0 ? close : all);
  }

  edit(kind: (typeof EDITS)[number], target: Element) {
    const element = this.any(target);
    if (!element) return;
    const row = element.closest("article");
    const side = this.random.of(["before", "after"] as const);
    if (kind === "delete") element.remove();
    if (kind === "insert") row[side](this.row());
    if (kind === "reorder") {
      const other = this.any().closest("article");
      if (other !== row) other[side](row);
    }
    if (kind === "class") element.className = this.random.of(CLASSES);
    if (kind === "text") (this.rows.has(element) ? this.labels.get(element) : element).textContent = this.name();
    if (kind === "wrap") {
      const wrapper = document.createElement("div");
      element.replaceWith(wrapper);
      wrapper.append(element);
    }
  }

  /** The name that an element goes by: that of its row, while the row has one. */
  nameOf(element: Element) {
    const label = this.labels.get(element);
    return label?.isConnected ? label.textContent : undefined;
  }
}

/**
 * A new row in place of a deleted one cannot be told from a renamed row, by us or by a person. So a
 * wrong answer is another element that still goes by its old name, or any other while the target does.
 */
function attempt(seed: number, edits: number) {
  const random = new Random(seed);
  const trial = new Trial(random);
  const target = trial.any();
  const all = [...document.body.querySelectorAll("*")];
  const before = new Map(all.map((element) => [element, `${trial.nameOf(element)} ${element.textContent}`]));
  const unchanged = (element: Element) => before.get(element) === `${trial.nameOf(element)} ${element.textContent}`;
  const locator = JSON.parse(JSON.stringify(locate(target)));
  const kinds = Array.from({ length: edits }, () => random.of(EDITS));
  for (const kind of kinds) trial.edit(kind, target);

  const found = find(locator);
  const intact = target.isConnected && unchanged(target);
  if (found === target) return { verdict: "found" };
  if (!found) return { verdict: intact ? "missed" : target.isConnected ? "changed and missed" : "gone" };
  if (!intact && !unchanged(found)) return { verdict: "cannot be told" };
  const story = `seed ${seed}, ${kinds} (target ${intact ? "intact" : "changed"}): ${found.localName} "${trial.nameOf(found)} ${found.textContent}"`;
  return { verdict: "wrong", story: `${story} for ${target.localName} "${before.get(target)}"` };
}

export const findAgain = (element: Element) => find(locate(element));

/** Counts the verdicts of as many trials, each with that many edits, and tells the first wrong ones. */
export function reshuffle(trials: number, edits: number) {
  const counts: Record<string, number> = {};
  const wrong: string[] = [];
  for (let seed = 0; seed < trials; seed++) {
    const { verdict, story } = attempt(seed, edits);
    counts[verdict] = (counts[verdict] ?? 0) + 1;
    if (story && wrong.length < 8) wrong.push(story);
  }
  return { counts, wrong };
}

/** Attributes that Astro and other tools' bundler plugins write. */
import type { Hint } from "../protocol/wire.gen";
import { hintAt } from "./reader";

const NAMES = ["data-source-loc", "data-insp-path", "data-tsd-source", "data-v-inspector"];

export function* attributes(element: Element): Generator<Hint> {
  const read = (name: string): string => element.getAttribute(name) ?? "";
  for (const place of [...NAMES.map(read), `${read("data-astro-source-file")}:${read("data-astro-source-loc")}`]) {
    const hint = hintAt(place);
    if (hint) yield hint;
  }
}

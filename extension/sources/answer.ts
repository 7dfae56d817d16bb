/** The readers say where a framework thinks an element is written. They change nothing, and run none of the app's components. */
import { HINTS, MAX_HINTS, READ, RETIRE } from "../protocol/hints";
import type { Hint } from "../protocol/wire.gen";
import { angular } from "./angular";
import { attributes } from "./attributes";
import { preact } from "./preact";
import { react } from "./react";
import { svelte } from "./svelte";
import { vue } from "./vue";

function hintsOf(element: Element): Hint[] {
  const [annotated = [], ...frameworks] = [attributes, react, vue, svelte, angular, preact].map((reader) => {
    try {
      return reader(element).take(MAX_HINTS).toArray();
    } catch {
      return []; // a framework's insides have changed, and the bridge searches instead
    }
  });
  const [own, ...callers] = frameworks.find(([first]) => first && !first.around) ?? frameworks.flat();
  const [marked] = annotated;
  // A library's element may have been handed the attribute of the tag that uses it, which callers has too.
  if (marked && (!own?.line || own.around)) return [{ ...marked, owner: own?.owner }, ...callers];
  return own ? [own, ...callers] : [];
}

export function answerProbe(): void {
  dispatchEvent(new Event(RETIRE));
  const life = new AbortController();
  addEventListener(RETIRE, () => life.abort(), life);
  addEventListener(
    READ,
    (event) => {
      const [element] = event.composedPath();
      if (!(element instanceof Element)) return;
      element.dispatchEvent(new CustomEvent(HINTS, { detail: JSON.stringify(hintsOf(element)) }));
    },
    { capture: true, signal: life.signal },
  );
}

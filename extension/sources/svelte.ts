/** Svelte 4 and 5. */
import type { Hint } from "../protocol/wire.gen";

interface Place {
  file: string;
  line: number;
  /** Counts from 0. */
  column?: number;
  /** Only Svelte 4 has this, and it counts lines from 0. */
  char?: number;
}

/** A block or a component's use that was being rendered when the element was made. */
interface Frame extends Place {
  type: string;
  componentTag?: string;
  parent?: Frame | null;
}

function hintOf({ file, line, column, char }: Place): Hint {
  return {
    file,
    line: char === undefined ? line : line + 1,
    column: column === undefined ? undefined : column + 1,
    renewed: true,
    owner: /([^/\\]+)\.\w+$/.exec(file)?.[1],
  };
}

function metaOf(element: Element): { loc: Place; parent?: Frame | null } | undefined {
  return Reflect.get(element, "__svelte_meta");
}

export function* svelte(element: Element): Generator<Hint> {
  // What `{@html}` makes has no place, or only its outermost elements have.
  let placed = element;
  while (!metaOf(placed) && placed.parentElement) placed = placed.parentElement;
  const meta = metaOf(placed);
  if (!meta) return;
  yield { ...hintOf(meta.loc), around: placed !== element };
  // A snippet is rendered inside components that did not write it. They end with the next frame in its own file.
  let { file } = meta.loc;
  let borrowed = false;
  for (let at = meta.parent; at; at = at.parent) {
    if (at.type === "render" && at.file !== file) borrowed = true;
    else if (borrowed) borrowed = at.file !== file;
    else if (at.type === "component") {
      yield { ...hintOf(at), component: { tag: at.componentTag ?? "" } };
      file = at.file;
    }
  }
}

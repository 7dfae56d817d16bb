/** React 18 and 19, with Next.js and its Server Components. */
import type { Hint, Markup } from "../protocol/wire.gen";
import { nestOf, type Template } from "./nest";
import { componentOf, type JsxSource, jsxHint, nameOf, type Props } from "./reader";
import { callIn } from "./stack";

/** A fiber, or the record of a Server Component, which has the names without underscores. */
interface Fiber {
  type?: unknown;
  memoizedProps?: Props | null;
  return?: Fiber | null;
  child?: Fiber | null;
  sibling?: Fiber | null;
  /** React keeps two copies of each fiber, and a pointer may lead to either. */
  alternate?: Fiber | null;
  _debugSource?: JsxSource | null;
  _debugStack?: Error | null;
  _debugOwner?: Fiber | null;
  name?: string;
  props?: Props | null;
  debugStack?: Error | null;
  owner?: Fiber | null;
}

function* linked(first: Fiber | null | undefined, by: "return" | "sibling"): Generator<Fiber> {
  for (let at = first; at; at = at[by]) yield at;
}

function markupOf({ name, type, memoizedProps, props }: Fiber): Markup {
  return componentOf(typeof type === "string" ? type : (name ?? nameOf(type)), memoizedProps ?? props);
}

function nestAround(fiber: Fiber, owner: Fiber): Markup[] {
  const line = linked(fiber, "return").toArray();
  const onLine = new Map(line.map((at) => [at.alternate, at]));
  const template: Template<Fiber> = {
    children: ({ child }) => linked(child, "sibling").map((at) => onLine.get(at) ?? at),
    writes: ({ _debugOwner: its, type }) =>
      Boolean(its && (its === owner || its === owner.alternate) && (typeof type === "string" || nameOf(type))),
    markup: markupOf,
  };
  return template.writes(fiber) ? nestOf(template, line) : [];
}

export function* react(element: Element): Generator<Hint> {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
  const own = key ? (Reflect.get(element, key) as Fiber) : undefined;
  // A production build has no owners, and names that mean nothing.
  if (own?._debugOwner === undefined) return;
  for (let at: Fiber | null | undefined = own; at; ) {
    const owner: Fiber | null | undefined = at._debugOwner ?? at.owner;
    const place = at._debugSource ? jsxHint(at._debugSource) : callIn((at._debugStack ?? at.debugStack)?.stack);
    yield {
      ...place,
      owner: owner?.name ?? nameOf(owner?.type),
      component: at === own ? undefined : markupOf(at),
      nest: owner ? nestAround(at, owner) : undefined,
    };
    at = owner;
  }
}

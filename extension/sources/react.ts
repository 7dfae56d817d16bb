/** React 18 and 19, with Next.js and its Server Components. */
import type { Hint } from "../protocol/wire.gen";
import { componentOf, type JsxSource, jsxHint, nameOf, type Props } from "./reader";

/** A fiber, or the record of a Server Component, which has the names without underscores. */
interface Fiber {
  type?: unknown;
  memoizedProps?: Props | null;
  return?: Fiber | null;
  _debugSource?: JsxSource | null;
  _debugStack?: Error | null;
  _debugOwner?: Fiber | null;
  name?: string;
  props?: Props | null;
  debugStack?: Error | null;
  owner?: Fiber | null;
}

/** The call that made an element: the frame under the JSX function's own. */
function callOf(error: Error | null | undefined): Hint | undefined {
  const frame = error?.stack?.split("\n").filter((line) => /^\s+at |@/.test(line))[1] ?? "";
  const [, script, line, column] = /([a-z][\w-]*:\/\/.+):(\d+):(\d+)\)?$/.exec(frame) ?? [];
  // Past 10,000 elements a second, React gives all the same made-up stack.
  if (!script || error?.stack?.includes("UnknownOwner")) return undefined;
  return { script, line: Number(line), column: Number(column) };
}

export function* react(element: Element): Generator<Hint> {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$"));
  const own = key ? (Reflect.get(element, key) as Fiber) : undefined;
  // A production build has no owners, and names that mean nothing.
  if (own?._debugOwner === undefined) return;
  for (let at: Fiber | null | undefined = own; at; ) {
    const owner: Fiber | null | undefined = at._debugOwner ?? at.owner;
    const place = at._debugSource ? jsxHint(at._debugSource) : callOf(at._debugStack ?? at.debugStack);
    yield {
      ...place,
      owner: owner?.name ?? nameOf(owner?.type),
      component: at === own ? undefined : componentOf(at.name ?? nameOf(at.type), at.memoizedProps ?? at.props),
    };
    at = owner;
  }
}

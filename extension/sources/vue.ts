/** Vue 3 and Nuxt. */
import type { Hint } from "../protocol/wire.gen";
import { componentOf, hintAt, type Props } from "./reader";

interface Component {
  __file?: string;
  __name?: string;
  name?: string;
}

interface VNode {
  type: Component | string;
  props?: Props | null;
  /** The instance in whose template it is written, which for slot content is not its parent. */
  ctx?: { type: Component; vnode: VNode } | null;
}

function nameOf(type: Component | string | undefined): string | undefined {
  if (typeof type !== "object") return undefined;
  return type.name ?? type.__name ?? /([^/\\]+)\.\w+$/.exec(type.__file ?? "")?.[1];
}

/** The line that Vue's or Nuxt's developer tools have recorded, if either is on. */
function lineOf({ props }: VNode): Hint | undefined {
  const tracer = Reflect.get(globalThis, "__vue_tracer__") as { vnodeToPos?: WeakMap<object, [string, number]> };
  const traced = props && tracer?.vnodeToPos?.get(props);
  return traced ? { line: traced[1] } : hintAt(String(props?.__v_inspector));
}

export function* vue(element: Element): Generator<Hint> {
  // Vue sets a long static run as HTML, so that only the element around it has a vnode.
  let holder: Element | null = element;
  while (holder && !("__vnode" in holder)) holder = holder.parentElement;
  const own = holder && (Reflect.get(holder, "__vnode") as VNode);
  for (let at = own; at?.ctx; at = at.ctx.vnode) {
    const file = at.ctx.type.__file;
    const line = at === own && holder !== element ? undefined : lineOf(at)?.line;
    const component = at === own ? undefined : componentOf(nameOf(at.type), at.props);
    if (file) yield { file, line, owner: nameOf(at.ctx.type), component };
  }
}

/** Vue 3 and Nuxt. */
import type { Hint, Markup } from "../protocol/wire.gen";
import { nestOf, type Template } from "./nest";
import { componentOf, hintAt, type Props } from "./reader";

/** How many vnodes are searched for one. */
const MAX_VISITS = 20_000;

interface Component {
  __file?: string;
  __name?: string;
  name?: string;
  components?: Props;
}

interface Instance {
  type: Component;
  vnode: VNode;
  subTree: VNode;
  devtoolsRawSetupState?: Props;
  appContext: { components: Props };
}

interface VNode {
  type: Component | string | symbol;
  props?: Props | null;
  /** Vnodes, a text, or a component's slots. */
  children?: unknown;
  el?: Node | null;
  component?: Instance | null;
  suspense?: { activeBranch: VNode | null } | null;
  /** The instance in whose template it is written, which for slot content is not its parent. */
  ctx?: Instance | null;
}

/** The compiler names a component after its file, which says nothing if that is a folder's index. */
function nameOf({ name, __name, __file = "" }: Component): string | undefined {
  return name ?? /([^/\\]+?)(?:[/\\]index)?\.\w+$/.exec(__file)?.[1] ?? __name;
}

/** A tag's name in its template is the one that the component was imported or registered under. */
function markupOf({ type, props, ctx }: VNode): Markup {
  if (typeof type === "string" || typeof type === "symbol") return componentOf(String(type), props);
  const known = [ctx?.devtoolsRawSetupState, ctx?.type.components, ctx?.appContext.components]
    .flatMap((names) => Object.entries(Object.getOwnPropertyDescriptors(names ?? {})))
    .find(([, { value }]) => value === type);
  return componentOf(known?.[0] ?? nameOf(type), props);
}

function templateOf(owner: Instance): Template<VNode> {
  return {
    children({ component, suspense, children }) {
      // A component that was given no slots renders nothing of its user's.
      if (component) return children ? [component.subTree] : [];
      const below: unknown[] = suspense ? [suspense.activeBranch] : Array.isArray(children) ? children : [];
      return below.filter((child): child is VNode => typeof child === "object" && child !== null && "type" in child);
    },
    writes: ({ ctx, type }) => ctx === owner && typeof type !== "symbol",
    markup: markupOf,
  };
}

/** Vnodes do not point at their parents, so the way to one is searched from its template's root. */
function nestAround(target: VNode, owner: Instance): Markup[] {
  const template = templateOf(owner);
  let visits = 0;
  const lineFrom = (node: VNode): VNode[] | undefined => {
    if (node.type === target.type && node.el === target.el) return [node];
    for (const child of ++visits < MAX_VISITS ? template.children(node) : []) {
      const line = lineFrom(child);
      if (line) return [...line, node];
    }
    return undefined;
  };
  return nestOf(template, lineFrom(owner.subTree) ?? []);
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
  let own = holder && (Reflect.get(holder, "__vnode") as VNode);
  // After an update, a component's root may have the component's vnode in place of its own.
  while (own?.component?.subTree.el === holder) own = own.component.subTree;
  for (let at = own; at?.ctx; at = at.ctx.vnode) {
    const file = at.ctx.type.__file;
    if (!file) continue;
    const hint = { file, owner: nameOf(at.ctx.type) };
    if (at === own && holder !== element) yield hint;
    else {
      const component = at === own && typeof at.type !== "object" ? undefined : markupOf(at);
      yield { ...hint, line: lineOf(at)?.line, component, nest: nestAround(at, at.ctx) };
    }
  }
}

/** Preact, whose published code has short names for a vnode's parts. */
import type { Hint } from "../protocol/wire.gen";
import { componentOf, type JsxSource, jsxHint, nameOf, type Props } from "./reader";

interface VNode {
  type: unknown;
  props?: Props;
  __source?: JsxSource;
  /** Its children, element, parent, component and, with preact/debug, owner. */
  __k?: (VNode | null)[] | null;
  __e?: Node | null;
  __?: VNode | null;
  __c?: object | null;
  __o?: VNode | null;
}

function treeIn(container: unknown): VNode[] {
  const root = (container as { __k?: VNode } | null | undefined)?.__k;
  return root && !Array.isArray(root) ? [root] : [];
}

/** Elements do not point at their vnodes, so the search comes from the roots, past what cannot hold it. */
function find(vnodes: (VNode | null)[], element: Element, prune: boolean): VNode | undefined {
  for (const vnode of vnodes) {
    if (!vnode) continue;
    if (typeof vnode.type === "string") {
      if (vnode.__e === element) return vnode;
      if (prune && !vnode.__e?.contains(element)) continue;
    }
    // A portal renders into a stand-in container that its component keeps.
    const portals = prune ? [] : Object.values(vnode.__c ?? {}).flatMap(treeIn);
    const found = find([...(vnode.__k ?? []), ...portals], element, prune);
    if (found) return found;
  }
  return undefined;
}

/** Preact copies a vnode that is rendered twice, without its source. The first is still among an ancestor's props. */
function written(vnode: VNode): VNode {
  const among = (children: unknown): VNode | undefined =>
    ([children].flat(Infinity) as (VNode | null | undefined)[])
      .values()
      .map((child) => child?.props && (child.props === vnode.props ? child : among(child.props.children)))
      .find((found) => found?.__source);
  for (let above = vnode.__source ? null : vnode.__; above; above = above.__) {
    const first = among(above.props?.children);
    if (first) return first;
  }
  return vnode;
}

function ownerOf(vnode: VNode): VNode | null | undefined {
  let above = vnode.__;
  while (above && !nameOf(above.type)) above = above.__;
  return vnode.__o ?? above;
}

export function* preact(element: Element): Generator<Hint> {
  const around: Element[] = [];
  for (let at = element.parentElement; at; at = at.parentElement) around.push(at);
  const roots = [...new Set([...around, ...document.body.children])].flatMap(treeIn);
  const own = find(roots, element, true) ?? find(roots, element, false);
  for (let at = own && written(own); at; ) {
    const owner = ownerOf(at);
    const component = typeof at.type === "string" ? undefined : componentOf(nameOf(at.type), at.props);
    yield { ...(at.__source && jsxHint(at.__source)), owner: nameOf(owner?.type), component };
    at = owner ? written(owner) : undefined;
  }
}

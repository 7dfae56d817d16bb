import { isStill, since } from "../protocol/box";
import type { Node, SnapshotQuery, Tree } from "../protocol/wire.gen";
import { idOf, testIdOf } from "./anchors";
import { boxOf, childrenOf } from "./dom";
import { layoutOf, nodeOf, pageOf } from "./node";
import { withoutPreviews } from "./rest";
import { selectOne } from "./select";
import { ownText } from "./text";

/** A little more than fits in a result. */
const MAX_NODES = 220;
/** A long list must leave room for the rest of the page, unless it is what was asked for. */
const MAX_CHILDREN = 12;

/** Looks through wrappers that add nothing: no name, no text, and one child of the same size. */
function unwrapped(element: Element): Element {
  const [only, second] = element.childElementCount <= 1 ? childrenOf(element) : [];
  if (!only || second || !/^(div|span)$/.test(element.localName)) return element;
  const plain = !idOf(element) && !testIdOf(element) && !ownText(element, 1) && !layoutOf(element);
  return plain && isStill(since(boxOf(only), boxOf(element))) ? unwrapped(only) : element;
}

/** The layout tree, level by level, so that what is left out is the deepest part. */
export function tree({ selector, maxDepth }: SnapshotQuery): Tree {
  const root = selector ? selectOne(selector) : (document.body ?? document.documentElement);
  return withoutPreviews(() => {
    const nodes: Node[] = [];
    const queue: { element: Element; depth: number; parent?: string }[] = [{ element: root, depth: 0 }];
    for (const { element, depth, parent } of queue) {
      const node = { ...nodeOf(element, ownText(element, 60)), parent };
      const children = childrenOf(element);
      const isDrawing = element instanceof SVGElement && !(root instanceof SVGElement);
      const most = depth === maxDepth || isDrawing ? 0 : depth === 0 ? MAX_NODES / 2 : MAX_CHILDREN;
      const kept = children.slice(0, Math.min(most, MAX_NODES - queue.length));
      queue.push(...kept.map((child) => ({ element: unwrapped(child), depth: depth + 1, parent: node.ref })));
      nodes.push({ ...node, more: children.length - kept.length || undefined });
    }
    return { page: pageOf(), nodes };
  });
}

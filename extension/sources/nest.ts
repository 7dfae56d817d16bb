/** Where a tag stands among the others of its template, which tells twins apart when no line is known. */
import { MAX_NEST } from "../protocol/hints";
import type { Markup } from "../protocol/wire.gen";

/** How many nodes are visited to count one tag's siblings. */
const MAX_VISITS = 2000;

/** A framework's rendered tree, as one template sees it. */
export interface Template<N> {
  children(node: N): Iterable<N>;
  /** Whether the node is a tag of this template, rather than a part of what such a tag renders. */
  writes(node: N): boolean;
  markup(node: N): Markup;
}

/** The template's next tags below a node; nothing if there are too many nodes to tell. */
function tagsIn<N>(template: Template<N>, parent: N): N[] {
  const tags: N[] = [];
  let visits = 0;
  const visit = (node: N): boolean => {
    if (node !== parent && template.writes(node)) return tags.push(node) < MAX_VISITS;
    return ++visits < MAX_VISITS && Iterator.from(template.children(node)).every(visit);
  };
  return visit(parent) ? tags : [];
}

/** line is a node of the template and its rendered ancestors, innermost first. */
export function nestOf<N extends { type?: unknown }>(template: Template<N>, line: Iterable<N>): Markup[] {
  const tags = Iterator.from(line)
    .filter(template.writes)
    .take(MAX_NEST + 1)
    .toArray();
  return tags.slice(0, MAX_NEST).map((tag, up) => {
    const parent = tags[up + 1];
    const twins = parent ? tagsIn(template, parent).filter(({ type }) => type === tag.type) : [];
    return { ...template.markup(tag), nth: twins.indexOf(tag) + 1, of: twins.length };
  });
}

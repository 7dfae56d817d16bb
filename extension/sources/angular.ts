/** Angular, which names the class whose template has an element, and no line. */
import type { Hint } from "../protocol/wire.gen";
import { componentOf } from "./reader";

interface Instance {
  constructor: { ɵcmp?: { debugInfo?: { className: string; filePath?: string } | null } };
}

interface Debugging {
  getOwningComponent?(element: Element): Instance | null;
  getHostElement(component: Instance): Element;
}

export function* angular(element: Element): Generator<Hint> {
  const ng = Reflect.get(globalThis, "ng") as Debugging | undefined;
  const seen = new Set<Element>();
  for (let at = element; !seen.has(at); ) {
    seen.add(at);
    const owner = ng?.getOwningComponent?.(at);
    if (!ng || !owner) return;
    const info = owner.constructor.ɵcmp?.debugInfo;
    const attrs = Object.fromEntries([...at.attributes].map(({ name, value }) => [name, value]));
    const component = at === element ? undefined : componentOf(at.localName, attrs);
    if (info?.filePath) yield { file: info.filePath, owner: info.className, component };
    at = ng.getHostElement(owner);
  }
}

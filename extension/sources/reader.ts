/** What the readers share. */
import { MAX_TEXT } from "../protocol/hints";
import type { Hint, Markup } from "../protocol/wire.gen";

export type Props = Record<string, unknown>;

/** What is in a form field is never read. */
const FIELD = /^(default|model)?-?value$/i;

/** A component's use, as its props tell it. */
export function componentOf(tag: string | undefined, props: Props | null | undefined): Markup {
  const text = (value: unknown): string => (typeof value === "string" || typeof value === "number" ? `${value}` : "");
  // Descriptors, since React warns when its key is read.
  const values = Object.entries(Object.getOwnPropertyDescriptors(props ?? {})).slice(0, 40);
  const { children, ...attrs } = Object.fromEntries(
    values.map(([name, { value }]) => [
      name,
      FIELD.test(name)
        ? ""
        : (name === "children" ? [value].flat().map(text).join("") : text(value)).slice(0, MAX_TEXT),
    ]),
  );
  return { tag: tag ?? "", attrs, text: children };
}

/** The name of a function component, or of the one that memo or forwardRef wraps. */
export function nameOf(type: unknown): string | undefined {
  if (!type || typeof type === "string") return undefined;
  const { displayName, name, render, type: inner } = type as Props;
  const own = displayName || name;
  return typeof own === "string" ? own : nameOf(render ?? inner);
}

/** Reads "path:line:column", which some tools follow with the tag's name. */
export function hintAt(place: string): Hint | undefined {
  const [, file, line] = /^(.+?):(\d+)(?::\d+)?(?::[^:]*)?$/.exec(place) ?? [];
  return file ? { file, line: Number(line) } : undefined;
}

/** What a JSX compiler records in development. */
export interface JsxSource {
  fileName: string;
  lineNumber: number;
  columnNumber?: number;
}

export function jsxHint({ fileName, lineNumber, columnNumber }: JsxSource): Hint {
  return { file: fileName, line: lineNumber, column: columnNumber, shifted: true };
}

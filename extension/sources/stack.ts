/** Reads the stack traces that React keeps, as Chromium and Firefox write them. */
import type { Hint } from "../protocol/wire.gen";

/** The call that made an element: the frame under the JSX function's own. */
export function callIn(stack = ""): Hint | undefined {
  // Past 10,000 elements a second, React gives all the same made-up stack.
  if (stack.includes("UnknownOwner")) return undefined;
  const frame = stack.split("\n").filter((line) => /^\s+at |@/.test(line))[1] ?? "";
  const start = frame.search(/(?<![\w-])[a-z][\w-]*:\/\//);
  const end = /:(\d{1,9}):(\d{1,9})\)?$/.exec(frame);
  // The figures of evaluated code are not those of the script that evaluated it.
  if (start < 0 || !end || end.index < start || /\(eval at | line \d+ > /.test(frame)) return undefined;
  return { script: frame.slice(start, end.index), line: Number(end[1]), column: Number(end[2]) };
}

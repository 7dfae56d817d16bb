/** Selectors as the browser writes them back, which is always well formed. */

const TOKEN = /\\.|"(?:\\.|[^"\\])*"|[()[\],]/gs;

/** Splits a list at its own commas, and ends at the bracket that closes it, if it is inside one. */
function readList(text: string): { items: string[]; end: number } {
  const items: string[] = [];
  let [depth, start, end] = [0, 0, text.length];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "(" || token === "[") depth++;
    if ((token === ")" || token === "]") && --depth < 0) {
      end = index;
      break;
    }
    if (token === "," && depth === 0) {
      items.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return { items: [...items, text.slice(start, end).trim()], end };
}

export const splitList = (list: string): string[] => readList(list).items;

const ID = 1e6;
const CLASS = 1e3;
const PART = /(::?|[#.])?((?:[-\w\u0080-\uffff]|\\[\da-f]{1,6} ?|\\.)+)(\()?|\[/is;

/** The specificity of the most specific selector of a list, as one number that orders like it. */
export function specificity(list: string): number {
  return Math.max(...splitList(list).map(ofSelector));
}

function ofSelector(selector: string): number {
  let [rest, sum] = [selector, 0];
  for (let part = PART.exec(rest); part; part = PART.exec(rest)) {
    const [whole, mark, name = "", opens] = part;
    rest = rest.slice(part.index + whole.length);
    let inner = "";
    if (opens || whole === "[") {
      const { end } = readList(rest);
      [inner, rest] = [rest.slice(0, end), rest.slice(end + 1)];
    }
    if (mark === "#") sum += ID;
    else if (mark === "." || whole === "[") sum += CLASS;
    else if (mark !== ":") sum += 1 + (name === "slotted" ? specificity(inner) : 0);
    else if (/^(is|not|has)$/.test(name)) sum += specificity(inner);
    else if (name.startsWith("host")) sum += CLASS + specificity(inner);
    else if (name !== "where") sum += CLASS + specificity(/ of (.+)/s.exec(inner)?.[1] ?? "");
  }
  return sum;
}

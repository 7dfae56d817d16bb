/** Which of an element's classes say what it is. */

/** Utilities with a variant or a value of their own, such as `md:flex`, and the hashes that scope styles. */
const UNREADABLE = /[:[(/.!@*]|^(svelte|astro|jsx|css|sc|emotion)-(?=.*[\dA-Z])|^ng-/;

/** Classes that say how an element looks, as Tailwind's do, and nothing of what it is. */
export const UTILITY = new RegExp(
  [
    UNREADABLE,
    /^(absolute|relative|fixed|sticky|block|inline|hidden|flex|grid|grow|shrink|border|rounded|shadow|transition|truncate|peer|group|sr-only)$/,
    /^-?([mp][xytrblse]?|[wh]|size|(gap|space|inset)(-[xy])?|top|right|bottom|left|z|grow|shrink|border|ring|duration|opacity)-(\d+|px|full|auto|screen)$/,
    /^(bg|rounded|shadow|font|items|justify|shrink|flex|grid-(cols|rows)|(col|row)-span|inline|outline|cursor|transition|appearance|whitespace|overflow|leading|tracking|m(in|ax)-[wh])-/,
    /^(text|border|ring|fill|stroke)-([a-z]+-\d+|\d?xl|xs|sm|base|lg|white|black|current|transparent|left|center|right)$|^border-[xytrbl]$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

/** An element's name for people: its kind with its id, else with the first class that tells most. */
export function shortName(kind: string, id: string | undefined, classes = ""): string {
  if (id) return `${kind}#${id}`;
  const readable = classes.split(" ").filter((name) => name && !UNREADABLE.test(name));
  const name = readable.find((one) => !UTILITY.test(one)) ?? readable[0];
  return name ? `${kind}.${name}` : kind;
}

/** Tells a renamed row from another row that has taken its place, by the text that each had before. */
import type { Phrases } from "../protocol/wire.gen";
import { ownerOf } from "./dom";
import { ownText, wordsOf } from "./text";

const NEIGHBOURS = 40;
const ELEMENTS_READ = 30;
const LONGEST = 40;
const MAX_OTHERS = 100;

function phrasesIn(part: Element): string[] {
  const phrases: string[] = [];
  const walker = document.createTreeWalker(part, NodeFilter.SHOW_ELEMENT);
  for (let at: Node | null = part; at instanceof Element && phrases.length < ELEMENTS_READ; at = walker.nextNode()) {
    phrases.push(at.firstElementChild ? ownText(at, LONGEST) : wordsOf(at).slice(0, LONGEST).toWellFormed());
  }
  return phrases.filter(Boolean);
}

/** The others of a list that stand nearest to one of them, the nearest first. */
export function nearest(element: Element, list: Element[]): Element[] {
  const at = list.indexOf(element);
  const pairs = Array.from({ length: at < 0 ? 0 : NEIGHBOURS }, (_, step) => [
    list[at - step - 1],
    list[at + step + 1],
  ]);
  return pairs.flat().filter((other) => other !== undefined);
}

export function phrasesAround(row: Element, neighbours: Element[]): Phrases {
  const own = new Set(phrasesIn(row));
  const others = new Set(neighbours.filter((other) => !other.contains(row) && !row.contains(other)).flatMap(phrasesIn));
  return {
    own: [...own].filter((phrase) => !others.has(phrase)),
    others: [...others].filter((phrase) => !own.has(phrase)).slice(0, MAX_OTHERS),
    shared: [...own].filter((phrase) => others.has(phrase)),
  };
}

export type Whose = "own" | "another's" | "unknown";

/** Whose row an element is in, by the first text that tells anything: in it, or else around it. */
export function whose(element: Element, phrases: Phrases | undefined, around: boolean): Whose {
  const { own = [], others = [], shared = [] } = phrases ?? {};
  for (let at: Element | null = element; at; at = around ? ownerOf(at) : null) {
    const telling = phrasesIn(at).filter((phrase) => !shared.includes(phrase));
    const has = (known: string[]): boolean => telling.some((phrase) => known.includes(phrase));
    if (has(own) !== has(others)) return has(own) ? "own" : "another's";
    if (telling.length > 0) break;
  }
  return "unknown";
}

/** Joins a figure to a sign that has a box of its own beside it, as each item of a flex row has. */

const SIGN = /^(?!\|)[\p{Sm}\p{Pd}%‰():/.,]{1,3}$/u;
const CLOSING = /^[%‰)]/;
const STARTS_FIGURE = /^\s*[\p{N}\p{Sc}]/u;
const ENDS_FIGURE = /[\p{N}\p{Sc}%]\s*$/u;
/** Texts that are further apart than this share of their height do not read as one. */
const REACH = 0.8;
/** A narrower gap is no space. */
const SPACE = 2;

function rectOf(node: Text): DOMRect {
  const range = new Range();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** The gap between two texts that read as one; else infinite. */
function gapBetween(a: Text, b: Text): number {
  const [one, other] = [rectOf(a), rectOf(b)];
  const gap = Math.round(Math.max(other.left - one.right, one.left - other.right));
  const level = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  const together = level > Math.min(one.height, other.height) / 2 && gap <= REACH * Math.max(one.height, other.height);
  return together ? gap : Infinity;
}

const spaceFor = (gap: number): string => (gap > SPACE ? " " : "");

/** Hears a page's texts in order, and gives each sign to the nearer figure. */
export class Figures {
  /** The last text that was listed, and the entry that it went into. */
  private last: { node: Text; entry: { text?: string } } | null = null;
  /** A sign that the next figure may take, its gap to the last one, and that one's text without it. */
  private loose: { node: Text; gap: number; without?: string } | null = null;

  listed(node: Text, entry: { text?: string }): void {
    this.last = { node, entry };
    this.loose = null;
  }

  /** Hears of a text that is in a block with no words. */
  lone(node: Text): void {
    const sign = node.data.trim();
    if (!SIGN.test(sign)) return;
    const { last } = this;
    const without = last?.entry.text;
    const gap = last && ENDS_FIGURE.test(without ?? "") ? gapBetween(last.node, node) : Infinity;
    if (last && gap < Infinity) {
      last.entry.text += spaceFor(gap) + sign;
      last.node = node;
    }
    this.loose = CLOSING.test(sign) ? null : { node, gap, without };
  }

  /** The sign that belongs before a text which starts a block. */
  before(node: Text): string {
    const { loose, last } = this;
    const gap = loose && STARTS_FIGURE.test(node.data) ? gapBetween(loose.node, node) : Infinity;
    if (!loose || gap === Infinity || gap > loose.gap) return "";
    if (last) last.entry.text = loose.without;
    return loose.node.data.trim() + spaceFor(gap);
  }
}

/** Seeded choices, the same on every run. It also runs in a page. */
export class Random {
  constructor(private state: number) {}

  /** A whole number from 0 up to, and not including, limit. */
  below(limit: number) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    // Seeds that are neighbours would otherwise start alike.
    const mixed = Math.imul(this.state ^ (this.state >>> 15), 0x2c1b3c6d) >>> 0;
    return Math.floor((mixed / 2 ** 32) * limit);
  }

  of<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)];
  }
}

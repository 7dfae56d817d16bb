type Prefixed<S, P extends string> = S[Extract<keyof S, `${P}:${string}`>];

/** New values by key; null for a key that has gone. */
export type Changes = Record<string, unknown>;

/** A copy of what a storage area holds, which can be read without waiting. */
export class Copy<S> {
  values: Changes = {};

  take(changes: Changes): void {
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) delete this.values[key];
      else this.values[key] = value;
    }
  }

  get<K extends keyof S & string>(key: K): S[K] | undefined {
    return this.values[key] as S[K] | undefined;
  }

  all<P extends string>(prefix: P): Prefixed<S, P>[] {
    return Object.keys(this.values)
      .filter((key) => key.startsWith(`${prefix}:`))
      .map((key) => this.values[key] as Prefixed<S, P>);
  }
}

/** A copy that writes through to its storage area. */
export class Mirror<S> extends Copy<S> {
  /** Hears of each change that is made through this mirror. */
  onWrite: (changes: Changes) => void = () => undefined;

  constructor(private readonly area: chrome.storage.StorageArea) {
    super();
  }

  async load(): Promise<void> {
    this.values = { ...(await this.area.get()), ...this.values };
  }

  set<K extends keyof S & string>(key: K, value: S[K]): Promise<void> {
    return this.setAll([[key, value]]);
  }

  setAll<K extends keyof S & string>(entries: [K, S[K]][]): Promise<void> {
    const changes: Changes = Object.fromEntries(entries);
    this.write(changes);
    return this.area.set(changes);
  }

  remove(...keys: (keyof S & string)[]): Promise<void> {
    this.write(Object.fromEntries(keys.map((key) => [key, null])));
    return this.area.remove<Changes>(keys);
  }

  private write(changes: Changes): void {
    this.take(changes);
    this.onWrite(changes);
  }
}

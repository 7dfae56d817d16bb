type Prefixed<S, P extends string> = S[Extract<keyof S, `${P}:${string}`>];

/** A storage area that can be read without waiting. */
export class Mirror<S> {
  private values: Record<string, unknown> = {};

  constructor(private readonly area: chrome.storage.StorageArea) {}

  async load(): Promise<void> {
    this.values = { ...(await this.area.get()), ...this.values };
  }

  /** Takes in what other scripts write. The writer of a key must not follow it: echoes come late. */
  follow(onChange: (keys: string[]) => void): void {
    this.area.onChanged.addListener((changes) => {
      for (const [key, { newValue }] of Object.entries(changes)) {
        if (newValue === undefined) delete this.values[key];
        else this.values[key] = newValue;
      }
      onChange(Object.keys(changes));
    });
  }

  get<K extends keyof S & string>(key: K): S[K] | undefined {
    return this.values[key] as S[K] | undefined;
  }

  all<P extends string>(prefix: P): Prefixed<S, P>[] {
    return Object.keys(this.values)
      .filter((key) => key.startsWith(`${prefix}:`))
      .map((key) => this.values[key] as Prefixed<S, P>);
  }

  set<K extends keyof S & string>(key: K, value: S[K]): Promise<void> {
    return this.setAll([[key, value]]);
  }

  setAll<K extends keyof S & string>(entries: [K, S[K]][]): Promise<void> {
    const changes: Record<string, unknown> = Object.fromEntries(entries);
    Object.assign(this.values, changes);
    return this.area.set(changes);
  }

  remove(...keys: (keyof S & string)[]): Promise<void> {
    for (const key of keys) delete this.values[key];
    return this.area.remove<Record<string, unknown>>(keys);
  }
}

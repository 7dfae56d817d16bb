type Prefixed<S, P extends string> = S[Extract<keyof S, `${P}:${string}`>];

/** New values by key; null for a key that has gone. */
export type Changes = Record<string, unknown>;

/** Keys that are the same up to a colon make a group. */
export function groupOf(key: string): string {
  return key.split(":", 1)[0] ?? key;
}

/** A copy of what a storage area holds, which can be read without waiting. */
export class Copy<S> {
  /** Hears of each group that is read. */
  onRead: (group: string) => void = () => undefined;
  private readonly groups = new Map<string, Map<string, unknown>>();

  get values(): Changes {
    return Object.fromEntries([...this.groups.values()].flatMap((group) => [...group]));
  }

  take(changes: Changes): void {
    for (const [key, value] of Object.entries(changes)) {
      const group = this.groups.get(groupOf(key)) ?? new Map();
      this.groups.set(groupOf(key), group);
      if (value === null) group.delete(key);
      else group.set(key, value);
    }
  }

  get<K extends keyof S & string>(key: K): S[K] | undefined {
    this.onRead(groupOf(key));
    return this.groups.get(groupOf(key))?.get(key) as S[K] | undefined;
  }

  all<P extends string>(prefix: P): Prefixed<S, P>[] {
    this.onRead(prefix);
    return [...(this.groups.get(prefix)?.values() ?? [])] as Prefixed<S, P>[];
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
    this.take({ ...(await this.area.get()), ...this.values });
  }

  set<K extends keyof S & string>(key: K, value: S[K]): Promise<void> {
    this.write({ [key]: value });
    return this.area.set({ [key]: value });
  }

  /** Sets a value that the storage area has no room for, and that lasts only as long as this copy. */
  hold<K extends keyof S & string>(key: K, value: S[K]): Promise<void> {
    this.write({ [key]: value });
    return this.area.remove<Changes>(key);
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

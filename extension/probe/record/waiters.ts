/** The hub's questions that are waiting for something to come about. */

/** How much longer than it was asked to a wait may last, and how often it is then looked at. */
const OVERTIME_MS = 3000;
const RECHECK_MS = 50;

export class Waiters {
  private readonly all = new Set<(force: boolean) => void>();

  /** Ends the waits whose time has come, or with force all of them. */
  check(force = false): void {
    for (const waiter of this.all) waiter(force);
  }

  /** Waits until something has come, or for ms and then for as long as it is imminent. */
  until(hasCome: () => boolean, ms: number, isImminent: () => boolean): Promise<void> {
    const latest = performance.now() + ms + OVERTIME_MS;
    return new Promise((resolve) => {
      const check = (force: boolean): void => {
        if (!force && !hasCome()) return;
        this.all.delete(check);
        clearTimeout(timer);
        resolve();
      };
      const expire = (): void => {
        if (isImminent() && performance.now() < latest) timer = setTimeout(expire, RECHECK_MS);
        else check(true);
      };
      let timer = setTimeout(expire, ms);
      this.all.add(check);
      check(false);
    });
  }
}

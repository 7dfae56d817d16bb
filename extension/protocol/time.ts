export function pause(ms: number): Promise<undefined> {
  return new Promise((done) => setTimeout(done, ms));
}

/** The result of work, or nothing if that takes longer than ms. The work goes on. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return Promise.race([work, pause(ms)]);
}

/** The sites that need no switching on. */
export const LOCAL_SITES = ["*://*.localhost/*", "*://127.0.0.1/*", "*://[::1]/*", "*://*.test/*"];

/** The origin of an http or https address; undefined for any other. */
export function originOf(url: string | undefined): string | undefined {
  const origin = URL.parse(url ?? "")?.origin;
  return origin?.startsWith("http") ? origin : undefined;
}

export function isLocal(origin: string): boolean {
  return /^(localhost|127\.0\.0\.1|\[::1\]|.+\.localhost|.+\.test)$/.test(new URL(origin).hostname);
}

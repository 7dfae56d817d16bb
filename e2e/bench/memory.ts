/** The memory of a server's processes and of its browser's, in MB, from Linux's /proc. */
import { readdirSync, readFileSync } from "node:fs";

function read(pid: string, file: string) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "latin1");
  } catch {
    return ""; // the process has ended, or is another user's
  }
}

const field = (text: string, name: string) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(text)?.[1] ?? 0);

/**
 * Of the processes that were started with home as HOME: resident adds up each one's peak, and so counts
 * shared pages once for each. own and browser are shares now, in which a page counts once.
 */
export function memoryOf(home: string) {
  const all = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ({ pid, status: read(pid, "status") }));
  const family = all.filter(({ pid }) => `\0${read(pid, "environ")}`.includes(`\0HOME=${home}\0`));
  for (const parent of family)
    family.push(...all.filter((one) => field(one.status, "PPid") === Number(parent.pid) && !family.includes(one)));
  const sum = { resident: 0, own: 0, browser: 0 };
  for (const { pid, status } of family) {
    const isBrowser = /^Name:\s+(chromium|chrome|chrome_crashpad|msedge|brave)$/m.test(status);
    sum[isBrowser ? "browser" : "own"] += field(read(pid, "smaps_rollup"), "Pss") / 1024;
    if (!isBrowser) sum.resident += field(status, "VmHWM") / 1024;
  }
  return sum;
}

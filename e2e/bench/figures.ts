/** Prints a benchmark's figures beside their targets. A miss is reported, and fails nothing. */
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

export const tokens = (text: string) => countTokens(text);

export function percentile(samples: number[], rank: number) {
  const sorted = [...samples].sort((a, b) => a - b);
  return sorted[Math.max(0, Math.ceil((sorted.length * rank) / 100) - 1)];
}

export const median = (samples: number[]) => percentile(samples, 50);

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function figure(name: string, value: number, unit: string, target?: { under: number } | { over: number }) {
  const line = `${name.padEnd(68)} ${`${Number(value.toPrecision(3))} ${unit}`.padEnd(14)}`;
  if (!target) return console.log(line);
  const [met, wanted] =
    "under" in target ? [value <= target.under, `≤ ${target.under}`] : [value >= target.over, `≥ ${target.over}`];
  console.log(`${line} target ${wanted}: ${met ? "met" : "MISSED"}`);
}

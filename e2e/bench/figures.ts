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

/** Median times in milliseconds, by row and column. */
export class Table {
  private readonly rows = new Map<string, Record<string, number[]>>();

  constructor(private readonly title: string) {}

  async time(row: string, column: string, work: () => Promise<unknown>) {
    const took = await timed(work);
    const cells = this.rows.get(row) ?? {};
    this.rows.set(row, { ...cells, [column]: [...(cells[column] ?? []), took] });
  }

  print() {
    const columns = [...new Set([...this.rows.values()].flatMap(Object.keys))];
    const line = (name: string, cell: (column: string) => unknown) =>
      console.log(
        name.padEnd(36) + columns.map((one) => String(cell(one)).padStart(Math.max(8, one.length + 2))).join(""),
      );
    console.log(`\n${this.title}, median ms`);
    line("", (column) => column);
    for (const [name, cells] of this.rows)
      line(name, (column) => (cells[column] ? Math.round(median(cells[column])) : ""));
  }
}

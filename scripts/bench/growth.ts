import type { Cost } from "./cli.ts";
import { median, type Rows, ratio } from "./timing.ts";

/** The cost of each of an interface's tasks, by its label, with this many plugins. */
export type Round = (plugins: number) => AsyncIterable<[label: string, cost: Cost]> | Iterable<[string, Cost]>;

const sizes = [1, 100, 1000] as const;

/** The sizes take turns, so that a busy spell slows them all alike. The largest is slow enough to be steady in one run. */
const turns = [1, 100, 1, 100, 1000, 1, 100];

/** A row for each task. */
export async function measureGrowth(round: Round): Promise<Rows> {
  const samples = new Map<string, (Cost & { readonly size: number })[]>();
  for (const size of turns) {
    for await (const [label, cost] of round(size))
      samples.set(label, [...(samples.get(label) ?? []), { ...cost, size }]);
  }
  const rows: Rows = {};
  for (const [label, costs] of samples) {
    const at = (plugins: number): number => median(costs.filter(({ size }) => size === plugins).map(({ ms }) => ms));
    rows[label] = {
      ...Object.fromEntries(sizes.map((size) => [`${size}, ms`, Math.round(at(size))])),
      "1000 / 100": ratio(at(1000), at(100)),
      "peak MB": Math.round(Math.max(...costs.map(({ peakMb }) => peakMb))),
    };
  }
  return rows;
}

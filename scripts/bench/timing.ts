export type Rows = Record<string, Record<string, string | number>>;

/** The median milliseconds of each task. They take turns, so that a busy spell slows them all alike. */
export async function medians<Name extends string>(
  tasks: Record<Name, () => Promise<number> | number>,
  runs = 7,
): Promise<Record<Name, number>> {
  const names = Object.keys(tasks) as Name[];
  const samples = new Map(names.map((name): [Name, number[]] => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const name of names) samples.get(name)?.push(await tasks[name]());
  }
  return Object.fromEntries([...samples].map(([name, times]) => [name, median(times)])) as Record<Name, number>;
}

export function median(times: readonly number[]): number {
  return times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)] ?? Number.NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function ratio(part: number, whole: number): number {
  return Number((part / whole).toFixed(2));
}

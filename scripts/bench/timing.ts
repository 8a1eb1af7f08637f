const runs = 7;

/** For `node --import`: the process ends by printing its peak memory, in kB, to stderr. */
export const reportPeak = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** The median milliseconds of each task. They take turns, so that a busy spell slows them all alike. */
export async function medians<Name extends string>(
  tasks: Record<Name, () => Promise<number> | number>,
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

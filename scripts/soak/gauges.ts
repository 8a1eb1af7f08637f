import { setTimeout as sleep } from "node:timers/promises";

/** These must come back to where they were. */
const exact = ["listeners", "subscriptions", "registrations", "temporary files", "processes"] as const;

/** OpenCode moves these too, so each may pass the control's growth by this much. Its heap wanders by several MB. */
const allowances = { "heap kB": 8000, objects: 15_000, "open files": 10 };

type Gauge = (typeof exact)[number] | keyof typeof allowances;
export type Gauges = Readonly<Record<Gauge, number>>;

export interface Readings {
  readonly before: Gauges;
  readonly after: Gauges;
}

export interface Outcome extends Readings {
  /** What went missing, or turned up where it does not belong. */
  readonly faults: readonly string[];
}

const settlingMs = 20_000;

/** Processes and subscriptions end a moment after their cause, so this waits for them to be as few as `before`. */
export async function settled(read: () => Promise<Gauges>, before: Partial<Gauges>): Promise<Gauges> {
  const deadline = Date.now() + settlingMs;
  for (;;) {
    const gauges = await read();
    if (exact.every((name) => gauges[name] <= (before[name] ?? gauges[name])) || Date.now() > deadline) return gauges;
    await sleep(250);
  }
}

/** One line for each gauge that has grown. Without a control, only the exact ones count. */
export function growthIn(readings: Readings, control?: Readings): string[] {
  const limits = exact.map((name): [Gauge, number] => [name, 0]);
  for (const [name, allowance] of Object.entries(allowances) as [Gauge, number][]) {
    if (control) limits.push([name, Math.max(0, growthOf(name, control)) + allowance]);
  }
  return limits
    .filter(([name, limit]) => growthOf(name, readings) > limit)
    .map(([name, limit]) => `${name} grew by ${growthOf(name, readings)}, and the limit is ${limit}`);
}

export function tableOf(readings: Readings, control?: Readings): object {
  const rowOf = (name: Gauge): object => ({
    before: readings.before[name],
    after: readings.after[name],
    growth: growthOf(name, readings),
    ...(control && { "control's growth": growthOf(name, control) }),
  });
  return Object.fromEntries((Object.keys(readings.after) as Gauge[]).map((name) => [name, rowOf(name)]));
}

function growthOf(name: Gauge, { before, after }: Readings): number {
  return after[name] - before[name];
}

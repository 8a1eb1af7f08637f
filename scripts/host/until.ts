import { setTimeout as sleep } from "node:timers/promises";

const patienceMs = 60_000;

/** Polls until `probe` gives a truthy value, and returns it. `what` completes "Gave up waiting for ...". */
export async function until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<Exclude<T, false>>> {
  const deadline = Date.now() + patienceMs;
  while (Date.now() < deadline) {
    const value = await probe();
    if (value) return value as NonNullable<Exclude<T, false>>;
    await sleep(25);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

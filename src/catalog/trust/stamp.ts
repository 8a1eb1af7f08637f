import { lstatSync, type Stats } from "node:fs";

/** What a path was when it was read. Every write moves its change time, which no program can set back. */
export interface Stamp {
  readonly path: string;
  /** Absent, nothing was there. */
  readonly stats: Stats | undefined;
  /** Its change time was old enough that another write must get a later one. */
  readonly isSettled: boolean;
}

/** How long two writes may share a time, on file systems that keep fractions of a second and on those that do not. */
const tickMs = { fine: 50, coarse: 2050 };

/** Take it before reading, so that a write during the read shows. */
export function stampOf(path: string): Stamp {
  const now = Date.now();
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const changed = stats?.ctimeMs ?? 0;
  return { path, stats, isSettled: now - changed > (changed % 1000 === 0 ? tickMs.coarse : tickMs.fine) };
}

/** Whether the path is certainly as it was. */
export function stillHolds({ path, stats: then, isSettled }: Stamp): boolean {
  if (!isSettled) return false;
  const now = lstatSync(path, { throwIfNoEntry: false });
  if (!now || !then) return now === then;
  return (
    now.ctimeMs === then.ctimeMs &&
    now.mtimeMs === then.mtimeMs &&
    now.size === then.size &&
    now.ino === then.ino &&
    now.dev === then.dev
  );
}

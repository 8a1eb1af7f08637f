import { fstatSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withFile } from "../files/open.ts";
import { isPrivate } from "../files/privacy.ts";
import type { Results } from "./memo.ts";

// Nothing here takes a lock or reports a fault: whatever cannot be read or written is worked out again.

const version = 1;

export const cacheLimits = { files: 256, bytes: 64 * 1024 * 1024 } as const;

export function readResults(folder: string, name: string): Results {
  try {
    if (!isPrivate(lstatSync(folder))) return new Map();
    const stored = withFile(join(folder, name), (descriptor) =>
      fstatSync(descriptor).size <= cacheLimits.bytes ? JSON.parse(readFileSync(descriptor, "latin1")) : {},
    );
    return new Map(stored.version === version ? stored.results : []);
  } catch {
    return new Map();
  }
}

export function writeResults(folder: string, files: ReadonlyMap<string, Results>): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (!isPrivate(lstatSync(folder))) return;
    for (const [name, results] of files) {
      const text = JSON.stringify({ version, results: [...results] });
      rmSync(join(folder, name), { force: true });
      if (text.length <= cacheLimits.bytes) writeFileSync(join(folder, name), text, { flag: "wx", mode: 0o600 });
    }
    dropOldest(folder);
  } catch {
    // The disk is read-only or full, or another process is writing the same.
  }
}

/** The folder may be a link to one that the user keeps other files in. */
function dropOldest(folder: string): void {
  const newestFirst = readdirSync(folder)
    .filter((name) => /^[\da-f]{64}\.json$/.test(name))
    .map((name) => ({ path: join(folder, name), stats: lstatSync(join(folder, name)) }))
    .filter(({ stats }) => stats.isFile())
    .sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  let bytes = 0;
  for (const [index, { path, stats }] of newestFirst.entries()) {
    bytes += stats.size;
    if (index >= cacheLimits.files || bytes > cacheLimits.bytes) rmSync(path, { force: true });
  }
}

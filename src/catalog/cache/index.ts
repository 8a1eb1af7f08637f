import { edition } from "../../generated/edition.ts";
import type { Candidate } from "../discovery/candidate.ts";
import { isInside, realPathOf } from "../files/containment.ts";
import { cacheDirectory, type Environment, isAmongProjectFiles } from "../places.ts";
import { digestOfValue } from "../trust/needs.ts";
import { Memo } from "./memo.ts";
import { readResults, writeResults } from "./store.ts";

/** What earlier loads worked out. Each origin of plugins has a file, which projects that search it share. */
export class Cache {
  private readonly memos = new Map<string, Memo>();

  private constructor(private readonly folder: string) {}

  /** There is none where the environment would put it among a project's or a plugin's files. */
  static open(directory: string, env: Environment, candidates: readonly Candidate[]): Cache | undefined {
    const folder = realPathOf(cacheDirectory(env));
    if (!folder || isAmongProjectFiles(folder, directory, env)) return undefined;
    return candidates.some((candidate) => isInside(candidate.folder.path, folder)) ? undefined : new Cache(folder);
  }

  memoFor({ origin }: Candidate): Memo {
    const memo = this.memos.get(origin) ?? new Memo(readResults(this.folder, fileName(origin)));
    this.memos.set(origin, memo);
    return memo;
  }

  /** A file that gains a result loses those that this load had no use for. */
  save(): void {
    const changed = [...this.memos].filter(([, { hasNews }]) => hasNews);
    if (changed.length === 0) return;
    writeResults(this.folder, new Map(changed.map(([origin, { used }]) => [fileName(origin), used])));
  }
}

/** Two builds, such as the adapter's and a newer CLI, would otherwise keep replacing each other's results. */
function fileName(origin: string): string {
  return `${digestOfValue([edition, origin])}.json`;
}

import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside } from "../../catalog/files/containment.ts";
import { submodulesOf } from "../../catalog/files/submodules.ts";
import { projectRoot } from "../../catalog/places.ts";
import type { Caller } from "../caller.ts";
import { askGit } from "./git.ts";
import type { Tree } from "./tree.ts";

export function localTree(folder: string, caller: Caller): Tree {
  const root = realpathSync.native(folder);
  let tracked: ReadonlySet<string> | undefined;
  return {
    root,
    provide: async () => {},
    reach(path) {
      if (isInside(root, path)) return true;
      tracked ??= trackedAround(root, caller);
      return tracked.has(path);
    },
    submodules: () => submodulesOf(root),
  };
}

/**
 * The files and folders of the repository that a folder is committed to. Merely lying in one is not enough: a
 * download in a home that is kept in Git must not reach the rest of that home.
 */
function trackedAround(folder: string, caller: Caller): ReadonlySet<string> {
  const repository = projectRoot(folder);
  const tracked = new Set<string>();
  if (repository === folder || !existsSync(join(repository, ".git"))) return tracked;
  const listing = askGit(["ls-files", "-z"], repository, caller);
  tracked.add(repository);
  for (const file of listing.split("\0")) {
    for (let path = join(repository, file); isInside(repository, path) && !tracked.has(path); path = dirname(path))
      tracked.add(path);
  }
  return tracked.has(folder) ? tracked : new Set();
}

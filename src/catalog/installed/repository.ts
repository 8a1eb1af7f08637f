import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve, toNamespacedPath } from "node:path";
import { canonical } from "../files/containment.ts";
import { projectRoot } from "../places.ts";

/** The folder that other tools know a project by: its repository's root, which for a Git worktree is the main one's. */
export function repositoryOf(directory: string): string {
  const root = projectRoot(directory);
  return canonical(mainCheckoutOf(root) ?? root);
}

/** The same for each way to write a path. On Windows that covers letter case and the prefix `\\?\`. */
export function pathKey(path: string): string {
  return process.platform === "win32" ? toNamespacedPath(resolve(path)).toLowerCase() : resolve(path);
}

function mainCheckoutOf(root: string): string | undefined {
  try {
    const pointer = /^gitdir: (.+)/.exec(readFileSync(join(root, ".git"), "utf8"))?.[1];
    const own = pointer && resolve(root, pointer);
    // A submodule has such a pointer too, but shares no folder.
    if (!own || !existsSync(join(own, "commondir"))) return undefined;
    const shared = dirname(dirname(own));
    return basename(shared) === ".git" ? dirname(shared) : undefined;
  } catch {
    return undefined;
  }
}

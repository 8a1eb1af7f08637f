import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Compares two paths as they are written; resolve their links first. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether `path` stays in `folder` once links are followed. Neither has to exist yet. */
export function resolvesInside(folder: string, path: string): boolean {
  try {
    return isInside(realPathSoFar(folder), realPathSoFar(path));
  } catch {
    // A dangling or looping link could come to lead anywhere.
    return false;
  }
}

function realPathSoFar(path: string): string {
  const parent = dirname(path);
  if (parent === path || lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  return join(realPathSoFar(parent), basename(path));
}

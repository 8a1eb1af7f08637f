import { lstatSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/** Compares two paths as they are written; resolve their links first. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether `path` stays in `folder` once links are followed. Neither has to exist yet. */
export function resolvesInside(folder: string, path: string): boolean {
  const [realFolder, realPath] = [realPathOf(folder), realPathOf(path)];
  return realFolder !== undefined && realPath !== undefined && isInside(realFolder, realPath);
}

/** Where a path leads, whether or not it exists yet. Undefined when a link dangles or loops. */
export function realPathOf(path: string): string | undefined {
  try {
    if (dirname(path) === path || lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
    const folder = realPathOf(dirname(path));
    return folder && join(folder, basename(path));
  } catch {
    return undefined;
  }
}

/** One spelling for a path, whatever links and slashes it was written with. It proves no containment. */
export function canonical(path: string): string {
  return realPathOf(resolve(path)) ?? path;
}

import { lstatSync, readdirSync, type Stats } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { isLitter } from "../../catalog/files/caches.ts";
import { isInside, realPathOf } from "../../catalog/files/containment.ts";
import { relativeWithSlashes } from "../../catalog/files/slashes.ts";
import { receiptFolder } from "../../catalog/packages/receipt.ts";
import { type Scope, scopeNames } from "../../catalog/packages/scope.ts";
import { limits } from "../../engine/limits.ts";
import type { Site } from "../sources/tree.ts";
import { checkSize, tooLarge } from "./size.ts";

export interface SourceFile {
  /** In the snapshot, with forward slashes. */
  readonly path: string;
  readonly from: string;
  /** What it was when it was surveyed, by which a swap shows. */
  readonly seen: Pick<Stats, "dev" | "ino" | "size" | "mtimeMs" | "mode">;
}

interface Link {
  readonly path: string;
  /** Another path in the snapshot. */
  readonly target: string;
}

/** What a snapshot of a site will hold. Parents come before their children. */
export interface Survey {
  readonly folders: string[];
  readonly files: SourceFile[];
  readonly links: Link[];
  /** Links that dangle or leave the source. */
  readonly leftOut: string[];
}

const neverCopied = new Set([".git", receiptFolder, scopeNames.disabled, scopeNames.manager]);

/**
 * Lists a package's files, and refuses one that is past a limit, before a byte is copied. A link within the package
 * stays a link, and one to elsewhere in its repository gives way to what it leads to.
 */
export function surveySite({ tree, directory }: Site, scope: Scope): Survey {
  const survey: Survey = { folders: [], files: [], links: [], leftOut: [] };
  const scopeFolder = realPathOf(dirname(scope.enabled));
  // A folder is copied once, which also ends any cycle of links.
  const placed = new Map([[directory, "."]]);
  let bytes = 0;

  const isExcluded = (folder: string, name: string): boolean =>
    neverCopied.has(name.toLowerCase()) ||
    isLitter(name) ||
    ((name === scopeNames.enabled || name === scopeNames.lockfile) &&
      (basename(folder) === scopeNames.host || folder === scopeFolder));

  const isBeneathExcluded = (path: string): boolean =>
    !isInside(path, directory) &&
    (isExcluded(dirname(path), basename(path)) || (dirname(path) !== path && isBeneathExcluded(dirname(path))));

  function addLink(from: string, path: string, depth: number): void {
    const real = realPathOf(from);
    if (real === undefined || isBeneathExcluded(real)) survey.leftOut.push(path);
    else if (isInside(directory, real))
      survey.links.push({ path, target: relativeWithSlashes(directory, real) || "." });
    else if (tree.reach(real)) add(real, path, depth);
    else survey.leftOut.push(path);
  }

  function addChildren(folder: string, path: string, depth: number): void {
    if (depth > limits.nesting) throw tooLarge("depth");
    const isOwn = isInside(directory, folder);
    for (const name of portableNamesIn(folder)) {
      const from = join(folder, name);
      if (!isExcluded(folder, name) && (isOwn || tree.reach(from))) add(from, posix.join(path, name), depth + 1);
    }
  }

  function add(from: string, path: string, depth: number): void {
    const stats = lstatSync(from);
    const earlier = placed.get(from);
    if (stats.isSymbolicLink()) addLink(from, path, depth);
    else if (stats.isFile()) {
      const { dev, ino, size, mtimeMs, mode } = stats;
      survey.files.push({ path, from, seen: { dev, ino, size, mtimeMs, mode } });
      bytes += size;
    } else if (!stats.isDirectory()) {
      throw new Error(
        `${from} is a special file (a pipe, socket or device), which no package may hold. Remove it from the source.`,
      );
    } else if (earlier !== undefined) survey.links.push({ path, target: earlier });
    else {
      placed.set(from, path);
      survey.folders.push(path);
      addChildren(from, path, depth);
    }
    checkSize(
      Math.max(survey.files.length + survey.links.length + survey.leftOut.length, survey.folders.length),
      bytes,
    );
  }

  addChildren(directory, ".", 0);
  return survey;
}

/** A fingerprint knows a file by its name as composed text, so each must have one of its own. */
function portableNamesIn(folder: string): string[] {
  const names = readdirSync(folder).sort();
  const composed = new Set<string>();
  for (const name of names) {
    const path = join(folder, name);
    if (name.includes("\uFFFD")) throw new Error(`The name of ${path} is not UTF-8. Rename it in the source.`);
    if (composed.size === composed.add(name.normalize()).size)
      throw new Error(`${path} is there twice, with its accents encoded in two ways. Remove one from the source.`);
  }
  return names;
}

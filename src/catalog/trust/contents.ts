import { readdirSync, readlinkSync } from "node:fs";
import { join, posix } from "node:path";
import { limits } from "../../engine/limits.ts";
import { isCache, isDependencies } from "../files/caches.ts";
import { digestOf } from "../files/digest.ts";
import { PackageTooLarge } from "../files/folder.ts";
import { withFile } from "../files/open.ts";
import { foldersOf, readFileList } from "../packages/file-list.ts";
import { digestOfValue } from "./needs.ts";
import { type Stamp, stampOf, stillHolds } from "./stamp.ts";

interface Seen extends Stamp {
  /** A folder has none. Its stamp shows that a child came or went. */
  readonly digest?: string;
}

/** A plugin's files, as far as consent is bound to them. */
export interface Contents {
  readonly root: string;
  readonly digest: string;
  /** The paths that count although they are named like caches. */
  readonly dependencies: readonly string[];
  /** By path from the root. */
  readonly seen: ReadonlyMap<string, Seen>;
}

/**
 * Hashes all but `.git` and caches. What a package shipped counts whatever its name. Nothing says what another plugin
 * shipped, so the dependencies that it has at consent count: those given or, absent, those found now.
 */
export function readContents(root: string, dependencies?: readonly string[], earlier?: Contents): Contents {
  const files = readFileList(root);
  const written = Object.keys(files?.digests ?? {});
  const shipped = new Set([...written, ...foldersOf(written)]);
  const counted = new Set(dependencies);
  const seen = new Map<string, Seen>();
  let bytes = 0;

  function visit(file: string, path: string, isInCache: boolean): void {
    const known = earlier?.seen.get(path);
    const item = known && stillHolds(known) ? known : look(file);
    seen.set(path, item);
    if (seen.size > limits.packageFiles) throw new PackageTooLarge("100,000 files");
    if (!item.stats?.isDirectory()) return;

    for (const name of readdirSync(file).sort()) {
      const child = posix.join(path, name);
      if (!dependencies && !files && isDependencies(name)) counted.add(child);
      const isAside = isInCache || (isCache(name) && !counted.has(child));
      if (name !== ".git" && (!isAside || shipped.has(child.normalize()))) visit(join(file, name), child, isAside);
    }
  }

  function look(file: string): Seen {
    const stamp = stampOf(file);
    const { stats } = stamp;
    if (stats?.isDirectory()) return stamp;
    if (stats?.isSymbolicLink()) return { ...stamp, digest: `link:${readlinkSync(file)}` };
    // A name that is not valid text is listed and then not found, and its file must not go unwatched.
    if (!stats) throw new Error(`${file} cannot be found`);
    bytes += stats.size;
    if (bytes > limits.packageBytes) throw new PackageTooLarge("1 GiB");
    return { ...stamp, digest: stats.isFile() ? withFile(file, digestOf) : "special" };
  }

  visit(root, ".", false);
  const digests = [...seen].flatMap(([path, { digest }]) => (digest === undefined ? [] : [path, digest]));
  return { root, digest: digestOfValue(digests), dependencies: [...counted], seen };
}

/** The contents as they are now. While nothing has been touched, that takes one `lstat` for each file and folder. */
export function refreshed(contents: Contents): Contents {
  for (const item of contents.seen.values()) {
    if (!stillHolds(item)) return readContents(contents.root, contents.dependencies, contents);
  }
  return contents;
}

import { closeSync, fstatSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { digestOf } from "../../catalog/files/digest.ts";
import { withFile } from "../../catalog/files/open.ts";
import type { FileList } from "../../generated/packages.ts";
import { codeOf } from "../advice.ts";
import { folderLinkDigest } from "./digest.ts";
import { makeLink } from "./links.ts";
import type { SourceFile, Survey } from "./survey.ts";

/** What a copy would hold, without making it. */
export function listFiles(survey: Survey): FileList {
  return fileList(survey, (file) => readUnchanged(file));
}

/** Copies into the new folder `root`, which will later move to `home`. The digests are of the bytes written. */
export function copyFiles(survey: Survey, root: string, home: string): FileList {
  mkdirSync(root);
  for (const folder of survey.folders) mkdirSync(join(root, folder));
  const list = fileList(survey, (file) => {
    // The owner can always read and replace it, and nobody gains a right.
    const copy = openSync(join(root, file.path), "wx", (file.seen.mode & 0o755) | 0o600);
    try {
      return readUnchanged(file, (piece) => writeFileSync(copy, piece));
    } finally {
      closeSync(copy);
    }
  });
  for (const { path, target } of survey.links) {
    makeLink(posix.relative(`/${posix.dirname(path)}`, `/${target}`) || ".", join(root, path), root, home);
  }
  return list;
}

function fileList({ files, links }: Survey, digest: (file: SourceFile) => string): FileList {
  const digests = new Map(files.map((file) => [file.path.normalize(), digest(file)]));
  for (const { path, target } of links)
    digests.set(path.normalize(), digests.get(target.normalize()) ?? folderLinkDigest(target));
  const executables = files.filter(({ seen }) => seen.mode & 0o100).map(({ path }) => path.normalize());
  return { version: 1, digests: Object.fromEntries(digests), executables };
}

function readUnchanged({ from, seen }: SourceFile, sink?: (piece: Buffer) => void): string {
  const swapped = (): Error => new Error(`${from} changed while it was being copied. Try again once it is at rest.`);
  const check = (descriptor: number): void => {
    const { dev, ino, size, mtimeMs } = fstatSync(descriptor);
    if (dev !== seen.dev || ino !== seen.ino || size !== seen.size || mtimeMs !== seen.mtimeMs) throw swapped();
  };
  try {
    return withFile(from, (descriptor) => {
      check(descriptor);
      const digest = digestOf(descriptor, seen.size, sink);
      check(descriptor);
      return digest;
    });
  } catch (error) {
    throw ["ELOOP", "ENOENT", "ENOTDIR"].includes(codeOf(error) ?? "") ? swapped() : error;
  }
}

import { type Dirent, readdirSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { isCache } from "../../catalog/files/caches.ts";
import { canonical, isInside, realPathOf } from "../../catalog/files/containment.ts";
import { digestOf } from "../../catalog/files/digest.ts";
import { withFile } from "../../catalog/files/open.ts";
import { relativeWithSlashes } from "../../catalog/files/slashes.ts";
import { fileListFile, foldersOf, readFileList } from "../../catalog/packages/file-list.ts";
import { readReceipt, receiptFile, receiptFolder } from "../../catalog/packages/receipt.ts";
import { DamagedFile } from "../../catalog/packages/stored.ts";
import type { FileList } from "../../generated/packages.ts";
import { fingerprintOf, folderLinkDigest } from "./digest.ts";

export interface Edit {
  readonly path: string;
  readonly change: "added" | "changed" | "removed";
}

/** How a snapshot differs from what the manager wrote. */
export function editsIn(snapshot: string): Edit[] {
  const root = canonical(snapshot);
  const written = vouchedFiles(root);
  if (!written) return [{ path: receiptFolder, change: "changed" }];

  const unseen = new Map(Object.entries(written.digests));
  const writtenFolders = foldersOf(unseen.keys());
  const records = [receiptFile(root), fileListFile(root)];
  const edits: Edit[] = [];

  function visit(folder: string, prefix: string, isInCache: boolean): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const file = join(folder, entry.name);
      const path = posix.join(prefix, entry.name.normalize());
      const expected = unseen.get(path);
      const isTolerated = isInCache || isCache(entry.name);
      unseen.delete(path);
      if (expected !== undefined) {
        if (currentDigest(file, entry, root) !== expected) edits.push({ path, change: "changed" });
      } else if (entry.isDirectory() && (writtenFolders.has(path) || !isTolerated)) visit(file, path, isTolerated);
      else if (!isTolerated && !records.includes(file)) edits.push({ path, change: "added" });
    }
  }

  visit(root, ".", false);
  return [...edits, ...Array.from(unseen.keys(), (path): Edit => ({ path, change: "removed" }))];
}

/** The file list, if it is the one that the receipt's fingerprint was made from. */
function vouchedFiles(snapshot: string): FileList | undefined {
  try {
    const [receipt, files] = [readReceipt(snapshot)?.value, readFileList(snapshot)];
    if (!receipt || !files) return undefined;
    return fingerprintOf(receipt.name, files, receipt.pin.listing) === receipt.pin.fingerprint ? files : undefined;
  } catch (error) {
    if (error instanceof DamagedFile) return undefined;
    throw error;
  }
}

function currentDigest(file: string, entry: Dirent, root: string): string | undefined {
  if (!entry.isSymbolicLink()) return entry.isFile() ? withFile(file, digestOf) : undefined;
  const real = realPathOf(file);
  if (real === undefined || !isInside(root, real)) return undefined;
  return statSync(real).isFile() ? withFile(real, digestOf) : folderLinkDigest(relativeWithSlashes(root, real) || ".");
}

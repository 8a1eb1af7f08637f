import { join, posix } from "node:path";
import type { FileList } from "../../generated/packages.ts";
import { receiptFolder } from "./receipt.ts";
import { readStored } from "./stored.ts";

/** Apart from the receipt, which OpenCode reads at every start. */
export function fileListFile(snapshot: string): string {
  return join(snapshot, receiptFolder, "files.json");
}

export function readFileList(snapshot: string): FileList | undefined {
  return readStored("FileList", fileListFile(snapshot), "")?.value;
}

export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set(["."]);
  for (const path of paths) {
    for (let folder = posix.dirname(path); !folders.has(folder); folder = posix.dirname(folder)) folders.add(folder);
  }
  return folders;
}

import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { realPathOf } from "../../catalog/files/containment.ts";
import { type Findings, refuse } from "../../engine/entry.ts";

export interface NewFile {
  readonly file: string;
  readonly content: string | Buffer;
  readonly mode?: number;
}

/**
 * The file for `path` in the real folder `root`, unless a link is in the way. Even one that stays inside could lead
 * to the very file that a copy is made from.
 */
export function destination(root: string, path: string, findings: Findings): string | undefined {
  const file = join(root, path);
  if (realPathOf(file) === file) return file;
  const message = "This path leads through a link, or through a file where a folder belongs.";
  return refuse(findings, "authoring/link", { file, line: 1 }, message, "Remove what is in the way.");
}

/** Writes each file in one step, and none if one is read-only. */
export function writeFiles(files: readonly NewFile[]): void {
  // Renaming over a file succeeds even when its owner made it read-only.
  for (const { file } of files) if (existsSync(file)) accessSync(file, constants.W_OK);
  for (const { file, content, mode } of files) {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, content, { mode });
  }
}

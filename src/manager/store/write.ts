import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../advice.ts";

export function storedText(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** Replaces a file in one step. The draft is made in `workshop`, so that a kill leaves no stray file beside it. */
export function replaceFile(file: string, text: string, workshop: string): void {
  const draft = join(workshop, `draft-${process.pid}-${Math.random()}`);
  try {
    writeFileSync(draft, text, { flush: true });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A recursive `mkdirSync` would report a read-only disk as a missing folder. */
export function makeFolder(folder: string): void {
  if (!existsSync(dirname(folder)) && dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It is in use, or gone.
  }
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return [];
    throw error;
  }
}

/** True of a dangling link too. */
export function isThere(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, onTestFinished } from "vitest";

/** Paths to contents. Text and bytes are written as they are and other values as JSON; a path in `/` is a folder. */
export type Tree = Readonly<Record<string, unknown>>;

class SpecialFile {
  constructor(readonly create: (path: string) => void) {}
}

/** A symbolic link in a tree. A relative target starts from the link's folder. */
export function symlink(target: string): SpecialFile {
  return new SpecialFile((path) => symlinkSync(target, path));
}

/** An executable file in a tree. */
export function executable(content: string): SpecialFile {
  return new SpecialFile((path) => writeFileSync(path, content, { mode: 0o755 }));
}

/** A named pipe in a tree. Whatever opens it to read waits for ever. */
export const pipe = new SpecialFile((path) => void execFileSync("mkfifo", [path]));

/** Writes `tree` into `folder`, and returns `folder`. */
export function writeTree(folder: string, tree: Tree): string {
  for (const [name, content] of Object.entries(tree)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (name.endsWith("/")) mkdirSync(path, { recursive: true });
    else if (content instanceof SpecialFile) content.create(path);
    else if (typeof content === "string" || content instanceof Uint8Array) writeFileSync(path, content);
    else writeFileSync(path, JSON.stringify(content, undefined, 2));
  }
  return folder;
}

/** The same tree, moved into `folder`. */
export function under(folder: string, tree: Tree): Tree {
  return Object.fromEntries(Object.entries(tree).map(([name, content]) => [`${folder}/${name}`, content]));
}

/** The real path of a new folder that holds `tree` and lasts until the current test ends. */
export function tempDir(tree: Tree = {}): string {
  return writeTree(folderUntil(onTestFinished), tree);
}

/** Like `tempDir`, but called outside a test, for all the tests of a file or `describe` block. */
export function suiteDir(tree: Tree = {}): string {
  return writeTree(folderUntil(afterAll), tree);
}

function folderUntil(onEnd: (cleanup: () => void) => void): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "oc-test-")));
  onEnd(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { limits } from "../../engine/limits.ts";

/** The folders that a repository declares as its submodules. */
export function submodulesOf(root: string): string[] {
  const file = join(root, ".gitmodules");
  const stats = lstatSync(file, { throwIfNoEntry: false });
  const text = stats?.isFile() && stats.size <= limits.fileBytes ? readFileSync(file, "utf8") : "";
  return Array.from(text.matchAll(/^[ \t]*path[ \t]*=(.+)/gm), ([, path = ""]) => join(root, path.trim()));
}

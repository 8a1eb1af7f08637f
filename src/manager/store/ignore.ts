import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Scope } from "../../catalog/packages/scope.ts";
import { installedIn } from "./shelves.ts";
import { removeIfEmpty, replaceFile } from "./write.ts";

const [begin, end] = ["# oc-agent-plugins: begin", "# oc-agent-plugins: end"];

/** Keeps a snapshot out of Git by name, so that the plugins which a team keeps beside it can still be committed. */
export function ignoreSnapshot(scope: Scope, name: string): void {
  for (const shelf of [scope.enabled, scope.disabled]) {
    const file = join(shelf, ".gitignore");
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    const isHere = installedIn(scope, name).some(
      ({ managed, directory }) => managed && directory === join(shelf, name),
    );
    const next = withPattern(text, `/${name.replace(/[[\]]/g, "\\$&")}/`, isHere);
    if (next === "") rmSync(file, { force: true });
    else if (next !== text) replaceFile(file, next, scope.manager);
    removeIfEmpty(shelf);
  }
}

/** Edits our block alone. The file ignores itself only while nothing else is in it. */
function withPattern(text: string, pattern: string, isWanted: boolean): string {
  const block = new RegExp(`^${begin}\\r?\\n(.*?)^${end}\\r?\\n?`, "ms");
  const others = (block.exec(text)?.[1] ?? "").split(/\r?\n/).filter((line) => line.endsWith("/") && line !== pattern);
  const patterns = isWanted ? [...others, pattern].sort() : others;
  const theirs = text.replace(block, "");
  if (patterns.length === 0) return theirs;
  const lines = [begin, ...(theirs === "" ? ["/.gitignore"] : []), ...patterns, end, ""];
  return theirs.replace(/(?<=[^\n])$/, "\n") + lines.join("\n");
}

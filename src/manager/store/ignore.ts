import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Scope } from "../../catalog/packages/scope.ts";
import { Shelves } from "./shelves.ts";
import { removeIfEmpty, replaceFile } from "./write.ts";

const [begin, end] = ["# oc-agent-plugins: begin", "# oc-agent-plugins: end"];

/** Keeps snapshots out of Git by name, so that the plugins which a team keeps beside them can still be committed. */
export function ignoreSnapshots(scope: Scope, names: readonly string[]): void {
  const shelves = new Shelves(scope);
  const snapshots = names.flatMap((name) => shelves.installed(name)).filter(({ managed }) => managed);
  const directories = new Set(snapshots.map(({ directory }) => directory));
  for (const shelf of [scope.enabled, scope.disabled]) {
    const file = join(shelf, ".gitignore");
    const text = existsSync(file) ? readFileSync(file, "utf8") : "";
    const here = names.filter((name) => directories.has(join(shelf, name)));
    const next = withPatterns(text, new Set(names.map(patternOf)), here.map(patternOf));
    if (next === "") rmSync(file, { force: true });
    else if (next !== text) replaceFile(file, next, scope.manager);
    removeIfEmpty(shelf);
  }
}

function patternOf(name: string): string {
  return `/${name.replace(/[[\]]/g, "\\$&")}/`;
}

/** Edits our block alone. The file ignores itself only while nothing else is in it. */
function withPatterns(text: string, dropped: ReadonlySet<string>, added: readonly string[]): string {
  const block = new RegExp(`^${begin}\\r?\\n(.*?)^${end}\\r?\\n?`, "ms");
  const others = (block.exec(text)?.[1] ?? "")
    .split(/\r?\n/)
    .filter((line) => line.endsWith("/") && !dropped.has(line));
  const patterns = [...new Set([...others, ...added])].sort();
  const theirs = text.replace(block, "");
  if (patterns.length === 0) return theirs;
  const lines = [begin, ...(theirs === "" ? ["/.gitignore"] : []), ...patterns, end, ""];
  return theirs.replace(/(?<=[^\n])$/, "\n") + lines.join("\n");
}

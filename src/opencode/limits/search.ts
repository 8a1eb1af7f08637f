import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { canonical } from "../../catalog/files/containment.ts";
import { resolveUserPath } from "../../catalog/places.ts";
import { textField } from "../host/tool-input.ts";
import type { Scope } from "./limit.ts";
import { allowsPath, denier, type Places } from "./resources.ts";

/** The check holds up the whole server, so a larger folder is refused unseen. */
const mostEntries = 20_000;

/** Where `glob` or `grep` starts. OpenCode's `glob` takes two words for no path. */
export function searchedPath(tool: string, input: unknown): string {
  const path = textField(input, "path") ?? ".";
  return tool === "glob" && ["undefined", "null"].includes(path) ? "." : path;
}

/** A search reaches all that is beneath its path, so none of that may be denied. */
export function allowsSearch(scope: Scope, written: string, places: Places): boolean {
  if (!allowsPath(scope, written, places)) return false;
  if (scope.except.length === 0) return true;

  const path = resolveUserPath(written, places.directory, process.env);
  const spellings = [...new Set([path, canonical(path)])];
  const isDenied = denier(scope.except, places);
  const folders = statSync(path, { throwIfNoEntry: false })?.isDirectory() ? ["."] : [];
  let entries = 0;
  for (const folder of folders) {
    for (const entry of readdirSync(join(path, folder), { withFileTypes: true })) {
      const name = join(folder, entry.name);
      if (++entries > mostEntries || spellings.some((start) => isDenied(join(start, name)))) return false;
      // OpenCode's searches follow no link beneath their path, and leave out `.git`.
      if (entry.isDirectory() && entry.name !== ".git") folders.push(name);
    }
  }
  return true;
}

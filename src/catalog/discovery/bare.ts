import { limits } from "../../engine/limits.ts";
import type { Format } from "../../engine/mapping.ts";
import { formats } from "../../generated/formats.ts";
import { occupiedDefault } from "../entries/occupied.ts";
import type { Folder, UsableItem } from "../files/folder.ts";
import { filesAtManifestPaths } from "./manifests.ts";

// Folders without a manifest.

/** The formats that would claim the folder by what it holds, by priority. */
export function bareFormats(folder: Folder): Format[] {
  return formats.filter(({ bare = [], tables }) => bare.some((kind) => occupiedDefault(folder, tables[kind])));
}

/** The nearest directory beneath the folder that has a manifest. */
export function pluginBeneath(folder: Folder): UsableItem | undefined {
  let level = [folder.root];
  for (let depth = 0; depth < limits.nesting && level.length > 0; depth++) {
    // Links are not followed: what they lead to inside the folder is reached anyway.
    level = level.flatMap((directory) =>
      [...folder.children(directory)].flatMap((item) =>
        item.type === "directory" && item.path === item.realPath && isSearchable(item.name) ? [item] : [],
      ),
    );
    const found = level.find((directory) =>
      filesAtManifestPaths(folder, directory).some(({ item }) => item.type === "file"),
    );
    if (found) return found;
  }
  return undefined;
}

export function isSearchable(name: string): boolean {
  return name !== "" && !name.startsWith(".") && name !== "node_modules";
}

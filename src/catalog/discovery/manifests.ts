import { parseJson } from "../../documents/json.ts";
import { holds } from "../../engine/conditions.ts";
import { type Entry, type Findings, noFindings } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import { formats } from "../../generated/formats.ts";
import type { Folder, Item, UsableItem } from "../files/folder.ts";
import { readText, toEntry } from "../files/read.ts";

export interface ManifestFile {
  readonly format: Format;
  readonly item: Item;
  /** Nothing in the file says that it is this format's. */
  readonly isLastResort: boolean;
}

/** Each format's manifest in the folder, enabled or not, by priority. */
export function manifestsIn(folder: Folder): ManifestFile[] {
  const claimed = filesAtManifestPaths(folder, folder.root).filter(({ format, item }) => {
    const when = format.manifest?.when;
    return !when || holds(when, readManifest(folder, item, noFindings()).legible);
  });
  const manifests = claimed.length > 0 ? claimed : filesAtManifestPaths(folder, folder.root, "lastResort");
  // Of several versions of one format, the newest that claims the file reads it.
  return manifests.filter(
    (manifest) => manifest === manifests.find(({ format }) => format.name === manifest.format.name),
  );
}

export function filesAtManifestPaths(
  folder: Folder,
  directory: UsableItem,
  key: "paths" | "lastResort" = "paths",
): ManifestFile[] {
  return formats.flatMap((format) => {
    const item = format.manifest?.[key]?.map((path) => folder.find(path, directory)).find(Boolean);
    return item ? [{ format, item, isLastResort: key === "lastResort" }] : [];
  });
}

/** Without `entry` the file is broken, and `legible` is what can still tell its format and name. */
export function readManifest(folder: Folder, item: Item, findings: Findings): { entry?: Entry; legible: Entry } {
  const text = readText(folder, item, findings);
  const parsed = text === undefined ? undefined : parseJson(text);
  const entry = parsed && toEntry(parsed, item.path, findings);
  return { entry, legible: entry ?? { file: item.path, value: parsed?.problem && parsed.partial, line: () => 1 } };
}

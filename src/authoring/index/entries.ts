import { join } from "node:path";
import type { Folder } from "../../catalog/files/folder.ts";
import { relativeWithSlashes } from "../../catalog/files/slashes.ts";
import { type Findings, refuse } from "../../engine/entry.ts";
import { looseEntry, project } from "../../engine/projection.ts";
import { mapValues } from "../../engine/values.ts";
import { groupBy } from "../../report/text.ts";
import type { Section } from "../formats.ts";
import { collectionOf } from "../writing/collection.ts";
import { type Merged, merge, writtenAt } from "../writing/merge.ts";
import type { Existing } from "../writing/plan.ts";
import type { Offer } from "./offers.ts";
import { type Present, readEntries } from "./present.ts";

/** Brings a marketplace's entries in line with the plugins on offer. Those that its author added stay. */
export function listPlugins(
  offers: readonly Offer[],
  document: Existing,
  { format, entry: template, source }: Section<"marketplace">,
  root: Folder,
  findings: Findings,
): Merged | undefined {
  const collection = collectionOf(document, format.tables.marketplace);
  const items = collection.value ?? [];
  if (!Array.isArray(items)) {
    const position = { file: document.file, line: 1 };
    return refuse(findings, "authoring/not-list", position, "This file's plugins are not in a list.", "Make them one.");
  }
  const { present, pluginRoot } = readEntries({ ...document, value: collection.replacedBy(items) }, format, root);

  const generated = new Map<string, Merged>();
  const generate = (
    offer: Offer,
    { value, name = "", folder }: Partial<Present> = {},
  ): Pick<Present, "name" | "value"> => {
    const from = (base: string): string => `./${relativeWithSlashes(base, offer.folder)}`;
    const paths = { path: from(root.path), rootedPath: from(join(root.path, pluginRoot)) };
    const merged = merge(value, template, offer, writtenAt(document.generated, name));
    generated.set(offer.name, merged);
    // A source that already leads there keeps its spelling.
    const way = folder === offer.folder ? {} : project(source, looseEntry(paths));
    return { name: offer.name, value: { ...merged.value, ...way } };
  };

  const byFolder = new Map<string | undefined, Offer>(offers.map((offer) => [offer.folder, offer]));
  const listedFolders = new Set(present.map(({ folder }) => folder));
  const listedNames = new Set(present.map(({ name }) => name));
  const unlisted = groupBy(
    offers.filter(({ folder }) => !listedFolders.has(folder)).toSorted((a, b) => a.rank - b.rank),
    ({ name }) => name,
  );

  const revised = (entry: Present): Pick<Present, "name" | "value">[] => {
    const { name = "", isLocal, folder, line } = entry;
    const isOurs = writtenAt(document.generated, name) !== undefined;
    const offer = byFolder.get(folder);
    if (!isLocal) return [entry];
    if (offer) {
      const isRenamed = isOurs && !listedNames.has(offer.name);
      return [offer.name === name || isRenamed ? generate(offer, entry) : entry];
    }
    // A folder without a manifest is a plugin too, when an author lists it.
    if (folder !== undefined && !isOurs) return [entry];
    const moved = unlisted.get(name)?.[0];
    if (moved) return [generate(moved, entry)];
    if (isOurs) return [];
    findings.diagnostics.push({
      rule: "index/missing-source",
      severity: "warning",
      file: document.file,
      line,
      message: "This entry's source is not a folder in the repository. It stays, because it was written by hand.",
      remedy: "Correct its `source`, or remove the entry.",
    });
    return [entry];
  };
  const kept = present.flatMap(revised);

  const taken = new Set(kept.map(({ name }) => name));
  const added = [...unlisted.values()].flatMap(([best, rival]) => {
    if (taken.has(best.name)) return [];
    if (rival?.rank !== best.rank) return [best];
    const message = `The plugin in ${relativeWithSlashes(root.path, best.folder) || "."} has this name too.`;
    return refuse(findings, "index/namesake", rival, message, "Rename one, or list the right one by hand.") ?? [];
  });
  const entries = [...kept, ...added.toSorted((a, b) => (a.name < b.name ? -1 : 1)).map((offer) => generate(offer))];
  return {
    value: collection.replacedBy(entries.map(({ value }) => value)),
    written: mapValues(Object.fromEntries(generated), ({ written }) => written),
  };
}

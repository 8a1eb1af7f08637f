import { join, posix, relative } from "node:path";
import picomatch from "picomatch/posix.js";
import type { Entry, Findings, Position } from "../../engine/entry.ts";
import { passesChecks } from "../../engine/interpreter.ts";
import { limits } from "../../engine/limits.ts";
import type { Table } from "../../engine/mapping.ts";
import { linearTest } from "../../engine/regex.ts";
import { reportFault } from "../files/faults.ts";
import type { Folder, Item, UsableItem } from "../files/folder.ts";
import { relativeWithSlashes } from "../files/slashes.ts";
import { walk } from "../files/walk.ts";
import { members } from "./json-entries.ts";

/** What a manifest and its marketplace entry say about where one kind's entries are. */
export interface Declarations {
  readonly manifest?: Entry;
  readonly listing?: Entry;
  readonly hasManifest?: boolean;
  /** The plugin's folder is its marketplace's own. */
  readonly isMarketplaceRoot?: boolean;
  /** A folder whose defaults come before the root's. */
  readonly namespace?: string;
}

export interface Place {
  readonly item: Item;
  /** The directory that holds it. */
  readonly parent: UsableItem;
  /** Narrows a directory to the files that a glob names. */
  readonly only?: (path: string) => boolean;
}

export type Location = Place | { readonly inline: Entry };

/** The places to read for one table, in order. */
export function locationsOf(folder: Folder, table: Table, declarations: Declarations, findings: Findings): Location[] {
  const { combine, listed = "alone", fallback } = table.locate;
  const { manifest, listing, hasManifest, isMarketplaceRoot, namespace } = declarations;

  const adds = listed === "add" || listed === "narrow";
  const standsIn = !adds && (listed === "fill" || !hasManifest);
  const declared = manifest ?? (standsIn ? listing : undefined);
  const added = adds ? listing : undefined;
  if (listing && listing !== (added ?? declared)) reportOverruled(listing, table, findings);
  const replacesDefault = (declared && combine === "replace") || (added && listed === "narrow" && isMarketplaceRoot);

  const defaults = replacesDefault ? [] : defaultLocations(folder, table, namespace);
  const named = [declared, added].flatMap((entry) => (entry ? declaredLocations(folder, table, entry, findings) : []));
  const isUnstated = !declared && !added && defaults.length === 0;
  return isUnstated && fallback ? locateDefault(folder, fallback, namespace) : [...defaults, ...named];
}

export function defaultLocations(folder: Folder, table: Table, namespace?: string): Place[] {
  return (table.locate.default ?? []).flatMap((path) => locateDefault(folder, path, namespace));
}

function locateDefault(folder: Folder, path: string, namespace?: string): Place[] {
  const namespaced = namespace ? locate(folder, posix.join(namespace, path)) : [];
  return namespaced.length > 0 ? namespaced : locate(folder, path);
}

function reportOverruled(listing: Entry, { kind }: Table, { diagnostics }: Findings): void {
  diagnostics.push({
    rule: "discovery/overruled",
    severity: "info",
    file: listing.file,
    line: listing.line([]),
    message: `The marketplace entry's ${kind} declaration is left out, because the plugin has a manifest of its own.`,
    remedy: "Declare it in that manifest.",
  });
}

function declaredLocations(folder: Folder, table: Table, declaration: Entry, findings: Findings): Location[] {
  const parts = Array.isArray(declaration.value) ? members(declaration) : [declaration];
  return parts.flatMap((part): Location[] => {
    if (typeof part.value !== "string") return [{ inline: part }];
    if (!passesChecks(table.locate.rules ?? [], { ...part, facts: { location: part.value } }, findings)) return [];
    const position = { file: part.file, line: part.line([]) };
    const places = declaredPath(folder, part.value, position, findings);
    return places.some((place) => isIdleGlob(folder, table, place))
      ? reportMissing(part.value, position, findings)
      : places;
  });
}

function isIdleGlob(folder: Folder, { locate: { files } }: Table, { item, only }: Place): boolean {
  if (!only || !files || item.type !== "directory") return false;
  for (const match of walk(folder, files, item)) if (only(match.item.path)) return false;
  return true;
}

function reportMissing(path: string, position: Position, { diagnostics }: Findings): [] {
  const message = `The declared path ${path} ${path.includes("*") ? "matches nothing to load" : "does not exist"}.`;
  diagnostics.push({
    rule: "files/missing",
    severity: "warning",
    ...position,
    message,
    remedy: "Correct or remove it.",
  });
  return [];
}

export function declaredPath(folder: Folder, path: string, position: Position, findings: Findings): Place[] {
  const [location] = path.includes("*") ? locateGlob(folder, path) : locate(folder, path);
  if (!location) return reportMissing(path, position, findings);
  if (location.item.type !== "fault") return [location];
  // A path that escapes as written is the manifest's fault; any other fault belongs to the file.
  const isWritten = location.item.path === folder.path;
  return reportFault(findings, location.item.fault, isWritten ? position : { file: location.item.path, line: 1 }) ?? [];
}

function locate(folder: Folder, path: string): Place[] {
  const item = folder.find(path);
  if (!item) return [];
  const parent = folder.find(relative(folder.path, join(item.path, "..")));
  return [{ item, parent: parent?.type === "directory" ? parent : folder.root }];
}

function locateGlob(folder: Folder, glob: string): Place[] {
  const pattern = posix.normalize(glob.replaceAll("\\", "/").normalize()).replace(/\/$/, "");
  const tests = testsFor([pattern, `${pattern}/**`]);
  const only = (path: string): boolean =>
    tests.some((test) => test(relativeWithSlashes(folder.path, path).normalize()));
  return locate(folder, picomatch.scan(pattern).base).map((location) => ({ ...location, only }));
}

/** None when the globs are too long or involved to run, which is reported as matching nothing. */
function testsFor(globs: readonly string[]): ((path: string) => boolean)[] {
  if (globs.some(({ length }) => length > limits.globLength)) return [];
  try {
    return globs.map((glob) => linearTest(picomatch.makeRe(glob, { noextglob: true })));
  } catch {
    return [];
  }
}

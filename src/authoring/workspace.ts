import { PluginReader } from "../catalog/components/reader.ts";
import { type Candidate, soleCandidate } from "../catalog/discovery/candidate.ts";
import { impartialLoading, type Loading } from "../catalog/loading.ts";
import { dataDirectoryFor } from "../catalog/names.ts";
import { defaultDataDirectory } from "../catalog/places.ts";
import type { Identity } from "../catalog/plugins/identity.ts";
import type { Reading } from "../catalog/plugins/reading.ts";
import type { Diagnostic } from "../generated/catalog.ts";
import type { Settings } from "../generated/settings.ts";

export function openFolder(path: string): Candidate {
  const candidate = soleCandidate(path, path);
  if (!candidate) throw new Error(`There is no folder at ${path}. Name a plugin's folder, or run this inside it.`);
  return candidate;
}

/** A load that knows nothing of the author's machine but its policy, so that every machine gives one result. */
export function neutralLoading(directory: string, policy?: Settings["policy"]): Loading {
  return { ...impartialLoading(directory), settings: { policy }, dataRoot: defaultDataDirectory({}) };
}

export function readerOf(identity: Identity, loading: Loading, companion?: Reading): PluginReader {
  const { name, candidate, findings } = identity;
  const dataDirectory = dataDirectoryFor(loading.dataRoot, name, candidate.folder.path);
  return new PluginReader(identity, companion, {}, dataDirectory, { ...loading, findings });
}

export function isError({ severity }: Diagnostic): boolean {
  return severity === "error";
}

/** Several readings of one file find the same faults. */
export function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const keyOf = ({ file, line, message }: Diagnostic): string => JSON.stringify([file, line, message]);
  return [...new Map(diagnostics.map((diagnostic) => [keyOf(diagnostic), diagnostic])).values()];
}

import type { Candidate } from "../catalog/discovery/candidate.ts";
import type { ManifestFile } from "../catalog/discovery/manifests.ts";
import type { Loading } from "../catalog/loading.ts";
import { type Identity, identify } from "../catalog/plugins/identity.ts";
import type { Format } from "../engine/mapping.ts";
import type { AuthoringFile } from "../generated/authoring.ts";
import { authoringFiles } from "../generated/authoring-files.ts";
import { formats } from "../generated/formats.ts";
import type { Kind } from "../generated/mapping.ts";

export type Section<Name extends keyof AuthoringFile> = NonNullable<AuthoringFile[Name]> & { readonly format: Format };

/** One section of each format's authoring.yaml, by priority. Of a format's versions, the newest that has it speaks. */
export function sections<Name extends keyof AuthoringFile>(name: Name): Section<Name>[] {
  const all = formats.flatMap((format) => {
    const section = authoringFiles[`${format.name}/${format.version}`]?.[name];
    return section ? [{ ...section, format }] : [];
  });
  return all.filter((section) => section === all.find(({ format }) => format.name === section.format.name));
}

/** The format that authors write, and that the other formats' files are made from. */
export function portable(): Section<"scaffold"> {
  const [first] = sections("scaffold");
  if (!first) throw new Error("No format of this build has a `scaffold` in its authoring.yaml.");
  return first;
}

export function hostOf(format: Format): Section<"host"> | undefined {
  return sections("host").find((host) => host.format.name === format.name);
}

/** Where a format's files of one kind are written: the first place that it reads. */
export function placeOf(kind: Kind, { manifest, tables }: Format): string {
  return (kind === "manifest" ? manifest?.paths : tables[kind]?.locate.default)?.[0] ?? "";
}

/** The names of the formats whose manifests a format's own tool reads, first one first. */
export function manifestOrder(format: Format): string[] {
  return (hostOf(format)?.manifests ?? ["self"]).map((name) => (name === "self" ? format.name : name));
}

/** The manifest that a format's own tool would read. */
export function manifestFor(format: Format, { manifests }: Candidate): ManifestFile | undefined {
  // A file that names no format is its own to each tool that looks there.
  const unmarked = manifests.find((file) => file.isLastResort && file.format.name === format.name);
  return unmarked ?? manifestOrder(format).flatMap((name) => manifests.filter((file) => file.format.name === name))[0];
}

/** A plugin as it is when its folder has no manifest but `file`. */
export function identifyBy(file: ManifestFile, candidate: Candidate, loading: Loading): Identity | undefined {
  return identify({ ...candidate, manifests: [file] }, loading);
}

/** What to run so that `host` gets a manifest of its own from one in `source`, if a command does that. */
export function buildAdvice(host: Format, source: Format): string | undefined {
  const isCopied = source.name === portable().format.name && sections("copies").some(({ format }) => format === host);
  return isCopied ? 'Run "oc-agent-plugins build" on the plugin.' : undefined;
}

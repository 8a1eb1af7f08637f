import { type Entry, entryAt, type Findings, refuse } from "../../engine/entry.ts";
import { interpret, type Mapped } from "../../engine/interpreter.ts";
import type { Format } from "../../engine/mapping.ts";
import { isRecord, readTarget } from "../../engine/values.ts";
import type { ManifestFields } from "../../generated/catalog.ts";
import type { Kind } from "../../generated/mapping.ts";
import type { Candidate } from "../discovery/candidate.ts";
import { readManifest } from "../discovery/manifests.ts";
import type { Declarations } from "../entries/locations.ts";
import type { Loading } from "../loading.ts";
import { safePluginName } from "../names.ts";

/** A mapped manifest, or a marketplace entry read as one. */
export interface Manifest extends Mapped<ManifestFields> {
  readonly source: Entry;
}

/** One format's view of a plugin. */
export interface Reading {
  readonly format: Format;
  readonly manifest?: Manifest;
  readonly listed?: Manifest;
  /** The manifest exists and is unusable. */
  readonly isBroken: boolean;
  /** What can still be read of a broken manifest. */
  readonly wreck?: Entry;
  /** The name that the manifest gives, even a broken one. */
  readonly name?: string;
}

/** Reads the format's manifest, or the `extension` data that stands in for it, and its marketplace entry. */
export function readAs(
  format: Format,
  candidate: Candidate,
  loading: Loading,
  findings: Findings,
  extension?: Entry,
): Reading {
  const file = extension ? undefined : candidate.manifests.find((manifest) => manifest.format === format);
  const { entry = extension, legible } = file
    ? readManifest(candidate.folder, file.item, findings)
    : { legible: undefined };
  const manifest = entry && mapManifest(format, entry, loading, findings);
  const listed =
    candidate.listing?.format === format ? mapListing(format, candidate.listing.entry, loading, findings) : undefined;

  const legibleName =
    isRecord(legible?.value) && typeof legible.value.name === "string" ? legible.value.name.trim() : undefined;
  const isBroken = !manifest && (file ?? extension) !== undefined;
  const name = manifest ? manifest.fields.name : legibleName || undefined;
  return { format, manifest, listed, isBroken, wreck: isBroken ? legible : undefined, name };
}

function mapManifest(format: Format, source: Entry, { platform }: Loading, findings: Findings): Manifest | undefined {
  const table = format.tables.manifest;
  const mapped = table && interpret<ManifestFields>(table, source, { format, platform, findings, noun: "plugin" });
  if (!mapped) return undefined;
  const { name } = mapped.fields;
  if (name === undefined || safePluginName(name) === name.normalize()) return { ...mapped, source };
  const message = "`name` holds a slash, colon, bracket, quote or control character, so the plugin is refused.";
  return refuse(
    findings,
    "manifest/unsafe-name",
    { file: source.file, line: source.line(["name"]) },
    message,
    "Correct `name`.",
  );
}

/** An entry has keys of its own beside the manifest's, and its name is judged as a listing. */
export function mapListing(
  format: Format,
  entry: Entry,
  { platform }: Loading,
  findings: Findings,
): Manifest | undefined {
  const table = format.tables.manifest;
  if (!table || !isRecord(entry.value)) return undefined;
  const { name: _, ...value } = entry.value;
  const source = { ...entry, value };
  const mapped = interpret<ManifestFields>(table, source, {
    format,
    platform,
    findings,
    noun: "entry",
    sharesKeys: true,
  });
  return mapped && { ...mapped, source };
}

/** A mapped field as an entry of its own, at the place in the vendor's file that it came from. */
export function fieldEntry({ fields, trace, source }: Manifest, target: string): Entry | undefined {
  const step = trace.find((candidate) => candidate.target === target);
  return step && entryAt(source, step.field.split("."), readTarget(fields, target));
}

export function declarationsOf({ manifest, listed }: Reading, kind: Kind, { listing }: Candidate): Declarations {
  return {
    manifest: manifest && fieldEntry(manifest, `declares.${kind}`),
    listing: listed && fieldEntry(listed, `declares.${kind}`),
    hasManifest: manifest !== undefined,
    isMarketplaceRoot: listing?.isMarketplaceRoot,
  };
}

import { entryAt, type Findings, noFindings } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import { asList, own } from "../../engine/values.ts";
import { formats } from "../../generated/formats.ts";
import type { Kind } from "../../generated/mapping.ts";
import { bareFormats } from "../discovery/bare.ts";
import { type Candidate, vouchedFormat } from "../discovery/candidate.ts";
import type { Loading } from "../loading.ts";
import { safePluginName } from "../names.ts";
import { fieldEntry, mapListing, type Reading, readAs } from "./reading.ts";

/** What a candidate is, before its components are read. */
export interface Identity {
  readonly name: string;
  readonly candidate: Candidate;
  readonly owner: Reading;
  readonly findings: Findings;
}

/** Settles a candidate's format and name. Nothing comes of one that only disabled formats would load. */
export function identify(candidate: Candidate, loading: Loading): Identity | undefined {
  const claimants = claimantsOf(candidate, loading);
  const format = claimants.find(loading.isEnabled);
  if (!format) return reportUnclaimed(candidate, claimants, loading.findings);

  const identity = identifyAs(format, candidate, loading);
  const chosen = own(loading.settings.plugins, identity.name)?.format;
  if (chosen === undefined || chosen === format.name) return identity;

  const possible = [...claimants, ...choosableFormats(candidate)].filter(loading.isEnabled);
  const other = possible.find(({ name }) => name === chosen);
  // The name stays, or the plugin's other settings would no longer reach it.
  if (other) return { ...identifyAs(other, candidate, loading), name: identity.name };
  identity.findings.diagnostics.push({
    rule: "settings/format",
    severity: "warning",
    file: candidate.folder.path,
    message: `The format ${chosen} is off or has no manifest here, so the plugin loads as ${format.name}.`,
    remedy: `Set \`plugins.${identity.name}.format\` to one of: ${[...new Set(possible.map(({ name }) => name))].join(", ")}.`,
  });
  return identity;
}

/** The formats that need no manifest in the folder, and so can read it if the user says so. */
export function choosableFormats({ listing }: Candidate): Format[] {
  return [...listingAsManifest(listing), ...formats.filter(({ bare }) => bare)];
}

/** The format in which a marketplace entry can stand in for a manifest, if it can. */
function listingAsManifest(listing: Candidate["listing"]): Format[] {
  return listing?.format.tables.manifest ? [listing.format] : [];
}

/** The next enabled format with a manifest or an extension namespace in a portable plugin. */
export function companionOf({ candidate, owner, findings }: Identity, loading: Loading): Reading | undefined {
  if (!owner.format.takesCompanion || !owner.manifest) return undefined;
  const extensions = fieldEntry(owner.manifest, "extensions");

  for (const format of formats.filter((other) => other.name !== owner.format.name && loading.isEnabled(other))) {
    const { namespace } = format;
    const data = namespace && own(owner.manifest.fields.extensions, namespace);
    if (extensions && namespace && data)
      return readAs(format, candidate, loading, findings, entryAt(extensions, [namespace], data));
    const hasFolder = namespace && candidate.folder.find(namespace)?.type === "directory";
    if (hasFolder || candidate.manifests.some((file) => file.format === format))
      return readAs(format, candidate, loading, findings);
  }
  return undefined;
}

function claimantsOf(candidate: Candidate, loading: Loading): Format[] {
  const { manifests, listing, folder } = candidate;
  if (manifests.length === 0) return [...listingAsManifest(listing), ...bareFormats(folder)];
  const first = vouchedFormat(candidate) ?? definingFormat(candidate, loading);
  return [...asList(first), ...manifests.map(({ format }) => format)];
}

/** An entry that declares components is as good as a manifest, against lower formats that no marketplace lists. */
function definingFormat({ manifests, listing }: Candidate, loading: Loading): Format | undefined {
  if (!listing) return undefined;
  const { format, entry } = listing;
  const outranks = manifests.every(
    ({ format: other }) => other.priority > format.priority && !other.tables.marketplace,
  );
  return outranks && mapListing(format, entry, loading, noFindings())?.fields.declares ? format : undefined;
}

function identifyAs(format: Format, candidate: Candidate, loading: Loading): Identity {
  const findings = noFindings();
  const owner = readAs(format, candidate, loading, findings);
  const name = candidate.name ?? owner.name ?? candidate.listing?.name ?? candidate.folderName;
  const identity = { name: safePluginName(name), candidate, owner, findings };
  reportForeignListing(identity, loading);
  return identity;
}

/** A marketplace entry's declarations are read only for the kinds that the marketplace's own format supplies. */
function reportForeignListing(identity: Identity, loading: Loading): void {
  const { name, candidate, owner, findings } = identity;
  const { listing } = candidate;
  if (!listing || listing.format === owner.format) return;
  const hasManifests = listing.format.tables.manifest !== undefined;
  const readers = hasManifests ? [listing.format] : formats;
  const companion = companionOf({ ...identity, findings: noFindings() }, loading);

  const unread = new Map<string, number>();
  for (const listed of readers.flatMap((format) => mapListing(format, listing.entry, loading, noFindings()) ?? [])) {
    for (const kind of Object.keys(listed.fields.declares ?? {}) as Kind[]) {
      if (companion?.format === listing.format && !owner.format.tables[kind]) continue;
      const step = listed.trace.find(({ target }) => target === `declares.${kind}`);
      if (step) unread.set(step.field, step.line);
    }
  }
  const canSwitch = claimantsOf(candidate, loading).includes(listing.format);
  const alternative = canSwitch ? `, or set \`plugins.${name}.format\` to ${listing.format.name}` : "";
  for (const [field, line] of unread) {
    findings.diagnostics.push({
      rule: "discovery/foreign-entry",
      severity: "warning",
      file: listing.entry.file,
      line,
      message: `The ${listing.format.name} marketplace entry's \`${field}\` is left out, because the plugin loads as ${owner.format.name}.`,
      remedy: `Declare it in the plugin's manifest, if that format has the field${alternative}.`,
    });
  }
}

function reportUnclaimed({ folder }: Candidate, [format]: readonly Format[], { diagnostics }: Findings): undefined {
  diagnostics.push({
    rule: "discovery/unclaimed",
    severity: "info",
    file: folder.path,
    message: format
      ? `This plugin is not loaded, because the format ${format.name} is off.`
      : "This listed folder holds no plugin.",
    remedy: format ? `Switch \`formats.${format.name}\` on to load it.` : "Correct the marketplace entry's `source`.",
  });
}

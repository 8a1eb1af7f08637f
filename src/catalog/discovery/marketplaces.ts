import { basename, posix } from "node:path";
import { type Entry, type Findings, noFindings, refuse } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import type { ListingFields } from "../../generated/catalog.ts";
import { formats } from "../../generated/formats.ts";
import { defaultLocations } from "../entries/locations.ts";
import { type Found, readTable } from "../entries/read-table.ts";
import { reportFault } from "../files/faults.ts";
import type { Folder, UsableItem } from "../files/folder.ts";
import { guarded, type Loading } from "../loading.ts";
import { shellWord } from "../remedies/shell-word.ts";
import { type Candidate, soleCandidate, vouchedFormat } from "./candidate.ts";

/** A marketplace's entry for a plugin. */
export interface Listing {
  readonly name: string;
  readonly format: Format;
  /** The entry as written. Its other keys are manifest fields. */
  readonly entry: Entry;
  readonly isMarketplaceRoot: boolean;
}

/** An entry before its source is followed. */
export interface Listed extends Found<ListingFields> {
  readonly format: Format;
  readonly source: Entry;
}

export function isMarketplace(folder: Folder): boolean {
  return formats.some(({ tables }) => tables.marketplace && defaultLocations(folder, tables.marketplace).length > 0);
}

/** The union of a folder's marketplace files. */
export function entriesIn(folder: Folder, { findings, platform, isEnabled }: Loading): Listed[] {
  const enabledFirst = [...formats.filter(isEnabled), ...formats.filter((format) => !isEnabled(format))];
  const entries = enabledFirst.flatMap((format) =>
    readTable(folder, "marketplace", {}, { format, platform, findings }).flatMap(({ source, ...found }) =>
      source ? [{ ...found, source, format }] : [],
    ),
  );
  reportRepeated(entries, findings);
  const byName = new Map<string, Listed>();
  for (const entry of entries) {
    const earlier = byName.get(entry.fields.name);
    if (!earlier || (isEnabled(entry.format) && tellsFormat(entry, earlier, folder)))
      byName.set(entry.fields.name, entry);
  }
  return [...byName.values()];
}

/** Whether two entries lead to one folder, whose manifest can be read only thanks to the later. */
function tellsFormat(later: Listed, earlier: Listed, folder: Folder): boolean {
  if (!later.format.manifest?.lastResort || later.format === earlier.format || [later, earlier].some(isRemote))
    return false;
  const [ours, theirs] = [later, earlier].map((listed) => localCandidate(listed, folder, noFindings()));
  return ours !== undefined && ours.folder.path === theirs?.folder.path && vouchedFormat(ours) !== undefined;
}

/** Files for different tools are expected to share names. Within one file, a plugin is lost. */
function reportRepeated(entries: readonly Listed[], { diagnostics }: Findings): void {
  const seen = new Set<string>();
  for (const { fields, format, file, line } of entries) {
    if (seen.size < seen.add(JSON.stringify([format.name, file, fields.name])).size) continue;
    diagnostics.push({
      rule: "discovery/repeated-entry",
      severity: "warning",
      file,
      line,
      message: `The marketplace lists ${fields.name} more than once, so this entry is skipped.`,
      remedy: "Rename or remove it.",
    });
  }
}

/** The plugins in a marketplace's own folder tree. Remote entries are counted and never fetched. */
export function listedCandidates(folder: Folder, loading: Loading): Candidate[] {
  const entries = entriesIn(folder, loading);
  reportRemote(entries.filter(isRemote), folder, loading.findings);
  return entries.flatMap((listed) => (!isRemote(listed) && localCandidate(listed, folder, loading.findings)) || []);
}

export function localCandidate(listed: Listed, folder: Folder, findings: Findings): Candidate | undefined {
  const directory = directoryOf(listed, folder, findings);
  if (!directory) return undefined;
  const listing = listingOf(listed, directory.realPath === folder.path);
  return guarded(directory.path, findings, () => soleCandidate(directory.path, listed.file, listing));
}

export function listingOf({ fields, format, source }: Listed, isMarketplaceRoot: boolean): Listing {
  return { name: fields.name, format, entry: source, isMarketplaceRoot };
}

export function marketplaceName([first]: readonly Listed[], folder: Folder): string {
  return first?.envelope?.name ?? basename(folder.path);
}

export function isRemote({ fields: { source = "", via } }: Listed): boolean {
  // A Git source at a relative address is the marketplace's own repository.
  if (via === "git") return !/^\.(?:\/|$)/.test(source);
  return via ? via !== "folder" : /^[a-z][a-z+]*:\/\/|^[\w.-]+@[\w.-]+:/i.test(source);
}

function directoryOf(found: Listed, folder: Folder, findings: Findings): UsableItem | undefined {
  const { name, source = "", subdirectory = "" } = found.fields;
  const written = [source, subdirectory].filter(Boolean).join("/");
  const rooted = posix.join(found.envelope?.pluginRoot ?? ".", written);
  // Vendors differ on whether the plugin root applies to a path that starts with a dot.
  const [item] = (/^[./]/.test(written) ? [written, rooted] : [rooted, written]).flatMap(
    (path) => folder.find(path) ?? [],
  );

  const position = {
    file: found.file,
    line: found.trace.find(({ target }) => target === "source")?.line ?? found.line,
  };
  if (item?.type === "fault") return reportFault(findings, item.fault, position);
  if (written && item?.type === "directory") return item;
  const message = `The source of ${name} is not a folder in this marketplace, so it is skipped.`;
  return refuse(findings, "discovery/missing-source", position, message, "Correct its `source`.");
}

function reportRemote(remote: readonly Listed[], folder: Folder, findings: Findings): void {
  const [first] = remote;
  if (!first) return;
  const marketplace = marketplaceName(remote, folder);
  const [subject, name] =
    remote.length === 1 ? ["1 plugin", shellWord(first.fields.name)] : [`${remote.length} plugins`, "<name>"];
  findings.diagnostics.push({
    rule: "discovery/remote-entries",
    severity: "info",
    file: first.file,
    line: first.line,
    message: `The marketplace ${marketplace} lists ${subject} from remote sources, which discovery does not fetch.`,
    remedy: `Run: oc-agent-plugins install ${shellWord(folder.path)} --plugin ${name}`,
  });
}

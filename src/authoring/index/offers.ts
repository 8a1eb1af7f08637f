import type { Candidate } from "../../catalog/discovery/candidate.ts";
import type { Findings, Position } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import { buildAdvice, identifyBy, manifestFor, manifestOrder, placeOf } from "../formats.ts";
import { isError, neutralLoading } from "../workspace.ts";

/** A plugin as one host's marketplace would list it. */
export interface Offer extends Position {
  readonly name: string;
  readonly description?: string;
  readonly version?: string;
  readonly folder: string;
  /** Of namesakes, the one with the lowest is made for this host. */
  readonly rank: number;
}

/** The ranks from here up are those of plugins with no manifest that the host reads. */
const unreadRank = 100;

export function offersTo(format: Format, plugins: readonly Candidate[], findings: Findings): Offer[] {
  const offers = plugins.flatMap((candidate) => {
    const { folder, manifests } = candidate;
    // A host may insist that an entry has the name in the manifest that it reads.
    const read = manifestFor(format, candidate);
    const file = read ?? manifests[0];
    const identity = file && identifyBy(file, candidate, neutralLoading(folder.path));
    const manifest = identity?.owner.manifest;
    if (!identity || !manifest) {
      findings.diagnostics.push(...(identity?.findings.diagnostics.filter(isError) ?? []));
      return [];
    }
    const position = { file: manifest.file, line: manifest.source.line(["name"]) };
    const isOwn = manifests.some((other) => other.format.name === format.name);
    const rank = isOwn
      ? -1
      : read
        ? manifestOrder(format).indexOf(read.format.name)
        : unreadRank + file.format.priority;
    const { description, version } = manifest.fields;
    return { name: identity.name, description, version, folder: folder.path, rank, ...position, source: file.format };
  });
  const served = new Set(offers.filter(({ rank }) => rank < unreadRank).map(({ name }) => name));
  for (const { name, source, file, line } of offers) {
    if (!served.has(name)) reportUnread(format, source, { file, line }, findings);
  }
  return offers;
}

function reportUnread(host: Format, source: Format, position: Position, { diagnostics }: Findings): void {
  diagnostics.push({
    rule: "index/unread-manifest",
    severity: "warning",
    ...position,
    message: `${host.title} does not read this manifest, so it may load only a part of the plugin.`,
    remedy: buildAdvice(host, source) ?? `Add ${placeOf("manifest", host)}.`,
  });
}

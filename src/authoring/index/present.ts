import { isRemote, localCandidate } from "../../catalog/discovery/marketplaces.ts";
import { unpack } from "../../catalog/entries/json-entries.ts";
import type { Folder } from "../../catalog/files/folder.ts";
import { type Entry, noFindings } from "../../engine/entry.ts";
import { interpret } from "../../engine/interpreter.ts";
import type { Format } from "../../engine/mapping.ts";
import { isRecord } from "../../engine/values.ts";
import type { ListingFields } from "../../generated/catalog.ts";

/** An entry that a marketplace file already has. */
export interface Present {
  readonly value: unknown;
  readonly line: number;
  readonly name?: string;
  /** Its source is a path in the repository. */
  readonly isLocal?: boolean;
  /** The real folder at that path, if there is one. */
  readonly folder?: string;
}

/** Every entry of a marketplace document, even one that would not load, and the folder that its paths may start at. */
export function readEntries(document: Entry, format: Format, root: Folder): { present: Present[]; pluginRoot: string } {
  const table = format.tables.marketplace;
  if (!table) return { present: [], pluginRoot: "." };
  const findings = noFindings();
  const scope = { format, platform: process.platform, findings, noun: "entry" };
  const envelope = unpack(document, table, scope).envelope?.fields;
  // Without its envelope, a table gives the entries whatever is wrong around them.
  const present = unpack(document, { ...table, envelope: undefined }, scope).entries.map((source): Present => {
    const { value } = source;
    const mapped = interpret<ListingFields>(table, source, scope);
    const name = mapped?.fields.name ?? (isRecord(value) ? String(value.name) : undefined);
    const listed = mapped && { ...mapped, source, format, envelope };
    const entry = { value, name, line: source.line([]) };
    if (!listed || isRemote(listed)) return entry;
    return { ...entry, isLocal: true, folder: localCandidate(listed, root, findings)?.folder.path };
  });
  return { present, pluginRoot: envelope?.pluginRoot ?? "." };
}

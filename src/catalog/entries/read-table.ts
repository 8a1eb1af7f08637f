import { type Entry, refuse } from "../../engine/entry.ts";
import { interpret, type Mapped, type Scope } from "../../engine/interpreter.ts";
import { type FieldsOf, kinds, type Table } from "../../engine/mapping.ts";
import type { EnvelopeFields } from "../../generated/catalog.ts";
import type { Kind } from "../../generated/mapping.ts";
import type { Memo } from "../cache/memo.ts";
import { reportFault } from "../files/faults.ts";
import type { Folder } from "../files/folder.ts";
import { readJson } from "../files/read.ts";
import { type Match, stemOf, walk } from "../files/walk.ts";
import { members, unpack } from "./json-entries.ts";
import { type Declarations, type Location, locationsOf, type Place } from "./locations.ts";
import { mapInlineMarkdown } from "./markdown-entries.ts";
import { mapMarkdownFiles } from "./markdown-files.ts";

/** A mapped entry with what its surroundings add. */
export interface Found<Fields> extends Mapped<Fields> {
  /** The entry as its vendor wrote it, when it came from JSON. */
  readonly source?: Entry;
  readonly envelope?: EnvelopeFields;
  readonly match?: Match;
}

/** Finds, parses and maps a plugin's entries of one kind. */
export function readTable<K extends Kind>(
  folder: Folder,
  kind: K,
  declarations: Declarations,
  context: Omit<Scope, "noun">,
  memo?: Memo,
): Found<FieldsOf<K>>[] {
  const table = context.format.tables[kind];
  if (!table) return [];
  const scope = { ...context, noun: kinds[kind].noun };
  const read = table.locate.syntax === "json" ? readDocument : readFiles;
  // A file that is both a default and declared, or declared twice, loads once.
  const seen = new Set<string>();
  const isNew = (path: string): boolean => seen.size < seen.add(path).size;
  return locationsOf(folder, table, declarations, scope.findings).flatMap((location) =>
    read<FieldsOf<K>>(folder, table, location, isNew, scope, memo),
  );
}

/** The files of a place that a table selects. Undefined when the place is a file of another kind. */
export function matchesAt(folder: Folder, table: Table, { item, parent, only }: Place): Iterable<Match> | undefined {
  const { files = {}, syntax } = table.locate;
  if (item.type === "fault" || syntax === "json") return [{ item, parent, facts: {} }];
  if (item.type === "directory") {
    const matches = walk(folder, files, item);
    return only ? [...matches].filter((match) => only(match.item.path)) : matches;
  }
  const stem = item.name === files.marker ? parent.name : stemOf(item.name, files);
  return stem === undefined ? undefined : [{ item, parent, facts: { stem } }];
}

function readDocument<Fields>(
  folder: Folder,
  table: Table,
  location: Location,
  isNew: (path: string) => boolean,
  scope: Scope,
): Found<Fields>[] {
  const document =
    "inline" in location
      ? location.inline
      : isNew(location.item.path) && readJson(folder, location.item, scope.findings);
  if (!document) return [];
  const { envelope, entries } = unpack(document, table, scope);
  return entries.flatMap((source) => {
    const mapped = interpret<Fields>(table, source, scope);
    return mapped ? [{ ...mapped, source, envelope: envelope?.fields }] : [];
  });
}

function readFiles<Fields>(
  folder: Folder,
  table: Table,
  location: Location,
  isNew: (path: string) => boolean,
  scope: Scope,
  memo?: Memo,
): Found<Fields>[] {
  if ("inline" in location) {
    const { inline: sheet } = table;
    return sheet
      ? members(location.inline).flatMap((entry) => mapInlineMarkdown<Fields>(folder, table, sheet, entry, scope) ?? [])
      : [];
  }
  const matches = matchesAt(folder, table, location);
  if (!matches) {
    const message = `This is neither a folder of ${table.kind} nor the file of one.`;
    return (
      refuse(
        scope.findings,
        "files/wrong-kind",
        { file: location.item.path, line: 1 },
        message,
        "Replace it with a folder.",
      ) ?? []
    );
  }
  const unseen = [...matches].filter(({ item }) => isNew(item.path));
  if (table.locate.syntax === "markdown") return mapMarkdownFiles(folder, table, unseen, scope, memo);
  return unseen.flatMap((match) => mapUnread<Fields>(table, match, scope) ?? []);
}

/** Maps a file by its name and place alone. */
function mapUnread<Fields>(table: Table, match: Match, scope: Scope): Found<Fields> | undefined {
  const { item, facts } = match;
  if (item.type === "fault") return reportFault(scope.findings, item.fault, { file: item.path, line: 1 });
  const mapped = interpret<Fields>(table, { file: item.path, value: {}, line: () => 1, facts }, scope);
  return mapped && { ...mapped, match };
}

import { parse, relative, sep } from "node:path";
import type { Parsed } from "../../documents/document.ts";
import { parseJson } from "../../documents/json.ts";
import { parseToml } from "../../documents/toml.ts";
import { type Entry, refuse } from "../../engine/entry.ts";
import { interpret, type Mapped, type Scope } from "../../engine/interpreter.ts";
import { type FieldsOf, kinds, type Table } from "../../engine/mapping.ts";
import type { EnvelopeFields } from "../../generated/catalog.ts";
import type { Kind } from "../../generated/mapping.ts";
import type { Memo } from "../cache/memo.ts";
import type { Folder } from "../files/folder.ts";
import { readText, toEntry } from "../files/read.ts";
import { type Match, stemOf, walk } from "../files/walk.ts";
import { members, unpack } from "./json-entries.ts";
import { type Declarations, locationsOf, type Place } from "./locations.ts";
import { mapInlineMarkdown } from "./markdown-entries.ts";
import { mapMarkdownFiles } from "./markdown-files.ts";

/** A mapped entry with what its surroundings add. */
export interface Found<Fields> extends Mapped<Fields> {
  /** The entry as its vendor wrote it, when it came from JSON or TOML. */
  readonly source?: Entry;
  readonly envelope?: EnvelopeFields;
  readonly match?: Match;
}

const fieldless = (): Parsed => ({ document: { value: {}, line: () => 1 } });
const parsers = { json: parseJson, toml: parseToml, text: fieldless, none: fieldless };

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
  const { syntax = "none" } = table.locate;
  // A file that is both a default and declared, or declared twice, loads once.
  const seen = new Set<string>();
  return locationsOf(folder, table, declarations, scope.findings).flatMap((location) => {
    if ("inline" in location) return mapInline<FieldsOf<K>>(folder, table, location.inline, scope);
    const matches = [...(matchesAt(folder, table, location) ?? reportWrongKind(location, table, scope))];
    const unseen = matches.filter(({ item }) => seen.size < seen.add(item.path).size);
    if (syntax === "markdown") return mapMarkdownFiles<FieldsOf<K>>(folder, table, unseen, scope, memo);
    return unseen.flatMap((match) =>
      mapFile<FieldsOf<K>>(folder, table, syntax, match, scope).map((found) => ({ ...found, match })),
    );
  });
}

/** The files of a place that a table selects. Undefined when the place is a file of another kind. */
export function matchesAt(folder: Folder, table: Table, { item, parent, only }: Place): Iterable<Match> | undefined {
  const { files } = table.locate;
  if (item.type === "fault" || !files) {
    const subfolders = relative(folder.path, parent.path).split(sep).filter(Boolean);
    return [{ item, parent, facts: { stem: parse(item.name).name, ...(!files && { subfolders }) } }];
  }
  if (item.type === "directory") {
    const matches = walk(folder, files, item);
    return only ? [...matches].filter((match) => only(match.item.path)) : matches;
  }
  const stem = item.name === files.marker ? parent.name : stemOf(item.name, files);
  return stem === undefined ? undefined : [{ item, parent, facts: { stem } }];
}

function mapInline<Fields>(folder: Folder, table: Table, inline: Entry, scope: Scope): Found<Fields>[] {
  const { inline: sheet, locate } = table;
  if (locate.syntax === "json") return mapDocument(inline, table, scope);
  return sheet
    ? members(inline).flatMap((entry) => mapInlineMarkdown<Fields>(folder, table, sheet, entry, scope) ?? [])
    : [];
}

function mapFile<Fields>(
  folder: Folder,
  table: Table,
  syntax: keyof typeof parsers,
  { item, facts }: Match,
  scope: Scope,
): readonly Found<Fields>[] {
  const isOpened = syntax !== "none" || item.type === "fault";
  const text = isOpened ? readText(folder, item, scope.findings) : "";
  const parsed = text === undefined ? undefined : parsers[syntax](text);
  const document = parsed && toEntry(parsed, item.path, scope.findings);
  if (document) return mapDocument({ ...document, facts: { ...facts, body: text } }, table, scope);
  if (!table.locate.entries) scope.witness?.miss(item.path, facts);
  return [];
}

function mapDocument<Fields>(document: Entry, table: Table, scope: Scope): Found<Fields>[] {
  const { envelope, entries } = unpack(document, table, scope);
  return entries.flatMap((source) => {
    const mapped = interpret<Fields>(table, source, scope);
    return mapped ? [{ ...mapped, source, envelope: envelope?.fields }] : [];
  });
}

function reportWrongKind({ item }: Place, { kind }: Table, { findings }: Scope): [] {
  const message = `This is neither a folder of ${kind} nor the file of one.`;
  return refuse(findings, "files/wrong-kind", { file: item.path, line: 1 }, message, "Replace it with a folder.") ?? [];
}

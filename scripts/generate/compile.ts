import {
  type CompiledRow,
  type Format,
  type Installed,
  kinds,
  type RecordKind,
  recordKinds,
  type Sheet,
  type Table,
  type Target,
} from "../../src/engine/mapping.ts";
import { fieldName } from "../../src/engine/select.ts";
import { asList } from "../../src/engine/values.ts";
import type { Check, FormatFile, Kind, Row, SheetFile, TableFile } from "../../src/generated/mapping.ts";
import { installedProblems, sheetProblems } from "./consistency.ts";
import { compileDialect } from "./dialects.ts";
import type { MappingReader } from "./reader.ts";
import type { Schemas } from "./schemas.ts";

export type DocumentedFormat = Format & Pick<FormatFile, "differences">;

/** One file's share of a table. */
interface Layer<Content = TableFile> {
  /** The prefix of its rows' ids. */
  readonly id: string;
  /** Its folder, under both mappings/ and schemas/. */
  readonly folder: string;
  readonly content: Content;
}

const common = "common";
const nonTables = ["dialect.yaml", "format.yaml", "installed.yaml", "tools.yaml"];

/** Every version of every format, by priority and then newest first. */
export function compileFormats(reader: MappingReader, schemas: Schemas): DocumentedFormat[] {
  return reader
    .list()
    .filter((name) => name !== common)
    .flatMap((name) =>
      reader
        .list(name)
        .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
        .flatMap((version) => compileFormat(name, version, reader, schemas) ?? []),
    )
    .sort((a, b) => a.priority - b.priority);
}

export function sheetsOf(table: Table): Sheet[] {
  return [table, table.envelope, table.inline, table.sidecar].filter((sheet) => sheet !== undefined);
}

export function allSheetsOf({ tables, installed }: Format): Sheet[] {
  return [...Object.values(tables).flatMap(sheetsOf), ...Object.values(installed?.records ?? {})];
}

function compileFormat(
  name: string,
  version: string,
  reader: MappingReader,
  schemas: Schemas,
): DocumentedFormat | undefined {
  const folder = `${name}/${version}`;
  const file = reader.read(`${folder}/format.yaml`, "FormatFile");
  const tools = reader.read(`${reader.has(`${folder}/tools.yaml`) ? folder : common}/tools.yaml`, "ToolsFile");

  const tables: Format["tables"] = {};
  for (const fileName of reader.list(folder).filter((listed) => !nonTables.includes(listed))) {
    const path = `${folder}/${fileName}`;
    const kind = Object.keys(kinds).find((known): known is Kind => `${known}.yaml` === fileName);
    if (!kind) reader.complain(path, `Name a table after its kind: ${Object.keys(kinds).join(", ")}.`);
    const content = kind && reader.read(path, "TableFile");
    if (!content) continue;

    const table = compileTable(kind, [...parentsOf(content, reader), { id: `${name}/${kind}`, folder, content }]);
    for (const problem of sheetsOf(table).flatMap((sheet) => sheetProblems(sheet, schemas, sheet === table.inline))) {
      reader.complain(path, problem);
    }
    tables[kind] = table;
  }
  const installed = compileInstalled(name, folder, reader, schemas);
  const dialect = compileDialect(folder, reader, schemas);
  return file && tools && { name, version, ...file, tools, tables, installed, dialect };
}

function compileInstalled(
  name: string,
  folder: string,
  reader: MappingReader,
  schemas: Schemas,
): Installed | undefined {
  const path = `${folder}/installed.yaml`;
  const file = reader.has(path) ? reader.read(path, "InstalledFile") : undefined;
  if (!file) return undefined;

  const installed: Installed = { ...file, records: {} };
  for (const kind of Object.keys(recordKinds) as RecordKind[]) {
    const written = file.records?.[kind];
    if (!written) continue;
    // A tool's files hold much that is not about plugins, and a switch that cannot be read must not count as on.
    const content: SheetFile = { strict: true, unknown: "ignore", invalid: "reject", ...written };
    const sheet = compileSheet([{ id: `${name}/installed/${kind}`, folder, content }], recordKinds[kind].target);
    installed.records[kind] = { ...sheet, files: written.files, entries: written.entries, when: written.when };
  }
  for (const problem of installedProblems(installed, schemas)) reader.complain(path, problem);
  return installed;
}

function parentsOf(table: TableFile, reader: MappingReader): Layer[] {
  return (table.extends ?? []).flatMap((name) => {
    const path = `${common}/${name}.yaml`;
    const content = reader.read(path, "TableFile");
    if (content?.extends) reader.complain(path, "Inheritance is one level deep. Remove `extends`.");
    return content ? [{ id: `${common}/${name}`, folder: common, content }] : [];
  });
}

function compileTable(kind: Kind, layers: readonly Layer[]): Table {
  const { target } = kinds[kind];
  const part = (name: "envelope" | "inline" | "sidecar", partTarget: Target): Sheet | undefined => {
    const parts = layers.flatMap(({ id, folder, content }) =>
      content[name] ? [{ id: `${id}/${name}`, folder, content: content[name] }] : [],
    );
    return parts.length > 0 ? compileSheet(parts, partTarget) : undefined;
  };
  const sidecar = part("sidecar", target);
  const sidecarPath = layers.findLast(({ content }) => content.sidecar)?.content.sidecar?.path;
  const locates = layers.map(({ id, content: { locate } }) =>
    locate?.rules ? { ...locate, rules: locate.rules.map((check) => qualified(id, check)) } : locate,
  );
  return {
    kind,
    ...compileSheet(layers, target),
    locate: Object.assign({}, ...locates),
    envelope: part("envelope", "EnvelopeFields"),
    inline: part("inline", target),
    sidecar: sidecar && sidecarPath ? { ...sidecar, path: sidecarPath } : undefined,
  };
}

function compileSheet(layers: readonly Layer<SheetFile>[], target: Target): Sheet {
  const merged: SheetFile = Object.assign({}, ...layers.map(({ content }) => content));
  const rows = layers.flatMap(({ id, content }, index) => {
    const replaced = layers.slice(index + 1).flatMap((later) => (later.content.fields ?? []).map(localId));
    return (content.fields ?? [])
      .filter((row) => !replaced.includes(localId(row)))
      .flatMap((row) => compileRow(id, row));
  });
  return {
    id: layers.at(-1)?.id ?? "",
    schemas: layers.flatMap(({ folder, content }) => (content.schema ? [`${folder}/${content.schema}`] : [])),
    target,
    strict: merged.strict ?? false,
    invalid: merged.invalid ?? "drop",
    unknown: merged.unknown ?? "info",
    set: Object.assign({}, ...layers.map(({ content }) => content.set)),
    fields: rows,
    rules: layers.flatMap(({ id, content }) => (content.rules ?? []).map((check) => qualified(id, check))),
  };
}

function compileRow(prefix: string, { otherwise, ...row }: Row): CompiledRow[] {
  const compiled = {
    ...row,
    id: `${prefix}/${localId(row)}`,
    from: asList(row.from),
    convert: row.convert && asList(row.convert),
  };
  const alternatives = otherwise ? compileRow(prefix, { ...row, id: undefined, convert: undefined, ...otherwise }) : [];
  return [compiled, ...alternatives.map((alternative) => ({ ...alternative, isAlternative: true }))];
}

function localId(row: Row): string {
  return row.id ?? fieldName(asList(row.from)[0] ?? "");
}

function qualified(prefix: string, check: Check): Check {
  return { ...check, id: `${prefix}/${check.id}` };
}

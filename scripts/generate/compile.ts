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
import { asList } from "../../src/engine/values.ts";
import type { Check, FormatFile, Kind, Row, SheetFile, TableFile } from "../../src/generated/mapping.ts";
import { installedProblems, repeats, schemaFault, sheetProblems, tableProblems } from "./consistency.ts";
import { compileDialect } from "./dialects.ts";
import { choose } from "./mistakes.ts";
import { common, localId, type MappingReader } from "./reader.ts";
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

const nonTables = ["authoring.yaml", "dialect.yaml", "format.yaml", "installed.yaml", "tools.yaml"];
const fileNames = [...Object.keys(kinds).map((kind) => `${kind}.yaml`), ...nonTables];

/** Every version of every format, by priority and then newest first. */
export function compileFormats(reader: MappingReader, schemas: Schemas): DocumentedFormat[] {
  const formats = reader
    .list()
    .filter((name) => name !== common)
    .flatMap((name) =>
      versionsOf(name, reader).flatMap((version) => compileFormat(name, version, reader, schemas) ?? []),
    )
    .sort((a, b) => a.priority - b.priority);

  for (const [format, first] of repeats(formats, ({ priority }) => priority)) {
    const message = `The format ${first.name} has the priority ${format.priority} too. Give one of them another.`;
    if (format.name !== first.name) reader.report([[format, ["priority"], message]]);
  }
  return formats;
}

export function sheetsOf(table: Table): Sheet[] {
  return [table, table.envelope, table.inline, table.sidecar].filter((sheet) => sheet !== undefined);
}

export function allSheetsOf({ tables, installed }: Format): Sheet[] {
  return [...Object.values(tables).flatMap(sheetsOf), ...Object.values(installed?.records ?? {})];
}

/** Newest first. */
function versionsOf(name: string, reader: MappingReader): string[] {
  const misplaced = (path: string): [] =>
    reader.complain(path, "A format's files belong in mappings/<format>/<version>/. Move it there.") ?? [];
  if (!reader.isFolder(name)) return misplaced(name);
  return reader
    .list(name)
    .flatMap((version) => (reader.isFolder(`${name}/${version}`) ? version : misplaced(`${name}/${version}`)))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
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
    if (!kind) reader.complain(path, `No kind of table has this name. ${choose(fileName, fileNames)}`);
    const content = kind && reader.read(path, "TableFile");
    if (!content) continue;

    const parents = parentsOf(content, reader);
    const layers = [...parents, { id: `${name}/${kind}`, folder, content }];
    const table = compileTable(kind, layers, reader, schemas);
    const gaps = {
      rows: layers.some((layer) => !reader.isWhole(layer.content)),
      schemas: parents.length < (content.extends?.length ?? 0),
    };
    const problems = sheetsOf(table).flatMap((sheet) => sheetProblems(sheet, schemas, sheet === table.inline, gaps));
    reader.report(problems, path);
    // A faulty row or a missing parent may be the very thing that the table lacks.
    if (problems.length === 0 && !gaps.rows && !gaps.schemas) reader.report(tableProblems(table, schemas));
    tables[kind] = table;
  }
  if (file?.manifest && !reader.has(`${folder}/manifest.yaml`)) {
    reader.report([[file, ["manifest"], "No table reads this manifest. Add manifest.yaml beside this file."]]);
  }
  const installed = compileInstalled(name, folder, reader, schemas);
  const dialect = compileDialect(folder, reader, schemas);
  return file && tools && reader.derive({ name, version, ...file, tools, tables, installed, dialect }, file);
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
    const layer = { id: `${name}/installed/${kind}`, folder, content: reader.derive(content, written) };
    const sheet = compileSheet([layer], recordKinds[kind].target, reader, schemas);
    const { files, entries, when } = written;
    installed.records[kind] = reader.derive({ ...sheet, files, entries, when }, written);
  }
  reader.report(installedProblems(installed, schemas));
  return installed;
}

function parentsOf(table: TableFile, reader: MappingReader): Layer[] {
  return (table.extends ?? []).flatMap((name) => {
    const content = reader.readParent(table, name, "TableFile");
    return content ? [{ id: `${common}/${name}`, folder: common, content }] : [];
  });
}

function compileTable(kind: Kind, layers: readonly Layer[], reader: MappingReader, schemas: Schemas): Table {
  const { target } = kinds[kind];
  const part = (name: "envelope" | "inline" | "sidecar", partTarget: Target): Sheet | undefined => {
    const parts = layers.flatMap(({ id, folder, content }) =>
      content[name] ? [{ id: `${id}/${name}`, folder, content: content[name] }] : [],
    );
    return parts.length > 0 ? compileSheet(parts, partTarget, reader, schemas) : undefined;
  };
  const sidecar = part("sidecar", target);
  const sidecarPath = layers.findLast(({ content }) => content.sidecar)?.content.sidecar?.path;
  const locates = layers.map(({ id, content: { locate } }) =>
    locate?.rules ? { ...locate, rules: locate.rules.map((check) => qualified(id, check)) } : locate,
  );
  const table = {
    kind,
    ...compileSheet(layers, target, reader, schemas),
    locate: Object.assign({}, ...locates),
    envelope: part("envelope", "EnvelopeFields"),
    inline: part("inline", target),
    sidecar: sidecar && sidecarPath ? reader.derive({ ...sidecar, path: sidecarPath }, sidecar) : undefined,
  };
  return reader.derive(table, layers.at(-1)?.content);
}

function compileSheet(
  layers: readonly Layer<SheetFile>[],
  target: Target,
  reader: MappingReader,
  schemas: Schemas,
): Sheet {
  for (const { folder, content } of layers) {
    const fault = content.schema && schemaFault(folder, content.schema, schemas);
    if (fault) reader.report([[content, ["schema"], fault]]);
  }
  const merged: SheetFile = Object.assign({}, ...layers.map(({ content }) => content));
  const rows = layers.flatMap(({ id, content }, index) => {
    const replaced = layers.slice(index + 1).flatMap((later) => (later.content.fields ?? []).map(localId));
    return (content.fields ?? [])
      .filter((row) => !replaced.includes(localId(row)))
      .flatMap((row) => compileRow(id, row).map((compiled) => reader.derive(compiled, row)));
  });
  const sheet: Sheet = {
    id: layers.at(-1)?.id ?? "",
    schemas: layers.flatMap(({ folder, content }) => (content.schema ? [`${folder}/${content.schema}`] : [])),
    target,
    strict: merged.strict ?? false,
    invalid: merged.invalid ?? "drop",
    unknown: merged.unknown ?? "info",
    set: Object.assign({}, ...layers.map(({ content }) => content.set)),
    fields: rows,
    rules: layers.flatMap(({ id, content }) =>
      (content.rules ?? []).map((check) => reader.derive(qualified(id, check), check)),
    ),
  };
  return reader.derive(sheet, layers.at(-1)?.content);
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

function qualified(prefix: string, check: Check): Check {
  return { ...check, id: `${prefix}/${check.id}` };
}

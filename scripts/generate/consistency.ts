import { projectPlaces } from "../../src/catalog/installed/places.ts";
import { type Installed, kinds, type Sheet } from "../../src/engine/mapping.ts";
import { isPath, isWithin, keysOf } from "../../src/engine/select.ts";
import type { FieldTree, Schemas } from "./schemas.ts";

type Keys = readonly string[];

/** What the mapping schema cannot see: rows that disagree with the vendor's schema, the catalog's, or each other. */
export function sheetProblems(sheet: Sheet, schemas: Schemas, isInline: boolean): string[] {
  const missing = sheet.schemas.filter((schema) => !schemas.get(schema));
  if (missing.length > 0)
    return missing.map((schema) => `There is no schemas/${schema}. Add it, or correct \`schema\`.`);

  const definitions = [sheet.target, ...(isInline ? ["InlineFields"] : [])];
  return [
    ...outcomeProblems(sheet),
    ...sourceProblems(sheet, schemas.fieldsOf(sheet.schemas)),
    ...targetProblems(sheet, schemas.fieldsOf(definitions.map((name) => `catalog.schema.json#/$defs/${name}`))),
  ];
}

export function installedProblems({ folders, readers, records }: Installed, schemas: Schemas): string[] {
  const names = Object.keys(folders);
  const sheets = Object.entries(records);
  const idle = readers.filter((reader) =>
    reader.use === "local-marketplace"
      ? !records.marketplaces
      : reader.use === "recorded-copy"
        ? !records.copies
        : !reader.in,
  );
  return [
    ...Object.values(folders).flatMap((folder, index) => placeProblems([folder.default], names.slice(0, index))),
    ...readers.flatMap((reader) => placeProblems(reader.in ?? [], [...names, ...projectPlaces])),
    // The `projects` records say which projects are trusted, so they cannot come from one.
    ...sheets.flatMap(([kind, { files }]) =>
      placeProblems(files, kind === "projects" ? names : [...names, ...projectPlaces]),
    ),
    ...sheets.flatMap(([, sheet]) => sheetProblems(sheet, schemas, false)),
    ...idle.map(({ use }) => `The reader ${use} has nothing to read. Give it \`in\`, or the records that it needs.`),
  ];
}

function placeProblems(places: readonly string[], known: readonly string[]): string[] {
  const starts = ["~", ...known.map((name) => `<${name}>`)];
  return places
    .filter((place) => place.startsWith("<") && !starts.includes(place.split("/")[0] ?? ""))
    .map((place) => `The place ${place} starts from no folder that is known there. Use one of: ${starts.join(", ")}.`);
}

function outcomeProblems({ fields, rules }: Sheet): string[] {
  const unclear = fields.filter(({ to, ignore, reject }) => [to, ignore, reject].filter(Boolean).length !== 1);
  const ids = [...fields, ...rules].map(({ id }) => id);
  const usesOf = (source: string): number => fields.filter(({ from }) => from.includes(source)).length;
  const torn = fields.filter(({ to, from }) => !to && from.some((source) => usesOf(source) > 1));
  return [
    ...unclear.map(({ id }) => `Row ${id} needs exactly one of \`to\`, \`ignore\` and \`reject\`.`),
    ...repeated(ids).map((id) => `Two rows have the id ${id}. Give one of them an \`id\`.`),
    ...torn.map(({ id }) => `Row ${id} sets aside a field that another row reads. Give the field one outcome.`),
  ];
}

function sourceProblems({ fields }: Sheet, tree: FieldTree): string[] {
  const sources = fields.flatMap(({ id, from }) =>
    from.filter(isPath).map((path) => ({ id, path, keys: keysOf(path) })),
  );
  const strays = sources.filter(({ keys }) => !hasField(tree, keys));
  const paths = sources.map(({ keys }) => keys);
  return [
    ...strays.map(
      ({ id, path }) => `Row ${id} reads ${path}, which the schema lacks. Add the field or remove the row.`,
    ),
    ...uncovered(tree, paths).map(
      (keys) => `The schema's field ${keys.join(".")} has no row. Map, ignore or reject it.`,
    ),
  ];
}

function targetProblems({ fields, set, target }: Sheet, tree: FieldTree): string[] {
  const targets = [...Object.keys(set), ...fields.flatMap(({ to, isAlternative }) => (to && !isAlternative ? to : []))];
  const exists = (written: string): boolean =>
    written.startsWith("declares.")
      ? Object.hasOwn(kinds, written.split(".")[1] ?? "")
      : hasField(tree, written.split("."));
  return [
    ...targets
      .filter((written) => !exists(written))
      .map((written) => `${target} has no field ${written}. Write to one of: ${[...tree.keys()].join(", ")}.`),
    ...repeated(targets).map(
      (written) => `Two rows write ${written}. List both sources in one row's \`from\` or \`otherwise\`.`,
    ),
  ];
}

function hasField(tree: FieldTree, [key, ...rest]: Keys): boolean {
  if (key === undefined) return true;
  const subtree = tree.get(key);
  return subtree !== undefined && hasField(subtree, rest);
}

/** Mirrors the loader: a row covers all beneath its field, unless other rows reach inside it. */
function uncovered(tree: FieldTree, paths: readonly Keys[], parent: Keys = []): Keys[] {
  return [...tree].flatMap(([key, subtree]) => {
    const field = [...parent, key];
    const readers = paths.filter((keys) => isWithin(keys, field));
    if (readers.length === 0) return [field];
    return readers.some((keys) => keys.length > field.length) ? uncovered(subtree, paths, field) : [];
  });
}

function repeated(items: readonly string[]): string[] {
  return [...new Set(items.filter((item, index) => items.indexOf(item) !== index))];
}

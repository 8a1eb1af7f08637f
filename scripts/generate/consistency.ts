import { posix } from "node:path";
import { projectPlaces } from "../../src/catalog/installed/places.ts";
import { type CompiledRow, type Installed, kinds, type Sheet, type Table } from "../../src/engine/mapping.ts";
import { isPath, isWithin, keysOf } from "../../src/engine/select.ts";
import type { KeyPath } from "../../src/engine/values.ts";
import { didYouMean } from "../../src/report/suggest.ts";
import { limitProblems } from "./limits.ts";
import { choose } from "./mistakes.ts";
import type { Problem } from "./reader.ts";
import type { FieldTree, Schemas } from "./schemas.ts";

// What the mapping schema cannot see: rows that disagree with the vendor's schema, the catalog's, or each other.

type Keys = readonly string[];

const catalog = "catalog.schema.json";
const definitionOf = (name: string): string => `${catalog}#/$defs/${name}`;

/** What faults elsewhere have kept out of a sheet, and so cannot be held against it. */
export interface Gaps {
  readonly rows?: boolean;
  readonly schemas?: boolean;
}

export function sheetProblems(sheet: Sheet, schemas: Schemas, isInline: boolean, gaps: Gaps = {}): Problem[] {
  const definitions = [sheet.target, ...(isInline ? ["InlineFields"] : [])];
  const hasSchemas = sheet.schemas.filter((schema) => !schemas.validatorOf(schema)).length === 0 && !gaps.schemas;
  return [
    ...outcomeProblems(sheet),
    ...(hasSchemas ? sourceProblems(sheet, schemas, gaps) : []),
    ...targetProblems(sheet, schemas.fieldsOf(definitions.map(definitionOf))),
    ...limitProblems(sheet, schemas),
  ];
}

/** What would cost a table every entry, and be blamed on each plugin. */
export function tableProblems(table: Table, schemas: Schemas): Problem[] {
  const { kind, target, locate, fields, set } = table;
  const written = [...Object.keys(set), ...fields.map(({ to }) => to)];
  const problems = schemas
    .requiredOf(schemas.get(definitionOf(target)), catalog)
    .filter((field) => !written.includes(field))
    .map((field): Problem => {
      const fix = `Add a row with \`to: ${field}\`, or give it a value in \`set\`.`;
      return [table, ["fields"], `Nothing writes ${field}, which ${target} requires. ${fix}`];
    });
  // format.yaml locates the manifest.
  if (kind === "manifest") return problems;

  if (!locate.syntax) {
    const fix = "Add `locate.syntax`: markdown, text, json (for entries in the manifest too), toml or none.";
    problems.push([table, ["locate"], `Nothing says how its entries are written. ${fix}`]);
  } else if (!locate.entries && fields.some(({ from }) => from.join() === "key")) {
    const fix = "Add `locate.entries`, which is [$] when the whole value is the map.";
    problems.push([table, ["locate"], `A row reads \`key\`, but nothing says where the map is. ${fix}`]);
  }
  return problems;
}

/** Why `schema: <name>` in a file of `folder` leads nowhere, if it does. */
export function schemaFault(folder: string, name: string, schemas: Schemas): string | undefined {
  const [file = "", fragment] = `${folder}/${name}`.split("#");
  if (!schemas.names.includes(file)) {
    const siblings = schemas.names.filter((other) => posix.dirname(other) === folder).map((one) => posix.basename(one));
    const fix = didYouMean(posix.basename(file), siblings).trim() || "Add it, under a name that ends in .schema.json.";
    return `There is no schemas/${file}. ${fix}`;
  }
  if (!schemas.get(file) || schemas.get(`${folder}/${name}`)) return undefined;
  const known = Object.keys(schemas.get(file)?.$defs ?? {}).map((key) => `#/$defs/${key}`);
  return `schemas/${file} has no #${fragment}. ${didYouMean(`#${fragment}`, known).trim() || "Add it."}`;
}

export function installedProblems({ folders, readers, records }: Installed, schemas: Schemas): Problem[] {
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
    ...Object.values(folders).flatMap((one, index) =>
      placeProblems(one, "default", [one.default], names.slice(0, index)),
    ),
    ...readers.flatMap((reader) => placeProblems(reader, "in", reader.in ?? [], [...names, ...projectPlaces])),
    // The `projects` records say which projects are trusted, so they cannot come from one.
    ...sheets.flatMap(([kind, sheet]) =>
      placeProblems(sheet, "files", sheet.files, kind === "projects" ? names : [...names, ...projectPlaces]),
    ),
    ...sheets.flatMap(([, sheet]) => sheetProblems(sheet, schemas, false)),
    ...idle.map(
      (reader): Problem => [
        reader,
        [],
        `The reader ${reader.use} has nothing to read. Give it \`in\`, or the records that it needs.`,
      ],
    ),
  ];
}

function placeProblems(part: object, key: string, places: readonly string[], known: readonly string[]): Problem[] {
  const starts = ["~", ...known.map((name) => `<${name}>`)];
  return places
    .filter((place) => place.startsWith("<") && !starts.includes(place.split("/")[0] ?? ""))
    .map((place) => [
      part,
      [key],
      `The place ${place} starts from no folder that is known there. Use one of: ${starts.join(", ")}.`,
    ]);
}

function outcomeProblems({ fields, rules }: Sheet): Problem[] {
  const unclear = fields.filter(({ to, ignore, reject }) => [to, ignore, reject].filter(Boolean).length !== 1);
  const otherReader = (row: CompiledRow): CompiledRow | undefined =>
    fields.find((other) => other.id !== row.id && other.from.some((source) => row.from.includes(source)));
  return [
    ...unclear.map((row): Problem => [row, [], "Give it exactly one of `to`, `ignore` and `reject`."]),
    ...repeats([...fields, ...rules], ({ id }) => id).map(
      ([row]): Problem => [row, [], "An earlier row has the same id. Remove one, or give it an `id`."],
    ),
    ...fields.flatMap((row): Problem[] => {
      const other = row.to || unclear.includes(row) ? undefined : otherReader(row);
      return other ? [[row, [], `It sets aside a field that ${other.id} reads. Give the field one outcome.`]] : [];
    }),
  ];
}

function sourceProblems(sheet: Sheet, schemas: Schemas, gaps: Gaps): Problem[] {
  const tree = schemas.fieldsOf(sheet.schemas);
  const sources = sheet.fields.flatMap((row) =>
    row.from.filter(isPath).map((path) => ({ row, path, keys: keysOf(path) })),
  );
  const strays = sources
    .filter(({ keys }) => !hasField(tree, keys))
    .map((stray) => ({ ...stray, hint: didYouMean(stray.path, pathsIn(tree, "$.")).trim() }));
  const paths = sources.map(({ keys }) => keys);
  const unread = (gaps.rows ? [] : uncovered(tree, paths))
    .map((keys) => ({
      path: `$.${keys.join(".")}`,
      schema: sheet.schemas.findLast((name) => hasField(schemas.fieldsOf([name]), keys)),
    }))
    .filter(({ path }) => !strays.some(({ hint }) => hint.includes(`"${path}"`)));
  const ownSchema = sheet.schemas.at(-1);
  const addition = ownSchema?.startsWith("common/") === false ? `schemas/${ownSchema}` : "a file named by `schema`";
  return [
    ...strays.map(
      ({ row, path, hint }): Problem => [
        row,
        ["from"],
        `The schema has no ${path}. ${hint || `Add the field to ${addition}, or remove the row.`}`,
      ],
    ),
    ...unread.map(
      ({ path, schema }): Problem => [
        sheet,
        ["fields"],
        `The field ${path} of schemas/${schema} has no row. Add { from: ${path} } with \`to\`, \`ignore\` or \`reject\`.`,
      ],
    ),
  ];
}

function targetProblems(sheet: Sheet, tree: FieldTree): Problem[] {
  const writers: { part: object; path: KeyPath; target: string; name: string }[] = [
    ...Object.keys(sheet.set).map((target) => ({ part: sheet, path: ["set", target], target, name: "`set`" })),
    ...sheet.fields.flatMap((row) =>
      row.to && !row.isAlternative ? { part: row, path: ["to"], target: row.to, name: row.id } : [],
    ),
  ];
  const declarations = tree.has("declares") ? Object.keys(kinds).map((kind) => `declares.${kind}`) : [];
  const exists = (target: string): boolean =>
    target.startsWith("declares.")
      ? declarations.includes(target.split(".", 2).join("."))
      : hasField(tree, target.split("."));
  const fixFor = (target: string): string =>
    didYouMean(target, [...pathsIn(tree, ""), ...declarations]).trim() ||
    choose(target, target.startsWith("declares.") && declarations.length > 0 ? declarations : [...tree.keys()]);
  return [
    ...writers
      .filter(({ target }) => !exists(target))
      .map(
        ({ part, path, target }): Problem => [part, path, `${sheet.target} has no field ${target}. ${fixFor(target)}`],
      ),
    ...repeats(writers, ({ target }) => target).map(
      ([{ part, path, target }, first]): Problem => [
        part,
        path,
        `${first.name} writes ${target} too. List both sources in one row's \`from\`, or replace that row by its \`id\`.`,
      ],
    ),
  ];
}

function hasField(tree: FieldTree, [key, ...rest]: Keys): boolean {
  if (key === undefined) return true;
  const subtree = tree.get(key);
  return subtree !== undefined && hasField(subtree, rest);
}

export function pathsIn(tree: FieldTree, prefix: string): string[] {
  return [...tree].flatMap(([key, subtree]) => [prefix + key, ...pathsIn(subtree, `${prefix}${key}.`)]);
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

/** Each item whose key an earlier one has, with that one. */
export function repeats<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [later: Item, first: Item][] {
  return items.flatMap((item, index): [Item, Item][] => {
    const first = items.slice(0, index).find((earlier) => keyOf(earlier) === keyOf(item));
    return first ? [[item, first]] : [];
  });
}

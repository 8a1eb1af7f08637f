import {
  type CompiledRow,
  type Format,
  type Installed,
  kinds,
  type Sheet,
  type Table,
} from "../../src/engine/mapping.ts";
import { fieldName, isPath } from "../../src/engine/select.ts";
import { isDormant } from "../../src/engine/support.ts";
import type { Check, Converter, Kind, Reader } from "../../src/generated/mapping.ts";
import { dialectSection } from "./audit-dialect.ts";
import type { DocumentedFormat } from "./compile.ts";
import { codes, grid, section } from "./markdown.ts";

const banner = "<!-- Generated from mappings/ by `npm run docs`. -->";
const allKinds = Object.keys(kinds) as Kind[];

const unknownOutcomes = {
  ignore: "Other keys are ignored.",
  info: "Other keys are ignored with a note.",
  warning: "Other keys are ignored with a warning.",
  reject: "Any other key refuses the entry.",
};
const combinations = { add: "add to it", replace: "replace it", merge: "add to it, and a later name wins" };

const listings = {
  alone: "",
  fill: "A marketplace entry's declaration stands in for a missing one.",
  add: "A marketplace entry's declaration adds to the manifest's.",
  narrow:
    "A marketplace entry's declaration adds too, but replaces the default when the plugin is the marketplace's root.",
};

/** The pages of docs/compatibility/, by name. */
export function auditPages(formats: readonly DocumentedFormat[]): Map<string, string> {
  return new Map([
    ["README.md", page(overview(formats))],
    ...formats.map((format): [string, string] => [pageName(format, formats), page(formatPage(format))]),
  ]);
}

function pageName({ name, version }: Format, formats: readonly Format[]): string {
  return formats.find((format) => format.name === name)?.version === version ? `${name}.md` : `${name}-${version}.md`;
}

function overview(formats: readonly DocumentedFormat[]): string[] {
  const support = (kind: Kind, { tables }: Format): string =>
    !tables[kind] ? "" : isDormant(kind) ? "reported" : "yes";
  return [
    "# Compatibility",
    "What each format's files become in OpenCode, generated from the rows that the loader runs. **yes**: it is read and used. **reported**: it is read and listed, but does not run. Formats are in order of priority.",
    grid(
      ["Kind", ...formats.map((format) => `[${format.name}](${pageName(format, formats)})`)],
      allKinds.map((kind) => [kind, ...formats.map((format) => support(kind, format))]),
    ),
    "A row's id is the `rule` of the diagnostics that it causes. Whatever a row says, [the loader's own limits](../components.md) apply after it.",
  ];
}

function formatPage(format: DocumentedFormat): string[] {
  const { title, name, version, manifest, bare, variables = {}, differences = [] } = format;
  return [
    `# ${title}`,
    [
      `Format \`${name}\`, mapping version ${version}.`,
      manifest && `Its manifest is ${codes(manifest.paths, " or ")}.`,
      bare && `It claims a folder that has no manifest but holds ${bare.join(" or ")}.`,
      format.takesCompanion &&
        "Kinds that it lacks come from the next format with a manifest or namespace in the folder.",
      format.namespace && `Its namespace is \`${format.namespace}\`.`,
    ]
      .filter(Boolean)
      .join(" "),
    ...section(
      "## Deliberate differences",
      ["Topic", "At the vendor", "Here", "Recorded cases"],
      differences.map(({ topic, vendor, here, cases = [] }) => [topic, vendor, here, codes(cases)]),
    ),
    ...section(
      "## Variables",
      ["Meaning", "Written as"],
      Object.entries(variables).map(([kind, names]) => [kind, codes(names.map((inner) => `\${${inner}}`))]),
    ),
    ...allKinds.flatMap((kind) => (format.tables[kind] ? tableSection(format.tables[kind]) : [])),
    ...(format.dialect ? dialectSection(format.dialect) : []),
    ...(format.installed ? installedSection(name, format.installed) : []),
    ...section(
      "## Tool names",
      ["Vendor's", "OpenCode's"],
      Object.entries(format.tables.agents ? format.tools.names : {}).map(([tool, ids]) => [
        codes([tool]),
        codes(ids) || "none",
      ]),
    ),
  ];
}

function tableSection(table: Table): string[] {
  const { kind, locate, envelope, inline, sidecar } = table;
  const summary = [
    locate.default && `Read from ${codes(locate.default)}.`,
    locate.default && locate.combine && `Declared places ${combinations[locate.combine]}.`,
    locate.listed && listings[locate.listed],
    locate.fallback && `Failing that, \`${locate.fallback}\` is read.`,
    isDormant(kind) && "**Listed and reported; it does not run.**",
  ].filter(Boolean);
  return [
    `## ${kind}`,
    ...(summary.length > 0 ? [summary.join(" ")] : []),
    ...sheetSection({ ...table, rules: [...(locate.rules ?? []), ...table.rules] }),
    ...(envelope ? ["### The file around the entries", ...sheetSection(envelope)] : []),
    ...(inline ? ["### Entries written in the manifest", ...sheetSection(inline)] : []),
    ...(sidecar ? [`### \`${sidecar.path}\` beside each entry`, ...sheetSection(sidecar)] : []),
  ];
}

function installedSection(name: string, { folders, readers, records }: Installed): string[] {
  return [
    "## Installed plugins",
    `[The plugins that the tool has installed](../installed-elsewhere.md) load in place, unless \`discovery.installed.${name}\` is false.`,
    grid(
      ["Folder", "Variable", "Default"],
      Object.entries(folders).map(([folder, { variable, default: place }]) => [
        codes([`<${folder}>`]),
        codes(variable ? [variable] : []),
        codes([place]),
      ]),
    ),
    grid(
      ["Reader", "What it loads"],
      readers.map((reader) => [codes([reader.use]), describeReader(reader)]),
    ),
    ...Object.entries(records).flatMap(([kind, sheet]) => [
      `### Records: ${kind}`,
      `Read from ${sheet.entries && sheet.entries !== "$" ? `\`${fieldName(sheet.entries)}\` in ` : ""}${codes(sheet.files, ", then ")}.`,
      ...sheetSection(sheet),
    ]),
  ];
}

function describeReader({ use, in: places = [], prefer, marketplace }: Reader): string {
  const folders = codes(places, " and ");
  const descriptions: Record<Reader["use"], string> = {
    "local-marketplace": "An enabled plugin's own folder in a local marketplace.",
    "recorded-copy": "An enabled plugin's first copy that is for the user or for this repository.",
    "newest-version": `An enabled plugin's highest version${prefer ? `, or \`${prefer}\`,` : ""} in \`<marketplace>/<name>/\` under ${folders}.`,
    "manifest-folders": `Each folder with a manifest in ${folders}, unless \`<name>@${marketplace}\` is switched off.`,
    "search-path": `Every plugin in ${folders}.`,
  };
  return descriptions[use];
}

function sheetSection(sheet: Sheet): string[] {
  const constants = Object.entries(sheet.set).map(([target, value]) => `${target}: ${JSON.stringify(value)}`);
  const notes = [
    sheet.schemas.length > 0 && unknownOutcomes[sheet.unknown],
    sheet.schemas.length > 0 && sheet.invalid === "reject" && "An invalid value refuses the entry.",
    constants.length > 0 && `Every entry gets ${codes(constants)}.`,
  ].filter(Boolean);
  return [
    grid(
      ["Field", "Outcome", "Detail", "Row"],
      [...sheet.fields.map((row) => fieldCells(row, sheet)), ...sheet.rules.map(checkCells)],
    ),
    ...(notes.length > 0 ? [notes.join(" ")] : []),
  ];
}

function fieldCells(row: CompiledRow, sheet: Sheet): string[] {
  const sources = row.from.map((source) => (isPath(source) ? `\`${fieldName(source) || "$"}\`` : `*${source}*`));
  const cells = (outcome: string, detail: string): string[] => [
    sources.join(row.to ? ", else " : ", "),
    outcome,
    detail,
    codes([row.id]),
  ];
  if (row.ignore) return cells("ignored", row.ignore);
  if (row.reject) return cells(`refuses the ${row.reject}`, `${row.message} ${row.remedy}`);

  const details = [
    `\`${row.to}\`${row.isAlternative ? ", if still unset" : ""}`,
    ...(row.convert ?? []).flatMap(describeConverter),
    row.bridge && `through \`${row.bridge}\``,
    row.expand && `expands ${row.expand.join(", ")}`,
    row.invalid &&
      row.invalid !== sheet.invalid &&
      `if invalid, ${row.invalid === "reject" ? "refuses the entry" : "ignored"}`,
  ];
  return cells(row.bridge ? "bridged" : "mapped", details.filter(Boolean).join("; "));
}

function describeConverter(converter: Converter): string[] {
  if (typeof converter === "string") return converter === "negate" ? ["negated"] : [];
  if ("scale" in converter) return converter.scale === 1 ? [] : [`times ${converter.scale}`];
  if (!("lookup" in converter)) return [];
  return [
    Object.entries(converter.lookup)
      .map(([from, to]) => `${from} → ${to}`)
      .join(", "),
  ];
}

function checkCells({ id, reject, message, remedy }: Check): string[] {
  return ["", reject ? "refuses the entry" : "warns", `${message} ${remedy}`, codes([id])];
}

function page(blocks: readonly string[]): string {
  return `${[banner, ...blocks].join("\n\n")}\n`;
}

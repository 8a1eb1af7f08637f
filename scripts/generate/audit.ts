import type { Format, Installed, Table } from "../../src/engine/mapping.ts";
import { fieldName } from "../../src/engine/select.ts";
import { isDormant } from "../../src/engine/support.ts";
import type { Kind, Reader } from "../../src/generated/mapping.ts";
import { dialectSection } from "./audit-dialect.ts";
import { matrix, needsTrust, pageName, supportOf, titles } from "./audit-matrix.ts";
import { outcomeMeanings, sheetSection } from "./audit-sheet.ts";
import { type DocumentedFormat, sheetsOf } from "./compile.ts";
import { anchorOf, codes, grid, section } from "./markdown.ts";
import type { Schemas } from "./schemas.ts";

const banner = "<!-- Generated from mappings/ by `npm run docs`. -->";

const combinations = { add: "add to it", replace: "replace it", merge: "add to it, and a later name wins" };

const listings = {
  alone: "",
  fill: "A marketplace entry's declaration stands in for a missing one.",
  add: "A marketplace entry's declaration adds to the manifest's.",
  narrow:
    "A marketplace entry's declaration adds too, but replaces the default when the plugin is the marketplace's root.",
};

/** The pages of docs/compatibility/, by name. */
export function auditPages(formats: readonly DocumentedFormat[], schemas: Schemas): Map<string, string> {
  return new Map([
    ["README.md", page(overview(formats))],
    ...formats.map((format): [string, string] => [
      pageName(format, formats),
      page(formatPage(format, formats, schemas)),
    ]),
  ]);
}

function overview(formats: readonly DocumentedFormat[]): string[] {
  return [
    "# Compatibility",
    "What each format's files become in OpenCode, generated from the rows that the loader runs. Formats are in order of priority, and each cell leads to its fields.",
    ...matrix(formats, ""),
    "## Reading a format's page",
    "Each field has one outcome. A field is in `code`; a name in *italics* is known from where the entry stands, such as the *stem* of its file or its *key* in a map.",
    grid(["Outcome", "Meaning"], Object.entries(outcomeMeanings)),
    "A row's id is the `rule` of the diagnostics that it causes, and [`explain`](../getting-started.md#trace-one-component) shows the rows at work on one component. Whatever a row says, [the loader's own limits](../components.md) apply after it.",
  ];
}

function formatPage(format: DocumentedFormat, formats: readonly Format[], schemas: Schemas): string[] {
  const { title, name, version, manifest, bare, variables = {}, differences = [] } = format;
  const tables = Object.keys(titles).flatMap((kind) => format.tables[kind as Kind] ?? []);
  return [
    `# ${title}`,
    [
      `Format \`${name}\`, mapping version ${version}.`,
      manifest && `Its manifest is ${codes(manifest.paths, " or ")}.`,
      bare && `It claims a folder that has no manifest but holds ${bare.join(" or ")}.`,
      format.takesCompanion &&
        "Kinds that it lacks come from its companion: the next format with a manifest or namespace in the folder.",
      format.namespace && `Its namespace is \`${format.namespace}\`.`,
      "[The overview](README.md) compares the formats and explains the terms.",
    ]
      .filter(Boolean)
      .join(" "),
    grid(
      ["Component", "In OpenCode", "Read from", "Rows"],
      tables.map((table) => glanceCells(table, format, formats)),
    ),
    ...section(
      "## Deliberate differences",
      ["Topic", "At the vendor", "Here", "Recorded cases"],
      differences.map(({ topic, vendor, here, cases = [] }) => [topic, vendor, here, codes(cases)]),
    ),
    ...tables.flatMap((table) => tableSection(table, schemas)),
    ...(format.dialect ? dialectSection(format.dialect) : []),
    ...(format.installed ? installedSection(name, format.installed, schemas) : []),
    ...section(
      "## Variables",
      ["Meaning", "Written as"],
      Object.entries(variables).map(([kind, names]) => [kind, codes(names.map((inner) => `\${${inner}}`))]),
    ),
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

function glanceCells(table: Table, format: Format, formats: readonly Format[]): string[] {
  const { kind, locate } = table;
  const rows = sheetsOf(table).flatMap(({ fields }) => fields.filter(({ isAlternative }) => !isAlternative));
  const tally = Object.entries({
    mapped: rows.filter(({ to }) => to).length,
    ignored: rows.filter(({ ignore }) => ignore).length,
    refused: rows.filter(({ reject }) => reject).length,
  });
  const places = kind === "manifest" ? format.manifest?.paths : locate.default;
  return [
    `[${titles[kind]}](#${anchorOf(titles[kind])})`,
    supportOf(kind, format, formats)?.label ?? "",
    places ? codes(places) : "the manifest",
    tally.flatMap(([outcome, amount]) => (amount > 0 ? `${amount} ${outcome}` : [])).join(", "),
  ];
}

function tableSection(table: Table, schemas: Schemas): string[] {
  const { kind, locate, envelope, inline, sidecar } = table;
  const summary = [
    locate.default && `Read from ${codes(locate.default)}.`,
    locate.default && locate.combine && `Declared places ${combinations[locate.combine]}.`,
    locate.listed && listings[locate.listed],
    locate.fallback && `Failing that, \`${locate.fallback}\` is read.`,
    isDormant(kind) && "**Listed and reported; it does not run.**",
    needsTrust(kind) && "**They wait for [your trust](../hooks.md#trust).**",
  ].filter(Boolean);
  return [
    `## ${titles[kind]}`,
    ...(summary.length > 0 ? [summary.join(" ")] : []),
    ...sheetSection({ ...table, rules: [...(locate.rules ?? []), ...table.rules] }, schemas),
    ...(envelope ? ["### The file around the entries", ...sheetSection(envelope, schemas)] : []),
    ...(inline ? ["### Entries written in the manifest", ...sheetSection(inline, schemas)] : []),
    ...(sidecar ? [`### \`${sidecar.path}\` beside each entry`, ...sheetSection(sidecar, schemas)] : []),
  ];
}

function installedSection(name: string, { folders, readers, records }: Installed, schemas: Schemas): string[] {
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
      ...sheetSection(sheet, schemas),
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

function page(blocks: readonly string[]): string {
  return `${[banner, ...blocks].join("\n\n")}\n`;
}

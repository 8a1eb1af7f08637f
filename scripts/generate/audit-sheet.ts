import { sourcesOf } from "../../src/engine/conditions.ts";
import type { CompiledRow, Sheet } from "../../src/engine/mapping.ts";
import { fieldName, isPath } from "../../src/engine/select.ts";
import type { Check, Converter } from "../../src/generated/mapping.ts";
import { codes, grid } from "./markdown.ts";
import type { Schemas } from "./schemas.ts";

export const outcomeMeanings = {
  mapped: "It becomes the named field of the component.",
  bridged: "The same, through a named function.",
  ignored: "It changes nothing here, for the reason given.",
  "refuses the field": "What it asks for cannot be done. The rest of the entry loads, with a warning.",
  "refuses the entry": "The entry does not load, and an error gives the remedy.",
  "passes over the entry": "The entry has no effect at the vendor either, and a note says so.",
  warns: "The entry loads, with a warning.",
};

const unknownOutcomes = {
  ignore: "Other keys are ignored.",
  info: "Other keys are ignored with a note.",
  warning: "Other keys are ignored with a warning.",
  reject: "Any other key refuses the entry.",
};

export function sheetSection(sheet: Sheet, schemas: Schemas): string[] {
  const targets = new Map(schemas.propertiesOf({ $ref: `#/$defs/${sheet.target}` }, "catalog.schema.json"));
  const meaningOf = ({ to = "" }: CompiledRow): string => targets.get(to)?.description ?? "";
  // What is lost comes last, and together.
  const rows = sheet.fields.toSorted((a, b) => rankOf(a) - rankOf(b));
  const constants = Object.entries(sheet.set).map(([target, value]) => `${target}: ${JSON.stringify(value)}`);
  const notes = [
    sheet.schemas.length > 0 && unknownOutcomes[sheet.unknown],
    sheet.schemas.length > 0 && sheet.invalid === "reject" && "An invalid value refuses the entry.",
    constants.length > 0 && `Every entry gets ${codes(constants)}.`,
  ].filter(Boolean);
  return [
    grid(
      ["Field", "Outcome", "Result or reason", "Row"],
      [...rows.map((row) => fieldCells(row, sheet, meaningOf(row))), ...sheet.rules.map(checkCells)],
    ),
    ...(notes.length > 0 ? [notes.join(" ")] : []),
  ];
}

function rankOf({ to, ignore }: CompiledRow): number {
  return [to, ignore, true].findIndex(Boolean);
}

function describeSource(source: string): string {
  return isPath(source) ? `\`${fieldName(source) || "$"}\`` : `*${source}*`;
}

function fieldCells(row: CompiledRow, sheet: Sheet, meaning: string): string[] {
  const sources = row.from.map(describeSource);
  const cells = (outcome: keyof typeof outcomeMeanings, detail: string): string[] => [
    sources.join(row.to ? ", else " : ", "),
    outcome,
    detail,
    codes([row.id]),
  ];
  if (row.ignore) return cells("ignored", row.ignore);
  if (row.reject) return cells(`refuses the ${row.reject}`, `${row.message} ${row.remedy}`);

  const details = [
    `Becomes \`${row.to}\`${row.isAlternative ? ", if still unset" : ""}`,
    ...(row.convert ?? []).flatMap(describeConverter),
    row.bridge && `through \`${row.bridge}\``,
    row.expand && `expands ${row.expand.join(", ")}`,
    row.invalid &&
      row.invalid !== sheet.invalid &&
      `if invalid, ${row.invalid === "reject" ? "refuses the entry" : "ignored"}`,
  ];
  return cells(row.bridge ? "bridged" : "mapped", `${details.filter(Boolean).join("; ")}. ${meaning}`.trim());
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

function checkCells({ id, when, reject, ignore, message, remedy }: Check): string[] {
  const sources = [...new Set(sourcesOf(when))].map(describeSource).join(", ");
  const outcome = reject ? "refuses the entry" : ignore ? "passes over the entry" : "warns";
  return [sources, outcome, `${message} ${remedy}`, codes([id])];
}

import { kinds } from "../../engine/mapping.ts";
import { describeCause, sentence } from "../causes.ts";
import { clip, groupBy, paragraphs, printable } from "../text.ts";
import { facts, labelled, paint, place, shortPath, type Tone, type View } from "../view.ts";
import type { Explanation, Finding } from "./explanation.ts";
import type { FieldTrace } from "./fields.ts";

const tones: Record<Explanation["status"], Tone> = {
  loaded: "good",
  disabled: "faint",
  skipped: "faint",
  held: "caution",
  unsupported: "caution",
  refused: "bad",
};
const longestValue = 100;
const longestField = 28;

/** What it is, then each field, then what the user can do: the last thing on the screen. */
export function describeExplanation(explanation: Explanation, view: View): string {
  const { id, kind, plugin, format, status, file, line, commandNames = [], replacedBy, fields } = explanation;
  const heading = `${paint(view, "strong", printable(id))}  ${kinds[kind].noun}, ${paint(view, tones[status], status)}`;
  const rows: [label: string, text: string][] = [
    ["plugin", `${printable(plugin)}, read as ${format}`],
    ["source", place(view, file, line)],
    ["invoke", printable(commandNames.map((name) => `/${name}`).join(", "))],
    ["reason", replacedBy ? `The entry at ${place(view, replacedBy.file, replacedBy.line)} has this id.` : ""],
  ];
  const byFile = [...groupBy(fields, (field) => field.file)];
  return paragraphs(
    `${heading}\n${facts(view, rows, "  ")}`,
    ...byFile.map(([path, inFile]) => `  ${shortPath(view, path)}\n${describeFields(inFile, view)}`),
    explanation.diagnostics.map((finding) => describeFinding(finding, view)).join("\n"),
  );
}

function describeFields(fields: readonly FieldTrace[], view: View): string {
  const widest = (length: (field: FieldTrace) => number): number =>
    fields.reduce((most, field) => Math.max(most, length(field)), 0);
  const digits = widest(({ line }) => String(line).length);
  const width = Math.min(
    longestField,
    widest((trace) => nameOf(trace).length),
  );
  return fields
    .map((trace) => {
      const label = `    ${String(trace.line).padStart(digits)}  ${nameOf(trace).padEnd(width)}  `;
      const indent = " ".repeat(digits + width + 8);
      return `${labelled(view, label, "strong", resultOf(trace))}\n${describeRow(trace, indent, view)}`;
    })
    .join("\n");
}

function nameOf({ field, isFact }: FieldTrace): string {
  return isFact ? `(${field})` : printable(clip(field, longestValue));
}

function resultOf({ outcome, target, bridge, value, reason }: FieldTrace): string {
  if (!target) return sentence(reason ? `${outcome}: ${reason}` : outcome);
  const shown = value === undefined ? "" : ` = ${clip(JSON.stringify(value), longestValue)}`;
  return printable(`${outcome}${bridge ? ` by ${bridge}` : ""} to ${target}${shown}`);
}

function describeFinding({ plugin: _, ...finding }: Finding, view: View): string {
  return `${describeCause([finding], view)}\n${describeRow(finding, " ".repeat("warning  ".length), view)}`;
}

function describeRow({ rule, mapping }: Pick<Finding, "rule" | "mapping">, indent: string, view: View): string {
  return paint(
    view,
    "faint",
    labelled({ width: view.width }, indent, "faint", mapping ? `${rule} in ${mapping}` : rule),
  );
}

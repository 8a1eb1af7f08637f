import type { Pass } from "../../catalog/tracer.ts";
import { unknownKeys } from "../../engine/keys.ts";
import type { CompiledRow } from "../../engine/mapping.ts";
import { fieldName, isPath, lineOf, valueAt } from "../../engine/select.ts";
import { asList, compact, readTarget } from "../../engine/values.ts";
import type { Diagnostic, Step } from "../../generated/catalog.ts";
import { isPublicField } from "../public-catalog.ts";
import { mappingFileOf } from "./rows.ts";
import type { Subject } from "./subjects.ts";

/** What became of one vendor field. */
export interface FieldTrace extends Step {
  readonly outcome: "mapped" | "bridged" | "ignored" | "unused" | "invalid" | "refused" | "unknown" | "unread";
  /** It is no written field, but something known from where the entry stands, such as its file's stem. */
  readonly isFact?: boolean;
  /** The file that holds the row. */
  readonly mapping?: string;
  readonly bridge?: string;
  /** What the row wrote, before variables expand. Absent where it could be a secret. */
  readonly value?: unknown;
  readonly reason?: string;
}

type Verdict = Omit<FieldTrace, "rule" | "field" | "file" | "line">;

/** Every field of a subject, in the order of its files. `diagnostics` are its own. */
export function traceFields(subject: Subject, diagnostics: readonly Diagnostic[]): FieldTrace[] {
  const { entry, component } = subject;
  const own = new Set(entry.passes.flatMap(({ steps }) => steps));
  // The user's limits in the tool that installed the plugin.
  const added = (component?.trace ?? []).filter((step) => !own.has(step));
  return [
    ...entry.passes.flatMap((pass) =>
      [...rowFields(pass, subject, diagnostics), ...unknownFields(pass)].sort((a, b) => a.line - b.line),
    ),
    ...added.map((step): FieldTrace => ({ ...step, outcome: step.target ? "mapped" : "ignored" })),
  ].map((field) => compact({ ...field, mapping: mappingFileOf(field.rule, entry.format) }));
}

function rowFields(pass: Pass, subject: Subject, diagnostics: readonly Diagnostic[]): FieldTrace[] {
  const { sheet, source } = pass;
  const traces = sheet.fields.flatMap((row) =>
    row.from.flatMap((from): FieldTrace[] => {
      const field = fieldName(from);
      if (valueAt(source, from) === undefined && !source.unreadable?.includes(field)) return [];
      const place = { field, file: source.file, line: lineOf(source, from), rule: row.id };
      const fault = diagnostics.find(
        ({ rule, file, severity }) => rule === row.id && file === source.file && severity !== "info",
      );
      const verdict = verdictOn(field, row, pass, subject, fault);
      if (isPath(from)) return [{ ...place, ...verdict }];
      const isTelling = verdict.target && asList(valueAt(source, from)).length > 0;
      return isTelling ? [{ ...place, ...verdict, isFact: true }] : [];
    }),
  );
  // Several rows may offer to read one field.
  const isIdle = ({ outcome }: FieldTrace): boolean => outcome === "unused" || outcome === "unread";
  const speaksFor = (other: FieldTrace, { field }: FieldTrace): boolean =>
    other.field.startsWith(`${field}.`) || (other.field === field && !isIdle(other));
  return traces.filter((trace) => !isIdle(trace) || !traces.some((other) => speaksFor(other, trace)));
}

function verdictOn(field: string, row: CompiledRow, pass: Pass, { kind }: Subject, fault?: Diagnostic): Verdict {
  const { steps, fields } = pass;
  const step = steps.find((taken) => taken.rule === row.id && taken.field === field);
  if (step?.target) {
    const { target } = step;
    const value = fields && readTarget(fields, target);
    const isHarmless = typeof value === "boolean" || typeof value === "number" || target === "name";
    const shown = isHarmless || isPublicField(kind, target) ? value : undefined;
    return { outcome: row.bridge ? "bridged" : "mapped", target, bridge: row.bridge, value: shown };
  }
  if (fault && !row.report) return { outcome: row.reject && step ? "refused" : "invalid", reason: fault.message };
  if (row.ignore) return { outcome: "ignored", reason: row.ignore };
  if (!fields && steps.length === 0) return { outcome: "unread", reason: "The entry was refused before this row ran." };
  if (row.reject) return { outcome: "unused", reason: "It asks for nothing." };
  const rival = steps.find(({ target }) => target === row.to);
  const reason = rival ? `\`${row.to}\` comes from \`${rival.field}\`.` : `Its value leaves \`${row.to}\` unset.`;
  return { outcome: "unused", reason };
}

function unknownFields({ sheet, source }: Pass): FieldTrace[] {
  return unknownKeys(source.value, sheet).map((path) => ({
    field: path.join("."),
    file: source.file,
    line: source.line(path),
    rule: `${sheet.id}/unknown`,
    outcome: "unknown",
    reason: "No row reads it.",
  }));
}

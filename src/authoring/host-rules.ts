import { holds, lineOfCondition } from "../engine/conditions.ts";
import type { Entry } from "../engine/entry.ts";
import type { HostRule } from "../generated/authoring.ts";
import type { Diagnostic } from "../generated/catalog.ts";
import type { Section } from "./formats.ts";

export interface Objection extends Diagnostic {
  readonly effect: HostRule["effect"];
}

/** What a format's own tool holds against one entry. The fact `body` is the entry as JSON. */
export function objectionsTo(
  entry: Entry,
  subject: HostRule["on"],
  host: Section<"host"> | undefined,
  under: "vendor" | "portable" = "vendor",
): Objection[] {
  const rules = (host?.rules ?? []).filter(
    (rule) => rule.on === subject && [under, "any"].includes(rule.under ?? "vendor"),
  );
  if (!host || rules.length === 0) return [];
  const read = { ...entry, facts: { ...entry.facts, body: JSON.stringify(entry.value) } };
  return rules
    .filter(({ when }) => holds(when, read))
    .map(({ id, when, effect, message, remedy }) => ({
      rule: `${host.format.name}/host/${id}`,
      severity: effect === "differs" ? "warning" : "error",
      file: entry.file,
      line: lineOfCondition(when, read),
      message,
      remedy,
      effect,
    }));
}

export function toDiagnostic({ effect: _, ...diagnostic }: Objection): Diagnostic {
  return diagnostic;
}

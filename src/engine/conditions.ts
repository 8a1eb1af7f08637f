import type { Condition } from "../generated/mapping.ts";
import type { Entry } from "./entry.ts";
import { lineOf, select, valueAt } from "./select.ts";
import { asList } from "./values.ts";

export function holds(condition: Condition, entry: Entry): boolean {
  if ("all" in condition) return condition.all.every((part) => holds(part, entry));
  if ("not" in condition) return !holds(condition.not, entry);

  const value = select(entry, asList(condition.path))?.value;
  if ("present" in condition) return (value !== undefined) === condition.present;
  if ("sameAs" in condition) return value === valueAt(entry, condition.sameAs);
  // A list meets a condition when any of its items does.
  return asList(value).some((item) => {
    if ("equals" in condition) return item === condition.equals;
    if ("in" in condition) return condition.in.some((choice) => choice === item);
    return typeof item === "string" && new RegExp(condition.matches, "u").test(item);
  });
}

/** The line of the first field that a condition looks at. */
export function lineOfCondition(condition: Condition, entry: Entry): number {
  const selection = select(entry, sourcesOf(condition));
  return selection ? lineOf(entry, selection.source) : entry.line([]);
}

export function sourcesOf(condition: Condition): readonly string[] {
  if ("all" in condition) return condition.all.flatMap(sourcesOf);
  return "not" in condition ? sourcesOf(condition.not) : asList(condition.path);
}

import type { Choice, Projection } from "../generated/dialect.ts";
import { holds } from "./conditions.ts";
import { convert } from "./converters.ts";
import type { Entry } from "./entry.ts";
import { select } from "./select.ts";
import { asList, writeTarget } from "./values.ts";

/** A value that lies in no file, for paths and conditions to read. */
export function looseEntry(value: unknown, key?: string): Entry {
  return { file: "", value, line: () => 1, facts: { key } };
}

export function project(projection: Projection | undefined, entry: Entry): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const [target, choices] of Object.entries(projection ?? {})) {
    const value = pick(choices, entry);
    if (value !== undefined) writeTarget(fields, target, value);
  }
  return fields;
}

/** The value of the first choice that has one. */
export function pick(choices: Choice | readonly Choice[] | undefined, entry: Entry): unknown {
  for (const choice of asList(choices)) {
    const value = chosen(typeof choice === "string" ? { from: choice } : choice, entry);
    if (value !== undefined) return value;
  }
  return undefined;
}

function chosen(choice: Exclude<Choice, string>, entry: Entry): unknown {
  if (choice.when && !holds(choice.when, entry)) return undefined;
  return "value" in choice ? choice.value : convert(select(entry, asList(choice.from))?.value, asList(choice.convert));
}

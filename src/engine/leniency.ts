import type { Entry } from "./entry.ts";
import type { Sheet } from "./mapping.ts";
import { isPath, isWithin, keysOf } from "./select.ts";
import { asList, compact, isRecord, type KeyPath, mapValues } from "./values.ts";
import type { Violation } from "./violations.ts";

/**
 * Reads the fields that break their schema as their author meant them: a null as an absent field, and what YAML took
 * for a mapping, such as `[optional: branch]` or `{a,b}`, as the text that was written.
 */
export function mend(entry: Entry, sheet: Sheet, violations: readonly Violation[]): Entry {
  if (violations.length === 0 || !isRecord(entry.value)) return entry;
  const faulty = new Set(violations.map(({ path }) => path[0]));
  const mended = mapValues(entry.value, (value, key) => {
    if (!faulty.has(key)) return value;
    const text = asList(value).some(isRecord) ? entry.written?.(key) : undefined;
    return text ?? withoutNulls(value, [key], sheet);
  });
  return { ...entry, value: compact(mended) };
}

/** A null that no row reads by name, such as one variable of an environment, stays the wrong value that it is. */
function withoutNulls(value: unknown, path: KeyPath, sheet: Sheet): unknown {
  const sources = sheet.fields.flatMap(({ from }) => from.filter(isPath).map(keysOf));
  if (!sources.some((keys) => keys.length >= path.length && isWithin(path, keys.slice(0, path.length)))) return value;
  if (!isRecord(value)) return value ?? undefined;
  return compact(mapValues(value, (item, key) => withoutNulls(item, [...path, key], sheet)));
}

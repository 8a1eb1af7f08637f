import { JSONPath } from "jsonpath-plus";
import type { Fact } from "../generated/mapping.ts";
import type { Entry } from "./entry.ts";
import { compact, isRecord, type KeyPath, mapValues, own } from "./values.ts";

export interface Selection {
  /** The path or fact that matched. */
  readonly source: string;
  readonly value: unknown;
}

const parsedPaths = new Map<string, readonly string[]>();

export function isPath(source: string): boolean {
  return source.startsWith("$");
}

export function keysOf(path: string): readonly string[] {
  let keys = parsedPaths.get(path);
  if (!keys) {
    keys = JSONPath.toPathArray(path).slice(1);
    parsedPaths.set(path, keys);
  }
  return keys;
}

/** A source as the user knows it: `oauth.clientId` for `$.oauth.clientId`. */
export function fieldName(source: string): string {
  return isPath(source) ? keysOf(source).join(".") : source;
}

/** Whether `path` is at or beneath the place that a mapping's `keys` name. */
export function isWithin(path: KeyPath, keys: readonly string[]): boolean {
  return keys.length <= path.length && keys.every((key, index) => key === "*" || key === path[index]);
}

/** The first of `sources` that the entry has. A path with `*` gives a map of each key's match. */
export function select(entry: Entry, sources: readonly string[]): Selection | undefined {
  for (const source of sources) {
    const value = isPath(source) ? query(entry.value, keysOf(source)) : entry.facts?.[source as Fact];
    if (value !== undefined) return { source, value };
  }
  return undefined;
}

export function lineOf(entry: Entry, source: string): number {
  if (isPath(source)) return entry.line(keysOf(source));
  return (source === "body" && entry.bodyLine) || entry.line([]);
}

function query(json: unknown, keys: readonly string[]): unknown {
  const [first] = keys;
  if (first === undefined) return json;
  if (!isRecord(json)) return undefined;
  // Most rows name a top-level field, or one that the entry lacks, and a lookup is far cheaper than a query.
  if (first !== "*" && (keys.length === 1 || !Object.hasOwn(json, first))) return own(json, first);

  const wildcard = keys.indexOf("*");
  // Unwrapped, the library hands each scalar back by throwing it.
  if (wildcard < 0) return (JSONPath({ path: ["$", ...keys], json, eval: false, wrap: true }) as unknown[])[0];

  // The library's own wildcard returns nothing but the key `*` from a map that has one.
  const map = query(json, keys.slice(0, wildcard));
  if (!isRecord(map)) return undefined;
  const matches = compact(mapValues(map, (item) => query(item, keys.slice(wildcard + 1))));
  return Object.keys(matches).length > 0 ? matches : undefined;
}

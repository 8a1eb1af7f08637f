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

/** The first of `sources` that the entry has. */
export function select(entry: Entry, sources: readonly string[]): Selection | undefined {
  const source = sources.find((candidate) => valueAt(entry, candidate) !== undefined);
  return source === undefined ? undefined : { source, value: valueAt(entry, source) };
}

/** A path with `*` gives a map of each key's match. */
export function valueAt(entry: Entry, source: string): unknown {
  return isPath(source) ? follow(entry.value, keysOf(source)) : entry.facts?.[source as Fact];
}

export function lineOf(entry: Entry, source: string): number {
  if (isPath(source)) return entry.line(keysOf(source));
  return (source === "body" && entry.bodyLine) || entry.line([]);
}

/** The library parses a path. Its own evaluation is far slower, and its `*` finds only that key in a map that has one. */
function follow(value: unknown, keys: readonly string[], depth = 0): unknown {
  const key = keys[depth];
  if (key === undefined) return value;
  if (!isRecord(value)) return undefined;
  if (key !== "*") return follow(own(value, key), keys, depth + 1);
  const matches = compact(mapValues(value, (item) => follow(item, keys, depth + 1)));
  return Object.keys(matches).length > 0 ? matches : undefined;
}

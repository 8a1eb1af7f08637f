import { parse, TomlError } from "smol-toml";
import { limits } from "../engine/limits.ts";
import { isRecord, type KeyPath, mapValues } from "../engine/values.ts";
import type { Parsed, SyntaxProblem } from "./document.ts";
import { nestedTooDeep, tooMany, withinLimits } from "./limit-error.ts";
import { lineOfOffset, lineOfPath, splitLines } from "./location.ts";

interface Branch {
  readonly line: number;
  readonly children: Map<string, Branch>;
  /** For a list of tables, the one that later headers mean. */
  latest?: Branch;
}

/** A table's header, or a key up to its equals sign. */
const statement = /^(\[\[?)?((?:"(?:[^"\\]|\\.)*"|'[^']*'|[\w. \t-])+)(?:=|\]\]?\s*(?:#|$))/;

/** Parses TOML. The library keeps no positions, so the first `line` finds those of the headers and keys. */
export function parseToml(text: string): Parsed {
  return withinLimits(() => {
    checkTokens(text);
    let value: unknown;
    try {
      value = ordinary(parse(text, { maxDepth: limits.nesting, integersAsBigInt: "asNeeded" }), 0);
    } catch (error) {
      if (error instanceof TomlError) return { problem: describe(error) };
      throw error;
    }
    let root: Branch | undefined;
    const line = (path: KeyPath): number => {
      root ??= locate(text);
      return lineOfPath(root, path);
    };
    return { document: { value, line } };
  });
}

/** Counts the marks that can open a value, before the library builds any. Those in strings count too. */
function checkTokens(text: string): void {
  const mark = /[.,=[]/g;
  for (let count = 1; mark.test(text); count++) {
    if (count > limits.values) throw tooMany("tokens", lineOfOffset(text, mark.lastIndex));
  }
}

/** Gives tables a prototype. The library's own limit does not count the levels of a dotted key. */
function ordinary(value: unknown, depth: number): unknown {
  if (typeof value !== "object" || value === null || value instanceof Date) return value;
  if (depth >= limits.nesting) throw nestedTooDeep(1);
  const inner = (item: unknown): unknown => ordinary(item, depth + 1);
  return isRecord(value) ? mapValues(value, inner) : Object.values(value).map(inner);
}

/** Only the first line of the library's message is used: the rest quotes the file, which may hold a secret. */
function describe({ message, line }: TomlError): SyntaxProblem {
  const cause = /: (.*?)\.?$/m.exec(message)?.[1];
  return { line, message: `This is not valid TOML: ${cause}.`, remedy: "Correct this line." };
}

function locate(text: string): Branch {
  const root: Branch = { line: 1, children: new Map() };
  let table = root;
  for (const [index, written] of splitLines(text).entries()) {
    const [, brackets, key] = statement.exec(written.trimStart()) ?? [];
    const keys = key === undefined ? [] : keysIn(key);
    if (keys.length === 0) continue;
    const line = index + 1;
    const found = keys.reduce((parent, name) => branchOf(parent.latest ?? parent, name, line), brackets ? root : table);
    if (brackets === "[[") found.latest = branchOf(found, String(found.children.size), line);
    if (brackets) table = found.latest ?? found;
  }
  return root;
}

function branchOf({ children }: Branch, key: string, line: number): Branch {
  const branch = children.get(key) ?? { line, children: new Map() };
  children.set(key, branch);
  return branch;
}

/** The parts of a dotted key; none for what only looks like one, within a value of several lines. */
function keysIn(dotted: string): string[] {
  const keys: string[] = [];
  try {
    for (let table: unknown = parse(`${dotted}=0`); isRecord(table); table = Object.values(table)[0]) {
      keys.push(...Object.keys(table));
    }
  } catch {
    return [];
  }
  return keys;
}

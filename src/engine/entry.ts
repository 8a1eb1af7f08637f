import type { Diagnostic, Step } from "../generated/catalog.ts";
import type { Fact } from "../generated/mapping.ts";
import type { KeyPath } from "./values.ts";

/** One thing that a plugin ships, as its vendor wrote it: the interpreter's input. */
export interface Entry {
  readonly file: string;
  readonly value: unknown;
  line(path: KeyPath): number;
  /** The text of a top-level field that YAML read as a collection because it is in brackets. */
  written?(key: string): string | undefined;
  readonly facts?: { readonly [Name in Fact]?: Name extends "subfolders" ? readonly string[] : string };
  readonly bodyLine?: number;
  /** Why its frontmatter is not the valid YAML that a strict table asks for. */
  readonly irregularity?: { readonly line: number; readonly message: string; readonly remedy: string };
  /** Keys that are present but whose values could not be read. */
  readonly unreadable?: readonly string[];
}

/** Where loading leaves what it has to say. */
export interface Findings {
  readonly diagnostics: Diagnostic[];
  readonly trace: Step[];
}

export interface Position {
  readonly file: string;
  readonly line: number;
  /** In a traced load, the number of the entry that it lies in, since entries can share a line. */
  readonly entry?: number;
}

export function noFindings(): Findings {
  return { diagnostics: [], trace: [] };
}

/** The part of an entry that stands at `path`, with its lines intact. */
export function entryAt(entry: Entry, path: KeyPath, value: unknown): Entry {
  return { file: entry.file, value, line: (inner) => entry.line([...path, ...inner]) };
}

/** Records that something cannot run. Returns nothing, so that a caller can return it in place of a result. */
export function refuse(
  findings: Findings,
  rule: string,
  position: Partial<Position>,
  message: string,
  remedy: string,
): undefined {
  const { file, line, entry } = position;
  findings.diagnostics.push({ rule, severity: "error", file, line, entry, message, remedy, cost: "lost" });
}

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Folder } from "../../catalog/files/folder.ts";
import { readJson } from "../../catalog/files/read.ts";
import { readStored, reportingDamage } from "../../catalog/packages/stored.ts";
import { splitLines } from "../../documents/location.ts";
import { type Entry, noFindings, refuse } from "../../engine/entry.ts";
import { isRecord, mapValues, own } from "../../engine/values.ts";
import type { Ledger, Written } from "../../generated/ledger.ts";
import { destination, writeFiles } from "./files.ts";
import { editJson, newJson } from "./json-text.ts";
import type { Fields, Merged } from "./merge.ts";

const ledgerName = ".agent-plugins-generated.json";

/** A file as it is on the disk. One that does not exist yet holds an empty object. */
export interface Existing extends Entry {
  readonly value: Fields;
  /** The keys that earlier runs generated. */
  readonly generated?: Written;
}

export interface Output {
  readonly file: string;
  readonly content: string;
  readonly state: "missing" | "stale" | "current";
  /** The first line that would change. */
  readonly line: number;
  /** An earlier run wrote to it. */
  readonly wasGenerated: boolean;
}

/** The generated files of one folder as they should be. Nothing is written until `write`. */
export class Plan {
  readonly findings = noFindings();
  readonly outputs: Output[] = [];
  private readonly ledger: Ledger["files"];
  private readonly written = new Map<string, Written>();

  constructor(private readonly folder: Folder) {
    this.ledger = this.readLedger();
  }

  wasGenerated(path: string): boolean {
    return own(this.ledger, path) !== undefined;
  }

  /** Undefined, with the reason among the findings, when the file must be left alone. */
  read(path: string): Existing | undefined {
    const file = destination(this.folder.path, path, this.findings);
    if (!file) return undefined;
    const generated = own(this.ledger, path);
    const item = this.folder.find(path);
    if (!item) return { file, value: {}, line: () => 1, generated };
    const entry = readJson(this.folder, item, this.findings);
    if (!entry) return undefined;
    if (isRecord(entry.value)) return { ...entry, value: entry.value, generated };
    const message = "This file does not hold a JSON object.";
    return refuse(this.findings, "authoring/not-object", { file, line: 1 }, message, "Correct it, or remove it.");
  }

  /** Of two formats that name one file, the first writes it. */
  revise(path: string, change: (existing: Existing) => Merged | undefined): void {
    const existing = this.written.has(path) ? undefined : this.read(path);
    const merged = existing && change(existing);
    if (!merged) return;
    this.written.set(path, merged.written);
    if (!this.wasGenerated(path)) this.reportReplaced(existing, merged.value);
    this.outputs.push({ ...outputOf(existing.file, merged.value), wasGenerated: this.wasGenerated(path) });
  }

  write(): void {
    const file = join(this.folder.path, ledgerName);
    const ledger = (files: Ledger["files"]): Ledger => ({ version: 1, files });
    const settled = { ...this.ledger, ...Object.fromEntries(this.written) };
    const changed = this.outputs.filter(({ state }) => state !== "current");
    // Until every file is written, the ledger claims both the old keys and the new, so that a kill disowns none.
    const both = mapValues(settled, (marks, path) => union(own(this.ledger, path), marks));
    writeFiles(changed.length > 0 ? [outputOf(file, ledger(both)), ...changed] : []);
    writeFiles([outputOf(file, ledger(settled))].filter(({ state }) => state !== "current"));
  }

  /** The first run over a file that was kept by hand is the one that may undo its author's choices. */
  private reportReplaced({ file, value, line }: Existing, revised: Fields): void {
    for (const path of replacedPaths(value, revised)) {
      this.findings.diagnostics.push({
        rule: "authoring/replaced",
        severity: "warning",
        file,
        line: line(path),
        message: `\`${path.join(".")}\` was written by hand, and the generated value takes its place.`,
        remedy: "To keep it, put it in the file that this one is made from.",
      });
    }
  }

  private readLedger(): Ledger["files"] {
    const file = destination(this.folder.path, ledgerName, this.findings);
    const remedy = "Restore it from version control, or remove it.";
    const ledger = file
      ? reportingDamage(this.findings, () => readStored("Ledger", file, remedy), "authoring/ledger")
      : undefined;
    return ledger?.value.files ?? {};
  }
}

function outputOf(file: string, value: unknown): Omit<Output, "wasGenerated"> {
  if (!existsSync(file)) return { file, content: newJson(value), state: "missing", line: 1 };
  const text = readFileSync(file, "utf8");
  const content = editJson(text, value);
  const lines = splitLines(text);
  const line = splitLines(content).findIndex((changed, index) => changed !== lines[index]) + 1;
  return { file, content, state: content === text ? "current" : "stale", line: line || 1 };
}

/** Where `after` no longer has a value of `before`. A list of objects holds entries, which are never replaced whole. */
function replacedPaths(before: unknown, after: unknown): string[][] {
  if (!isRecord(before) || !isRecord(after)) {
    return isDeepStrictEqual(before, after) || (Array.isArray(before) && before.every(isRecord)) ? [] : [[]];
  }
  return Object.entries(before).flatMap(([key, value]) =>
    replacedPaths(value, own(after, key)).map((path) => [key, ...path]),
  );
}

function union(old: Written | undefined, marks: Written): Written {
  return mapValues({ ...old, ...marks }, (mark, key) => {
    const earlier = own(old, key);
    return typeof mark === "object" && typeof earlier === "object" ? union(earlier, mark) : (earlier ?? mark);
  });
}

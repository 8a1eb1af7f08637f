import { readFileSync, statSync } from "node:fs";
import { parseJson } from "../../documents/json.ts";
import { type Entry, type Findings, refuse } from "../../engine/entry.ts";
import { limits } from "../../engine/limits.ts";
import { isRecord } from "../../engine/values.ts";
import { violationsOf } from "../../engine/violations.ts";
import type { Consent } from "../../generated/consent.ts";
import type { Ledger } from "../../generated/ledger.ts";
import { validators } from "../../generated/package-validators.js";
import type { FileList, Journal, Lockfile, Marketplace, Receipt } from "../../generated/packages.ts";

interface Formats {
  Receipt: Receipt;
  FileList: FileList;
  Lockfile: Lockfile;
  Journal: Journal;
  Marketplace: Marketplace;
  Consent: Consent;
  Ledger: Ledger;
}

export interface Stored<Value> extends Entry {
  readonly value: Value;
}

export class DamagedFile extends Error {
  constructor(
    readonly file: string,
    readonly line: number,
    readonly reason: string,
    readonly remedy: string,
  ) {
    super(`${file}:${line}: ${reason} ${remedy}`);
  }
}

const currentVersion = 1;

/** One of the manager's files, or nothing when it is absent. `remedy` says what to do about a damaged one. */
export function readStored<Name extends keyof Formats>(
  format: Name,
  file: string,
  remedy: string,
): Stored<Formats[Name]> | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile()) throw new DamagedFile(file, 1, "This is not a regular file.", remedy);
  // A file list grows with its package, which has limits of its own.
  if (stats.size > limits.fileBytes * (format === "FileList" ? 16 : 1)) {
    throw new DamagedFile(file, 1, "This file is over the limit of 8 MiB.", remedy);
  }
  const { document, problem } = parseJson(new TextDecoder().decode(readFileSync(file)));
  if (problem) throw new DamagedFile(file, problem.line, problem.message, remedy);

  const { value, line } = document;
  if (isRecord(value) && Number(value.version) > currentVersion) {
    throw new DamagedFile(file, line(["version"]), "A newer release wrote this file.", "Upgrade oc-agent-plugins.");
  }
  const [violation] = violationsOf(validators[format], value);
  if (violation) {
    const subject = violation.path.length > 0 ? `\`${violation.path.join(".")}\`` : "The file";
    throw new DamagedFile(file, line(violation.path), `${subject} ${violation.reason}.`, remedy);
  }
  return { file, line, value: value as Formats[Name] };
}

/** Windows keeps some names for devices. */
export function isFolderName(name: string): boolean {
  return validators.FolderName(name) && !/^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name);
}

/** What `read` gives, or nothing once a damaged file that it met is reported. */
export function reportingDamage<Value>(
  findings: Findings,
  read: () => Value,
  rule = "packages/damaged",
): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DamagedFile)) throw error;
    return refuse(findings, rule, error, error.reason, error.remedy);
  }
}

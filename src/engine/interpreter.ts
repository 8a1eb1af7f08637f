import type { Diagnostic, Step } from "../generated/catalog.ts";
import type { Check, VariableKind } from "../generated/mapping.ts";
import { validators } from "../generated/validators.js";
import { type BridgeContext, bridges } from "./bridges.ts";
import { holds, lineOfCondition } from "./conditions.ts";
import { convert, InvalidValue } from "./converters.ts";
import { type Entry, type Findings, type Position, refuse } from "./entry.ts";
import { respell, unknownKeys } from "./keys.ts";
import { mend } from "./leniency.ts";
import type { CompiledRow, Sheet } from "./mapping.ts";
import { fieldName, isPath, isWithin, keysOf, lineOf, valueAt } from "./select.ts";
import { type KeyPath, writeTarget } from "./values.ts";
import { type Validator, type Violation, violationsOf } from "./violations.ts";

export interface Scope extends Omit<BridgeContext, "note"> {
  /** What the entry is called in messages. */
  readonly noun: string;
  readonly findings: Findings;
  /** The sheet adds to another's result, so it need not fill the required fields. */
  readonly overlay?: boolean;
  /** Another sheet reads the entry too, so no key counts as unknown. */
  readonly sharesKeys?: boolean;
  /** Present only in a traced load. */
  readonly witness?: Witness;
}

/** Sees each entry of a table go by, the refused ones too. */
export interface Witness {
  watch<Fields>(sheet: Sheet, entry: Entry, run: () => Mapped<Fields> | undefined): Mapped<Fields> | undefined;
  /** A file that would be an entry, if it could be read. */
  miss(file: string, facts: Entry["facts"]): undefined;
}

/** An entry in the catalog's terms, before variables and settings. */
export interface Mapped<Fields> extends Position {
  readonly fields: Fields;
  /** The variables that may expand, by target. */
  readonly expansions: Readonly<Record<string, readonly VariableKind[]>>;
  readonly trace: readonly Step[];
}

/** Runs one sheet over one entry. A refused entry yields nothing, and the findings say why. */
export function interpret<Fields>(sheet: Sheet, entry: Entry, scope: Scope): Mapped<Fields> | undefined {
  const read = sheet.strict ? entry : leniently(entry, sheet);
  // The cast is safe: the run ends by validating its fields against the schema that `Fields` was generated from.
  const run = () => new Run(sheet, read, scope).result() as Mapped<Fields> | undefined;
  return scope.witness ? scope.witness.watch(sheet, read, run) : run();
}

/** Reports each check that the entry meets. False when one of them refuses it or passes over it. */
export function passesChecks(checks: readonly Check[], entry: Entry, findings: Findings): boolean {
  for (const { id, when, reject, ignore, message, remedy } of checks) {
    if (!holds(when, entry)) continue;
    const position = { file: entry.file, line: lineOfCondition(when, entry) };
    if (reject) return refuse(findings, id, position, message, remedy) ?? false;
    findings.diagnostics.push({ rule: id, severity: ignore ? "info" : "warning", ...position, message, remedy });
    if (ignore) return false;
  }
  return true;
}

/** Past this many, one more tells the author nothing. */
const mostUnknownKeys = 100;

class Run {
  private readonly fields: Record<string, unknown>;
  private readonly expansions: Record<string, readonly VariableKind[]> = {};
  private readonly trace: Step[] = [];
  private readonly invalidSources = new Set<string>();
  private refused = false;

  constructor(
    private readonly sheet: Sheet,
    private readonly entry: Entry,
    private readonly scope: Scope,
  ) {
    this.fields = { ...sheet.set };
  }

  result(): Mapped<unknown> | undefined {
    const { sheet, entry, scope } = this;
    if (sheet.strict && entry.irregularity) {
      const { line, message, remedy } = entry.irregularity;
      return refuse(scope.findings, `${sheet.id}/syntax`, { file: entry.file, line }, message, remedy);
    }
    if (!passesChecks(sheet.rules, entry, scope.findings)) return undefined;

    this.checkSource();
    if (this.refused) return undefined;
    for (const row of sheet.fields) this.applyRow(row);
    this.reportUnknownKeys();
    if (!this.refused) this.checkResult();

    scope.findings.trace.push(...this.trace);
    const { fields, expansions, trace } = this;
    return this.refused ? undefined : { fields, expansions, trace, file: entry.file, line: entry.line([]) };
  }

  private checkSource(): void {
    const { sheet, entry } = this;
    const unreadable = (entry.unreadable ?? []).map(
      (key): Violation => ({ path: [key], cause: "wrong", reason: "cannot be read from the broken frontmatter" }),
    );

    for (const { path, cause, reason } of [...unreadable, ...sourceViolations(entry, sheet)]) {
      const owner = this.ownerOf(path);
      if (owner && this.invalidSources.has(owner.source)) continue;
      if (owner) this.invalidSources.add(owner.source);
      else if (cause === "unknown") continue;
      const isFatal = path.length === 0 || (cause === "missing" && path.length === 1);
      const field = path.length > 0 ? path.join(".") : (entry.facts?.key ?? "");
      this.reportInvalid(owner?.row, field, entry.line(path), reason, isFatal);
    }
  }

  /** The row that reads the most exact source at or above `path`. */
  private ownerOf(path: KeyPath): { row: CompiledRow; source: string } | undefined {
    return this.sheet.fields
      .flatMap((row) => row.from.map((source) => ({ row, source })))
      .filter(({ source }) => isPath(source) && isWithin(path, keysOf(source)))
      .sort((a, b) => keysOf(b.source).length - keysOf(a.source).length)[0];
  }

  private applyRow(row: CompiledRow): void {
    if (row.isAlternative && this.trace.some(({ target }) => target === row.to)) return;
    for (const source of row.from) {
      const value = valueAt(this.entry, source);
      if (value === undefined || this.invalidSources.has(source)) continue;
      const step = { rule: row.id, field: fieldName(source), file: this.entry.file, line: lineOf(this.entry, source) };
      if (row.to === undefined) this.setAside(row, value, step);
      else if (this.write(row, row.to, value, step)) return;
    }
  }

  private write(row: CompiledRow, target: string, value: unknown, step: Step): boolean {
    const note = (message: string, remedy: string): void =>
      this.report({ rule: row.id, severity: "info", line: step.line, message, remedy });
    try {
      const converted = convert(value, row.convert ?? []);
      const result =
        row.bridge && converted !== undefined ? bridges[row.bridge](converted, { ...this.scope, note }) : converted;
      if (result === undefined) return false;
      writeTarget(this.fields, target, result);
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
      this.reportInvalid(row, step.field, step.line, error.message);
      return false;
    }
    if (row.expand) this.expansions[target] = row.expand;
    step.target = target;
    this.trace.push(step);
    return true;
  }

  private setAside(
    { id: rule, ignore, report, reject, message = "", remedy }: CompiledRow,
    value: unknown,
    step: Step,
  ): void {
    this.trace.push(step);
    if (asksForNothing(value)) return;
    const { field, line } = step;
    if (report) this.report({ rule, severity: report, line, message: `\`${field}\` is ignored. ${ignore}` });
    if (!reject) return;
    this.report({ rule, severity: reject === "entry" ? "error" : "warning", line, message, remedy, cost: "lost" });
    this.refused ||= reject === "entry";
  }

  private reportUnknownKeys(): void {
    const { sheet, entry, scope } = this;
    if (sheet.unknown === "ignore" || scope.sharesKeys) return;
    for (const path of unknownKeys(entry.value, sheet).slice(0, mostUnknownKeys)) {
      const field = `\`${path.join(".")}\``;
      const found = { rule: `${sheet.id}/unknown`, line: entry.line(path), remedy: `Correct or remove ${field}.` };
      if (sheet.unknown === "reject") {
        const message = `${field} is not a known field, so the ${scope.noun} is refused.`;
        this.report({ ...found, severity: "error", message, cost: "lost" });
        this.refused = true;
      } else
        this.report({ ...found, severity: sheet.unknown, message: `${field} is not a known field, so it is ignored.` });
    }
  }

  /** Holds the result to the catalog's own schema, and blames the field that each bad value came from. */
  private checkResult(): void {
    const { sheet, entry, scope } = this;
    while (!this.refused) {
      const violations = violationsOf(validatorFor(sheet.target), this.fields);
      const violation = violations.find(({ cause }) => !(scope.overlay && cause === "missing"));
      if (!violation) return;

      const { path, reason } = violation;
      const step = this.trace.find(({ target }) => target && isWithin(path, target.split(".")));
      if (!step?.target) {
        this.reportInvalid(undefined, path.join("."), entry.line([]), reason, true);
        return;
      }
      writeTarget(this.fields, step.target, undefined);
      step.target = undefined;
      const row = sheet.fields.find(({ id }) => id === step.rule);
      this.reportInvalid(row, step.field, step.line, reason);
    }
  }

  private reportInvalid(
    row: CompiledRow | undefined,
    field: string,
    line: number,
    reason: string,
    isFatal = false,
  ): void {
    const { sheet, scope } = this;
    const subject = field ? `\`${field}\`` : "The value";
    const found = { rule: row?.id ?? `${sheet.id}/schema`, line, remedy: `Correct ${field ? subject : "it"}.` };
    if (isFatal || (row?.invalid ?? sheet.invalid) === "reject") {
      const message = `${subject} ${reason}, so the ${scope.noun} is refused.`;
      this.report({ ...found, severity: "error", message, cost: "lost" });
      this.refused = true;
    } else if (!row?.ignore)
      this.report({ ...found, severity: "warning", message: `${subject} ${reason}, so it is ignored.` });
  }

  private report(diagnostic: Omit<Diagnostic, "file">): void {
    this.scope.findings.diagnostics.push({ ...diagnostic, file: this.entry.file });
  }
}

function leniently(entry: Entry, sheet: Sheet): Entry {
  const respelt = respell(entry, sheet);
  return mend(respelt, sheet, sourceViolations(respelt, sheet));
}

function sourceViolations({ value }: Entry, { schemas }: Sheet): Violation[] {
  const violations = schemas.flatMap((schema) => violationsOf(validatorFor(schema), value));
  // A table and its parent may demand the same thing.
  return [...new Map(violations.map((found) => [JSON.stringify([found.path, found.reason]), found])).values()];
}

function asksForNothing(value: unknown): boolean {
  return value === false || value === "" || (typeof value === "object" && Object.keys(value ?? {}).length === 0);
}

function validatorFor(schema: string): Validator {
  const validator = validators[schema];
  if (!validator) throw new Error(`The build made no validator for ${schema}.`);
  return validator;
}

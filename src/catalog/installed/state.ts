import { existsSync } from "node:fs";
import { holds } from "../../engine/conditions.ts";
import { type Entry, type Findings, noFindings } from "../../engine/entry.ts";
import { interpret, type Mapped } from "../../engine/interpreter.ts";
import { type Format, type RecordKind, type RecordOf, type RecordSheet, recordKinds } from "../../engine/mapping.ts";
import { keysOf } from "../../engine/select.ts";
import type { ProjectRecord } from "../../generated/catalog.ts";
import type { Loading } from "../loading.ts";
import { expand, type Place, projectStarts, type Starts } from "./places.ts";
import { canonical, pathKey, repositoryOf } from "./repository.ts";
import { entriesAt, readStateFile } from "./state-file.ts";

export interface StateRecord<Fields> extends Mapped<Fields> {
  readonly source: Entry;
  /** It was refused. Its legible fields tell what it was about, so that this can stay off. */
  readonly isBroken: boolean;
}

/** What another tool has on record, as seen from one project. A file is read once, and only when it is needed. */
export class ToolState {
  readonly repository: string;
  private readonly starts: Starts;
  private readonly documents = new Map<string, Entry | undefined>();
  private readonly brokenFiles = new Set<string>();
  private readonly mapped = new Map<RecordKind, StateRecord<unknown>[]>();
  private projectsByFolder?: Map<string, StateRecord<ProjectRecord>>;

  constructor(
    readonly format: Format,
    readonly home: string,
    folders: Starts,
    projects: readonly string[],
    readonly loading: Loading,
  ) {
    this.repository = repositoryOf(loading.directory);
    this.starts = new Map([...folders, ...projectStarts(projects, this.repository)]);
  }

  /** Those of a mapping's places that exist. */
  places(written: readonly string[] = []): Place[] {
    return written.flatMap((place) => expand(place, this.starts)).filter(({ path }) => existsSync(path));
  }

  counts({ needsTrustOf }: Place): boolean {
    if (needsTrustOf === undefined) return true;
    const own = this.project(needsTrustOf);
    return !own?.isBroken && (own?.fields.trusted ?? this.project(this.repository)?.fields.trusted ?? false);
  }

  project(folder: string): StateRecord<ProjectRecord> | undefined {
    this.projectsByFolder ??= new Map(this.records("projects").map((record) => [pathKey(record.fields.path), record]));
    return this.projectsByFolder.get(pathKey(canonical(folder))) ?? this.projectsByFolder.get(pathKey(folder));
  }

  /** In the order of the mapping's files, so that a later one can win. */
  records<K extends RecordKind>(kind: K): StateRecord<RecordOf<K>>[] {
    const sheet = this.format.installed?.records[kind];
    if (sheet && !this.mapped.has(kind)) this.mapped.set(kind, this.read(sheet, recordKinds[kind].noun));
    return (this.mapped.get(kind) ?? []) as StateRecord<RecordOf<K>>[];
  }

  /** Whether a file of these records has turned out to be broken. */
  lacksFileOf(kind: RecordKind): boolean {
    return this.places(this.format.installed?.records[kind]?.files).some(({ path }) => this.brokenFiles.has(path));
  }

  private read(sheet: RecordSheet, noun: string): StateRecord<unknown>[] {
    const findings = noFindings();
    const files = this.places(sheet.files).flatMap((place) => (this.counts(place) ? [place.path] : []));
    const records = files
      .filter((file, index) => files.lastIndexOf(file) === index)
      .flatMap((file) => this.document(file, findings) ?? [])
      .flatMap((document) => (sheet.entries ? entriesAt(document, keysOf(sheet.entries), findings) : [document]))
      .filter((entry) => !sheet.when || holds(sheet.when, entry))
      .flatMap((entry) => this.map(sheet, entry, noun, findings) ?? []);
    this.report(findings);
    return records;
  }

  private document(file: string, findings: Findings): Entry | undefined {
    if (!this.documents.has(file)) {
      const before = findings.diagnostics.length;
      this.documents.set(file, readStateFile(file, findings));
      if (findings.diagnostics.length > before) this.brokenFiles.add(file);
    }
    return this.documents.get(file);
  }

  private map(sheet: RecordSheet, source: Entry, noun: string, findings: Findings): StateRecord<unknown> | undefined {
    const scope = { format: this.format, platform: this.loading.platform, noun, findings };
    const whole = interpret(sheet, source, scope);
    const legible =
      whole ??
      interpret({ ...sheet, schemas: [], rules: [], invalid: "drop" }, source, { ...scope, findings: noFindings() });
    return legible && { ...legible, source, isBroken: !whole };
  }

  private report({ diagnostics, trace }: Findings): void {
    const { findings } = this.loading;
    const wayOut = `To leave ${this.format.title}'s plugins alone, set \`discovery.installed.${this.format.name}\` to false.`;
    for (const found of diagnostics)
      findings.diagnostics.push({ ...found, remedy: `${found.remedy ?? ""} ${wayOut}`.trim() });
    for (const step of trace) findings.trace.push(step);
  }
}

import { existsSync } from "node:fs";
import { holds } from "../../engine/conditions.ts";
import { type Entry, type Findings, noFindings, type Position } from "../../engine/entry.ts";
import { interpret, type Mapped } from "../../engine/interpreter.ts";
import { type Format, type RecordKind, type RecordOf, type RecordSheet, recordKinds } from "../../engine/mapping.ts";
import { keysOf } from "../../engine/select.ts";
import type { ProjectRecord } from "../../generated/catalog.ts";
import { canonical } from "../files/containment.ts";
import type { Loading } from "../loading.ts";
import { expand, type Place, projectStarts, type Starts } from "./places.ts";
import { pathKey, repositoryOf } from "./repository.ts";
import { entriesAt, readStateFile } from "./state-file.ts";

export interface StateRecord<Fields> extends Mapped<Fields> {
  readonly source: Entry;
  /** It was refused. Its legible fields tell what it was about, so that this can stay off. */
  readonly isBroken: boolean;
}

/** A place that could not be read, and that may have held records of any content. */
export interface Gap extends Position {
  /** The one plugin that it lies under, by the tool's id. */
  readonly plugin?: string;
}

/** What another tool has on record, as seen from one project. A file is read once, and only when it is needed. */
export class ToolState {
  readonly repository: string;
  private readonly starts: Starts;
  private readonly documents = new Map<string, Entry | undefined>();
  private readonly brokenFiles = new Map<string, Gap>();
  private readonly gaps = new Map<RecordKind, Gap[]>();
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
    const record = this.trustIn(needsTrustOf);
    return record?.fields.trusted === true && !record.isBroken;
  }

  project(folder: string): StateRecord<ProjectRecord> | undefined {
    this.projectsByFolder ??= new Map(this.records("projects").map((record) => [pathKey(record.fields.path), record]));
    return this.projectsByFolder.get(pathKey(canonical(folder))) ?? this.projectsByFolder.get(pathKey(folder));
  }

  /** In the order of the mapping's files, so that a later one can win. */
  records<K extends RecordKind>(kind: K): StateRecord<RecordOf<K>>[] {
    const sheet = this.format.installed?.records[kind];
    if (sheet && !this.mapped.has(kind)) this.mapped.set(kind, this.read(sheet, kind));
    return (this.mapped.get(kind) ?? []) as StateRecord<RecordOf<K>>[];
  }

  /** The first gap in these records that concerns every plugin, or this one. */
  gapIn(kind: RecordKind, plugin?: string): Gap | undefined {
    this.records(kind);
    return this.gaps.get(kind)?.find((gap) => gap.plugin === undefined || gap.plugin === plugin);
  }

  /** What may have switched off any server in this project, if the tool keeps such a list. */
  gapInDisabledServers(): Gap | undefined {
    const isKept = this.format.installed?.records.projects?.fields.some(({ to }) => to === "disabledServers");
    return isKept ? this.gapAbout(this.project(this.repository)) : undefined;
  }

  /** A folder's own record, unless that leaves it to the repository's. */
  private trustIn(folder: string): StateRecord<ProjectRecord> | undefined {
    const own = this.project(folder);
    return own?.isBroken || own?.fields.trusted !== undefined ? own : this.project(this.repository);
  }

  private gapAbout(project: StateRecord<ProjectRecord> | undefined): Gap | undefined {
    return project?.isBroken ? project : this.gapIn("projects");
  }

  private read(sheet: RecordSheet, kind: RecordKind): StateRecord<unknown>[] {
    const findings = noFindings();
    const misshapen: Entry[] = [];
    const places = this.places(sheet.files);
    const files = places.flatMap((place) => (this.counts(place) ? [place.path] : []));
    const records = files
      .filter((file, index) => files.lastIndexOf(file) === index)
      .flatMap((file) => this.document(file, findings) ?? [])
      .flatMap((whole) => (sheet.entries ? entriesAt(whole, keysOf(sheet.entries), findings, misshapen) : [whole]))
      .filter((entry) => !sheet.when || holds(sheet.when, entry))
      .flatMap((entry) => this.map(sheet, entry, recordKinds[kind].noun, findings) ?? []);
    this.gaps.set(kind, [
      ...files.flatMap((file) => this.brokenFiles.get(file) ?? []),
      // A project's file is not read while it is unknown whether the tool trusts it.
      ...places.flatMap(({ needsTrustOf }) => (needsTrustOf && this.gapAbout(this.trustIn(needsTrustOf))) || []),
      ...misshapen.map(({ file, line, facts }) => ({ file, line: line([]), plugin: facts?.parent })),
    ]);
    this.report(findings);
    return records;
  }

  private document(file: string, findings: Findings): Entry | undefined {
    if (!this.documents.has(file)) {
      const before = findings.diagnostics.length;
      this.documents.set(file, readStateFile(file, findings));
      const fault = findings.diagnostics[before];
      if (fault) this.brokenFiles.set(file, { file, line: fault.line ?? 1 });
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

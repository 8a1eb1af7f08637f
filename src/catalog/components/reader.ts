import { type Findings, type Position, refuse } from "../../engine/entry.ts";
import type { Mapped, Scope } from "../../engine/interpreter.ts";
import type { FieldsOf, Format } from "../../engine/mapping.ts";
import type { Component, Diagnostic } from "../../generated/catalog.ts";
import type { Kind } from "../../generated/mapping.ts";
import type { PluginSettings } from "../../generated/settings.ts";
import { type Found, readTable } from "../entries/read-table.ts";
import type { Folder } from "../files/folder.ts";
import type { Installation } from "../installed/installation.ts";
import type { Loading } from "../loading.ts";
import type { Identity } from "../plugins/identity.ts";
import { declarationsOf, type Reading } from "../plugins/reading.ts";
import { Standing } from "../trust/standing.ts";

/** A mapped entry and the format that it was read as, which for some kinds is the companion. */
export interface Draft<Fields> extends Found<Fields> {
  readonly format: Format;
}

/** One plugin as the component builders see it. */
export class PluginReader {
  readonly name: string;
  readonly folder: Folder;
  readonly findings: Findings;
  readonly installation?: Installation;
  readonly standing: Standing;
  private readonly drafts = new Map<Kind, readonly Draft<unknown>[]>();

  constructor(
    readonly identity: Identity,
    readonly companion: Reading | undefined,
    readonly settings: PluginSettings,
    readonly dataDirectory: string,
    readonly loading: Loading,
  ) {
    this.name = identity.name;
    this.folder = identity.candidate.folder;
    this.findings = identity.findings;
    this.installation = identity.candidate.installation;
    this.standing = new Standing(identity, companion, loading);
  }

  /** The one format that supplies a kind. */
  readingFor(kind: Kind): Reading | undefined {
    return [this.identity.owner, this.companion].find((reading) => reading?.format.tables[kind] && !reading.isBroken);
  }

  read<K extends Kind>(kind: K): Draft<FieldsOf<K>>[] {
    const reading = this.readingFor(kind);
    if (!reading) return [];
    const { format } = reading;
    const namespace = reading === this.companion ? format.namespace : undefined;
    const declarations = { ...declarationsOf(reading, kind, this.identity.candidate), namespace };
    const scope = this.scopeFor(kind, format);
    const memo = this.loading.cache?.memoFor(this.identity.candidate);
    const drafts = readTable(this.folder, kind, declarations, scope, memo).map((found) => ({ ...found, format }));
    const adjusted = this.installation?.adjust(kind, drafts, this) ?? drafts;
    this.drafts.set(kind, adjusted);
    return adjusted;
  }

  scopeFor(kind: Kind, format: Format): Omit<Scope, "noun"> {
    const { platform, tracer } = this.loading;
    const witness = tracer?.witnessFor(this, kind, format);
    return { format, plugin: this.name, platform, findings: this.findings, witness };
  }

  /** The entries of a kind that `read` has given, which for one that is switched off are none. */
  alreadyRead<K extends Kind>(kind: K): readonly Draft<FieldsOf<K>>[] {
    return (this.drafts.get(kind) ?? []) as readonly Draft<FieldsOf<K>>[];
  }

  report(diagnostic: Diagnostic): void {
    this.findings.diagnostics.push(diagnostic);
  }

  refuse(rule: string, position: Position, message: string, remedy: string): undefined {
    return refuse(this.findings, rule, position, message, remedy);
  }
}

/** Where the vendor field behind a target stands. */
export function positionOf({ trace, file, line, entry }: Mapped<unknown>, target?: string): Position {
  const step = target === undefined ? undefined : trace.findLast((candidate) => candidate.target === target);
  return { file: step?.file ?? file, line: step?.line ?? line, entry };
}

export function componentOf(id: string, { file, line, trace, entry }: Mapped<unknown>): Component {
  return { id, file, line, trace: [...trace], ...(entry !== undefined && { entry }) };
}

import type { Entry, Findings } from "../engine/entry.ts";
import type { Witness } from "../engine/interpreter.ts";
import type { Format, Sheet, Table } from "../engine/mapping.ts";
import type { Step } from "../generated/catalog.ts";
import type { Kind } from "../generated/mapping.ts";

/** One sheet at work on one document. It holds the plugin's own values, which can be secrets. */
export interface Pass {
  readonly sheet: Sheet;
  readonly source: Entry;
  readonly steps: readonly Step[];
  /** What the rows wrote. Absent, the sheet refused the entry. */
  readonly fields?: object;
}

/** Something that a plugin ships, whether or not it became a component. */
export interface TracedEntry {
  /** The `entry` of its component and its diagnostics. */
  readonly number: number;
  readonly format: Format;
  readonly table: Table;
  /** More than one when a manifest describes it, or a sidecar lies beside it. */
  readonly passes: [Pass, ...Pass[]];
}

interface Subject {
  readonly name: string;
  readonly folder: { readonly path: string };
  readonly findings: Findings;
}

/** Keeps what an ordinary load drops: each entry as it was written, and which diagnostics are about it. */
export class Tracer {
  private readonly entries = new Map<Subject, TracedEntry[]>();
  private count = 0;

  entriesOf(name: string, root: string): TracedEntry[] {
    return [...this.entries].find(([plugin]) => plugin.name === name && plugin.folder.path === root)?.[1] ?? [];
  }

  /** For a plugin that is about to be read again. */
  forget(plugin: Subject): void {
    this.entries.delete(plugin);
  }

  witnessFor(plugin: Subject, kind: Kind, format: Format): Witness | undefined {
    const table = format.tables[kind];
    if (!table) return undefined;
    const { diagnostics, trace } = plugin.findings;
    return {
      watch: (sheet, source, run) => {
        if (sheet === table.envelope) return run();
        const before = { diagnostics: diagnostics.length, trace: trace.length };
        const mapped = run();
        const steps = mapped?.trace ?? trace.slice(before.trace);
        const entry = this.record(plugin, format, table, { sheet, source, steps, fields: mapped?.fields as object });
        for (const diagnostic of diagnostics.slice(before.diagnostics)) diagnostic.entry = entry;
        return mapped && { ...mapped, entry };
      },
      miss: (file, facts) => {
        const source = { file, facts, value: {}, line: () => 1 };
        const entry = this.record(plugin, format, table, { sheet: table, source, steps: [] });
        const cause = diagnostics.at(-1);
        if (cause) cause.entry = entry;
      },
    };
  }

  private record(plugin: Subject, format: Format, table: Table, pass: Pass): number {
    const entries = this.entries.get(plugin) ?? [];
    this.entries.set(plugin, entries);
    const last = entries.at(-1);
    if (last?.table === table && continues(last, pass)) last.passes.push(pass);
    else entries.push({ number: ++this.count, format, table, passes: [pass] });
    return this.count;
  }
}

/** A sidecar is read after its entry's file, and that file after the manifest's description of it. */
function continues({ table, passes: [first, second] }: TracedEntry, { sheet, source }: Pass): boolean {
  if (sheet === table.sidecar) return true;
  return sheet === table && first.sheet === table.inline && !second && first.source.facts?.key === source.facts?.key;
}

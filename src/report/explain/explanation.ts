import { compact } from "../../engine/values.ts";
import type { Catalog, Component, Diagnostic, Prompt, Server } from "../../generated/catalog.ts";
import { type FieldTrace, traceFields } from "./fields.ts";
import { mappingFileOf } from "./rows.ts";
import type { Subject } from "./subjects.ts";

export interface Finding extends Omit<Diagnostic, "entry"> {
  readonly mapping?: string;
}

/** One component from its file to OpenCode. All of it is safe to print. */
export interface Explanation extends Pick<Subject, "id" | "kind">, Pick<Component, "file" | "line"> {
  readonly plugin: string;
  readonly format: string;
  /** `skipped`: nothing is wrong with it, but a switch or another entry of its id keeps it out. */
  readonly status: "loaded" | "disabled" | "held" | "unsupported" | "refused" | "skipped";
  readonly commandNames?: readonly string[];
  /** The entry that has its id instead. */
  readonly replacedBy?: Pick<Component, "file" | "line">;
  readonly fields: readonly FieldTrace[];
  readonly diagnostics: readonly Finding[];
}

export function explanationOf(subject: Subject, catalog: Catalog): Explanation {
  const { id, kind, plugin, entry } = subject;
  const component: (Component & Partial<Prompt & Server>) | undefined = subject.component;
  const [{ source }] = entry.passes;
  const own = catalog.diagnostics.filter((diagnostic) => diagnostic.entry === entry.number);
  const holder = component ? undefined : plugin.components[kind].find((other) => other.id === id);
  const isUnaccounted = !component && !holder && !own.some(({ cost, rule }) => cost || rule.startsWith("installed/"));
  const diagnostics = [
    ...new Set([
      ...own,
      ...(component?.held ? catalog.diagnostics.filter((diagnostic) => holdsWholeKind(diagnostic, subject)) : []),
      // The fault then lies in a file that the entry names.
      ...(isUnaccounted ? looseFaults(plugin.name, catalog).filter(({ cost }) => cost === "lost") : []),
    ]),
  ];
  const status = statusOf(component, diagnostics);
  return compact({
    id,
    kind,
    plugin: plugin.name,
    format: entry.format.name,
    status,
    file: source.file,
    line: source.line([]),
    commandNames: component?.commandNames,
    replacedBy: holder && status === "skipped" ? { file: holder.file, line: holder.line } : undefined,
    fields: traceFields(subject, own),
    diagnostics: diagnostics.map(({ entry: _, ...diagnostic }) =>
      compact({ ...diagnostic, mapping: mappingFileOf(diagnostic.rule, entry.format) }),
    ),
  });
}

/** What is said about a plugin and about none of its entries, such as a file that cannot be parsed. */
export function looseFaults(plugin: string, { diagnostics }: Catalog): Diagnostic[] {
  return diagnostics.filter((diagnostic) => diagnostic.plugin === plugin && diagnostic.entry === undefined);
}

/** Such a cause is reported once, at the kind's first entry. */
function holdsWholeKind({ rule, plugin }: Diagnostic, subject: Subject): boolean {
  const { kind } = subject;
  return (
    plugin === subject.plugin.name && [`${kind}/untrusted`, `${kind}/platform`, `unsupported/${kind}`].includes(rule)
  );
}

function statusOf(component: Partial<Server> | undefined, diagnostics: readonly Diagnostic[]): Explanation["status"] {
  const costs = diagnostics.map(({ cost }) => cost);
  if (component?.held) return costs.includes("held") ? "held" : "unsupported";
  if (component) return component.config?.disabled ? "disabled" : "loaded";
  if (costs.includes("lost")) return "refused";
  return costs.includes("held") ? "held" : "skipped";
}

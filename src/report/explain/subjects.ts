import { rulePrefix, safeId, serverId } from "../../catalog/names.ts";
import type { TracedEntry, Tracer } from "../../catalog/tracer.ts";
import { noFindings } from "../../engine/entry.ts";
import { interpret } from "../../engine/interpreter.ts";
import { isRecord } from "../../engine/values.ts";
import type { Catalog, Component, Components, Hook, Named, Plugin, Prompt } from "../../generated/catalog.ts";

/** An entry that can be explained, with what became of it. */
export interface Subject {
  /** OpenCode's id for it, or the one that it would have had. */
  readonly id: string;
  /** What else it answers to: its slash commands or, for a hook, its event. */
  readonly aliases: readonly string[];
  readonly kind: keyof Components;
  readonly plugin: Plugin;
  readonly entry: TracedEntry;
  readonly component?: Component;
}

type Naming = Partial<Named & Pick<Hook, "event">>;
type Loaded = Component & Partial<Pick<Prompt, "commandNames"> & Pick<Hook, "event">>;

const namingTargets: readonly (string | undefined)[] = ["name", "group", "event"];

export function subjectsOf({ plugins }: Catalog, tracer: Tracer): Subject[] {
  return plugins.flatMap((plugin) => {
    const loaded: Loaded[] = Object.values(plugin.components).flat();
    const components = new Map(loaded.map((component) => [component.entry, component]));
    return tracer.entriesOf(plugin.name, plugin.root).flatMap((entry) => {
      // An app is a server that waits for its address.
      const kind = entry.table.kind === "apps" ? "mcp" : entry.table.kind;
      if (!isComponentKind(kind, plugin)) return [];
      const component = components.get(entry.number);
      const id = component?.id ?? intendedId(kind, plugin.name, namingOf(entry));
      const aliases = component?.event ? [safeId(`${plugin.name}:${component.event}`)] : component?.commandNames;
      return { id, aliases: aliases ?? [], kind, plugin, entry, component };
    });
  });
}

function isComponentKind(kind: string, { components }: Plugin): kind is keyof Components {
  return kind in components;
}

function intendedId(
  kind: keyof Components,
  plugin: string,
  { event, name = event ?? kind, group = [] }: Naming,
): string {
  if (kind === "mcp") return serverId(plugin, name);
  return safeId([plugin, ...group, kind === "rules" ? rulePrefix + name : name].join(":"));
}

/** A refusal can come before any row has run, so the rows that name an entry run again, alone and unchecked. */
function namingOf({ format, table, passes }: TracedEntry): Naming {
  const scope = { format, platform: process.platform, findings: noFindings(), noun: "entry", overlay: true };
  const overlaysLast = passes.toSorted((a, b) => Number(b.sheet === table) - Number(a.sheet === table));
  const namings = overlaysLast.map(({ sheet, source }) => {
    const fields = sheet.fields.filter(({ to }) => namingTargets.includes(to));
    const scalars = Object.entries(isRecord(source.value) ? source.value : {}).filter(
      ([, value]) => typeof value !== "object",
    );
    return interpret<Naming>(
      { ...sheet, fields, schemas: [], rules: [], strict: false, invalid: "drop", unknown: "ignore" },
      { ...source, value: Object.fromEntries(scalars), unreadable: [] },
      scope,
    )?.fields;
  });
  return Object.assign({}, ...namings);
}

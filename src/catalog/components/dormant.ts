import type { Mapped } from "../../engine/interpreter.ts";
import { type DormantKind, dormantKinds } from "../../engine/support.ts";
import type { Component } from "../../generated/catalog.ts";
import { safeId } from "../names.ts";
import { componentOf, type PluginReader, positionOf } from "./reader.ts";

// Kinds that are listed and reported, and do not run.

export function readDormant(kind: DormantKind, plugin: PluginReader): Component[] {
  const drafts = plugin.read(kind);
  reportDormant(kind, drafts, plugin);
  const byName = new Map(drafts.map((draft) => [draft.fields.name, draft]));
  return [...byName].map(([name, draft]) => ({ ...componentOf(safeId(`${plugin.name}:${name}`), draft), held: true }));
}

export function reportDormant(kind: DormantKind, [first]: readonly Mapped<unknown>[], plugin: PluginReader): void {
  if (!first) return;
  plugin.report({
    rule: `unsupported/${kind}`,
    severity: "warning",
    ...positionOf(first),
    message: dormantKinds[kind],
    remedy: `${kind === "lsp" ? "/agent-plugins-lsp shows their config" : "/agent-plugins-export says what each would need"}. The rest of the plugin works here.`,
    cost: "lost",
  });
}

import type { Component, Components, Hook, Plugin, Server, Status, Style } from "../generated/catalog.ts";
import { clip, count, groupBy, hang, printable, wrapList } from "./text.ts";
import { elided, facts, paint, room, shortPath, type Tone, type View } from "./view.ts";

/** The mark lets the eye find a problem in a long list that has no colour. */
export const statusLooks: Record<Status, { readonly tone: Tone; readonly mark: string }> = {
  ready: { tone: "good", mark: " " },
  disabled: { tone: "faint", mark: "-" },
  partial: { tone: "caution", mark: "!" },
  "needs-setup": { tone: "caution", mark: "?" },
  rejected: { tone: "bad", mark: "x" },
};

const nouns: Record<keyof Components, string> = {
  skills: "skill",
  commands: "command",
  agents: "agent",
  rules: "rule",
  mcp: "MCP server",
  hooks: "hook",
  restrictions: "restriction",
  styles: "style",
  monitors: "monitor",
  lsp: "LSP server",
  executables: "executable",
  workflows: "workflow",
  themes: "theme",
  channels: "channel",
};
const kinds = Object.keys(nouns) as (keyof Components)[];

const widestNameColumn = 28;
const longestDescription = 200;

/** `3 skills, 1 agent`, or nothing when there are none. */
export function countComponents(plugins: readonly Plugin[]): string {
  return kinds
    .map((kind) => ({ kind, total: plugins.reduce((sum, { components }) => sum + components[kind].length, 0) }))
    .filter(({ total }) => total > 0)
    .map(({ kind, total }) => count(total, nouns[kind]))
    .join(", ");
}

/** One plugin with every component named. */
export function describePlugin(plugin: Plugin, view: View): string {
  const title = printable([plugin.name, plugin.version].filter(Boolean).join(" "));
  const rows: [label: string, text: string][] = [
    ["about", printable(clip(plugin.description?.trim() ?? "", longestDescription))],
    ["format", plugin.companion ? `${plugin.format}, with ${plugin.companion} for other kinds` : plugin.format],
    ["folder", shortPath(view, plugin.root)],
    ["origin", plugin.origin === plugin.root ? "" : shortPath(view, plugin.origin)],
    ...kinds.map((kind): [string, string] => [kind, nameComponents(plugin.components[kind])]),
  ];
  return [
    `${paint(view, "strong", title)}  ${paint(view, statusLooks[plugin.status].tone, plugin.status)}`,
    facts(view, rows, "  "),
  ].join("\n");
}

function nameComponents(components: readonly (Component | Hook | Server)[]): string {
  const names = groupBy(components, (item) => ("event" in item ? item.event : item.id) + stateOf(item));
  return [...names].map(([name, { length }]) => printable(name) + (length > 1 ? ` x${length}` : "")).join(", ");
}

function stateOf(component: Component | Server | Style): string {
  if (component.held) return " (held)";
  if ("chosenBy" in component) return component.chosenBy === "plugin" ? " (forced)" : " (selected)";
  return "config" in component && component.config?.disabled ? " (off)" : "";
}

/** One aligned row per plugin, under a heading for each origin and format. */
export function tabulatePlugins(plugins: readonly Plugin[], view: View): string {
  const groups = groupBy(plugins, ({ origin, format }) => `${format} ${folderOf(origin)}`);
  return [...groups.values()]
    .map((group) => {
      const [{ origin, format }] = group;
      const heading = `${elided(view, shortPath(view, folderOf(origin)), format.length + 3)} (${format})`;
      const longest = group.reduce((width, { name }) => Math.max(width, printable(name).length), 0);
      const rows = group.map((plugin) => pluginRow(plugin, Math.min(longest, widestNameColumn), view));
      return [paint(view, "strong", heading), ...rows].join("\n");
    })
    .join("\n\n");
}

/** Every marketplace file has the same few names, so it is known by the folder that holds its hidden one. */
function folderOf(origin: string): string {
  return origin.replace(/[/\\]\.[^/\\]+(?:[/\\][^./\\]+)?[/\\]marketplace\.json$/, "");
}

function pluginRow(plugin: Plugin, nameWidth: number, view: View): string {
  const { tone, mark } = statusLooks[plugin.status];
  const name = printable(plugin.name).padEnd(nameWidth);
  const status = plugin.status === "ready" ? "" : plugin.status;
  const contents = [status, countComponents([plugin])].filter(Boolean).join(": ") || "nothing loaded";
  const column = `${mark} ${name}  `.length;
  return hang(`${paint(view, tone, mark)} ${name}  `, column, wrapList(contents, room(view, column)));
}

import type { Plugin } from "../generated/catalog.ts";
import { paragraphs, printable, printableJson } from "./text.ts";
import { labelled, place, sentences, shortPath, type View } from "./view.ts";

// What a user can do by hand with the kinds that do not run.

const ports = [
  {
    kind: "workflows",
    heading: "Workflows",
    need: "Each is a script for another tool's runtime. It would need rewriting as an OpenCode command or plugin.",
  },
  {
    kind: "themes",
    heading: "Themes",
    need: "Each would need rewriting as a complete OpenCode theme, in .opencode/themes/<name>.json.",
  },
  {
    kind: "channels",
    heading: "Channels",
    need: "Each would need an OpenCode plugin that passes what its MCP server pushes on to a session.",
  },
] as const;

export function exportReport(plugins: readonly Plugin[], view: View): string {
  const sections = ports.flatMap(({ kind, heading, need }) => {
    const rows = plugins
      .flatMap(({ components }) => components[kind])
      .map(({ id, file }) => `  ${printable(id)}  ${shortPath(view, file)}`);
    return rows.length > 0 ? [sentences(view, `${heading} do not run here. ${need}`), ...rows].join("\n") : [];
  });
  return paragraphs(...sections) || "No workflows, themes or channels are loaded.";
}

export function lspReport(plugins: readonly Plugin[], view: View): string {
  const servers = plugins.flatMap(({ components }) => components.lsp);
  if (servers.length === 0) return "No language servers are loaded.";
  const entries = servers.flatMap(({ id, config }) => (config ? [[id, config]] : []));
  const refusals = servers
    .filter(({ config }) => !config)
    .map(({ id, file, line, obstacles }) =>
      labelled(view, "Left out: ", "caution", printable(`${id} (${place(view, file, line)}). ${obstacles.join(" ")}`)),
    );
  const fragment = [
    sentences(view, "This is their form in opencode.json, which has no place for language ids. Nothing was written."),
    printableJson({ lsp: Object.fromEntries(entries) }),
  ];
  return paragraphs(
    sentences(view, "OpenCode runs no language servers: it accepts `lsp` in its config, and starts nothing."),
    ...(entries.length > 0 ? fragment : []),
    refusals.join("\n"),
  );
}

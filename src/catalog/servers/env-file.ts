import { relative, resolve } from "node:path";
import { parse } from "dotenv";
import type { ServerFields } from "../../generated/catalog.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { resolvesInside } from "../files/containment.ts";
import { Folder } from "../files/folder.ts";
import { readText } from "../files/read.ts";
import { boundaryOf } from "./local.ts";

/**
 * The variables in a server's `envFile`; "held" while it is missing; nothing if it is refused. They may be secrets, so
 * they belong in the server's config alone.
 */
export function readEnvFile(
  draft: Draft<ServerFields>,
  plugin: PluginReader,
  written: ServerFields,
): Record<string, string> | "held" | undefined {
  if (!draft.fields.envFile) return {};
  const path = resolve(plugin.folder.path, draft.fields.envFile);
  const { directory } = plugin.loading;
  const isProjects = boundaryOf(written.envFile ?? "", "envFile", draft, plugin) === directory;
  const boundary = isProjects ? directory : plugin.folder.path;
  if (!resolvesInside(boundary, path)) {
    const message = `\`envFile\` leads outside the ${isProjects ? "project" : "plugin"}, so the server is refused.`;
    const remedy = "Keep it inside the plugin, or start it with the project's variable and keep it there.";
    return plugin.refuse("mcp/escape", positionOf(draft, "envFile"), message, remedy);
  }

  const folder = Folder.open(boundary);
  const file = folder?.find(relative(boundary, path));
  if (!folder || !file) {
    plugin.report({
      rule: "mcp/env-file-missing",
      severity: "warning",
      ...positionOf(draft, "envFile"),
      message: "This server's environment file does not exist, so the server is held back.",
      remedy: `Create ${path}.`,
      cost: "held",
    });
    return "held";
  }
  const text = readText(folder, file, plugin.findings);
  // Node's own parser joins a stray or blank line to the next name, and Bun's differs from it.
  return text === undefined ? undefined : parse(text, { fast: true });
}

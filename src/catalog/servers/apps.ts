import { insecureUrlReason } from "../../engine/http.ts";
import { own } from "../../engine/values.ts";
import type { ServerFields } from "../../generated/catalog.ts";
import { type Draft, type PluginReader, positionOf } from "../components/reader.ts";
import { settingSnippet } from "../remedies/setting-snippet.ts";

/** The servers for those of a plugin's apps that the user gave an endpoint. An app itself has only an id. */
export function appServers(plugin: PluginReader, declared: ReadonlyMap<string, unknown>): Draft<ServerFields>[] {
  const drafts = plugin.read("apps");
  reportUnused([...new Set(drafts.map(({ fields }) => fields.app))], plugin);
  return drafts.flatMap((draft): Draft<ServerFields>[] => {
    const { name, app } = draft.fields;
    const setting = `plugins.${plugin.name}.mcp.appEndpoints.${app}.url`;
    const endpoint = own(plugin.settings.mcp?.appEndpoints, app);

    if (!endpoint) {
      // The plugin's own server of that name is what its vendor falls back to as well.
      if (declared.has(name)) return [];
      plugin.report({
        rule: "apps/no-endpoint",
        severity: "warning",
        ...positionOf(draft),
        message: "This app lives in the vendor's service, and is held back until it has an MCP endpoint.",
        remedy: `Set \`${setting}\` in the adapter's options, as in ${settingSnippet(plugin.name, ["mcp", "appEndpoints", app, "url"], "https://...")}`,
        cost: "held",
      });
      return [];
    }
    const reason = insecureUrlReason(endpoint.url);
    if (!reason) return [{ ...draft, fields: { name, transport: "http", ...endpoint } }];
    return (
      plugin.refuse(
        "apps/endpoint",
        positionOf(draft),
        `\`${setting}\` ${reason}, so the app is refused.`,
        "Correct that setting.",
      ) ?? []
    );
  });
}

/** An app's name is easily taken for its id. */
function reportUnused(ids: readonly string[], plugin: PluginReader): void {
  for (const key of Object.keys(plugin.settings.mcp?.appEndpoints ?? {})) {
    if (ids.includes(key)) continue;
    plugin.report({
      rule: "apps/unknown",
      severity: "warning",
      file: plugin.folder.path,
      message: `\`plugins.${plugin.name}.mcp.appEndpoints.${key}\` is the id of no app of this plugin, so it is not used.`,
      remedy: ids.length > 0 ? `Remove it, or use one of: ${ids.join(", ")}.` : "Remove it.",
    });
  }
}

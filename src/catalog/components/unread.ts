import { join, relative } from "node:path";
import { formats } from "../../generated/formats.ts";
import type { Kind } from "../../generated/mapping.ts";
import { kindsInNamespace, occupiedDefault } from "../entries/occupied.ts";
import { choosableFormats } from "../plugins/identity.ts";
import type { PluginReader } from "./reader.ts";

/** Says so when a plugin came up empty for a kind, yet has files for it where some format would look. */
export function reportUnread(kind: Kind, plugin: PluginReader): void {
  const reading = plugin.readingFor(kind);
  const isAccountedFor =
    reading?.manifest?.fields.declares?.[kind] || occupiedDefault(plugin.folder, reading?.format.tables[kind]);
  if (isAccountedFor) return;

  const setting = `\`plugins.${plugin.name}.format\``;
  const choosable = choosableFormats(plugin.identity.candidate);
  for (const format of [...choosable, ...formats]) {
    const { name, manifest, tables } = format;
    const item = manifest && occupiedDefault(plugin.folder, tables[kind]);
    if (!item) continue;
    plugin.report({
      rule: "discovery/unread",
      severity: "info",
      file: item.path,
      message: `${relative(plugin.folder.path, item.path)} is not read, because the plugin's format does not look there.`,
      remedy: choosable.includes(format)
        ? `Set ${setting} to ${name} to read it.`
        : `With a ${name} manifest, ${setting} can load the plugin as ${name}.`,
    });
    return;
  }
}

/** A portable plugin has one companion, so another format's folder in it goes unread. */
export function reportOtherNamespaces(plugin: PluginReader): void {
  const chosen = plugin.companion?.format;
  if (!chosen) return;
  for (const format of formats.filter(plugin.loading.isEnabled)) {
    const { name, namespace = "" } = format;
    if (name === chosen.name || kindsInNamespace(plugin.folder, format, plugin.identity.owner.format).length === 0)
      continue;
    plugin.report({
      rule: "discovery/other-companion",
      severity: "warning",
      file: join(plugin.folder.path, namespace),
      message: `${namespace} is not read, because the plugin takes what the standard lacks from ${chosen.name} alone.`,
      remedy: `Put these components where ${chosen.name} looks for them too, or switch \`formats.${chosen.name}\` off.`,
    });
  }
}

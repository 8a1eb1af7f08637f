import type { Components, Plugin } from "../../generated/catalog.ts";
import { readComponents } from "../components/index.ts";
import type { PluginReader } from "../components/reader.ts";
import { isTrustedBySettings } from "./consent.ts";
import { hookNeed, monitorNeed } from "./needs.ts";

/** Reads a plugin's components, such that stored consent releases only what the user was shown. */
export function readWithConsent(
  plugin: PluginReader,
  serverNames: Map<string, string>,
): Pick<Plugin, "components" | "trust"> {
  const { standing, findings } = plugin;
  const before = { diagnostics: findings.diagnostics.length, trace: findings.trace.length, names: serverNames.size };

  let components = readAndAsk(plugin, serverNames);
  if (standing.withholdUnshown()) {
    findings.diagnostics.length = before.diagnostics;
    findings.trace.length = before.trace;
    plugin.loading.tracer?.forget(plugin);
    for (const name of [...serverNames.keys()].slice(before.names)) serverNames.delete(name);
    components = readAndAsk(plugin, serverNames);
  }
  return { components, trust: standing.conclude() };
}

function readAndAsk(plugin: PluginReader, serverNames: Map<string, string>): Components {
  const components = readComponents(plugin, serverNames);
  for (const hook of components.hooks) plugin.standing.ask(hookNeed(hook), isTrustedBySettings("hooks", plugin));
  for (const { fields } of plugin.alreadyRead("monitors")) {
    plugin.standing.ask(monitorNeed(fields), isTrustedBySettings("monitors", plugin));
  }
  return components;
}

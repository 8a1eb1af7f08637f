import type { Component, Components } from "../../generated/catalog.ts";
import type { ComponentSettings } from "../../generated/settings.ts";
import { readHooks } from "../hooks/index.ts";
import { readServers } from "../servers/index.ts";
import { readAgents } from "./agents.ts";
import { readDormant } from "./dormant.ts";
import { readExecutables } from "./executables.ts";
import { Ids } from "./ids.ts";
import { readLanguageServers } from "./language-servers.ts";
import { readMonitors } from "./monitors.ts";
import { readOptions } from "./options.ts";
import { linkAgents, nameCommands, readPrompts } from "./prompts.ts";
import type { PluginReader } from "./reader.ts";
import { readRules } from "./rules.ts";
import { readStyles } from "./styles.ts";
import { reportOtherNamespaces, reportUnread } from "./unread.ts";

export function noComponents(): Components {
  return {
    skills: [],
    commands: [],
    agents: [],
    rules: [],
    mcp: [],
    hooks: [],
    restrictions: [],
    styles: [],
    monitors: [],
    lsp: [],
    executables: [],
    workflows: [],
    themes: [],
    channels: [],
  };
}

/** Reads each kind that the settings leave on. */
export function readComponents(plugin: PluginReader, serverNames: Map<string, string>): Components {
  const switches = plugin.settings.components ?? {};
  const options = readOptions(plugin);
  const skillIds = new Ids(plugin);
  const components = noComponents();
  const fill = <Kind extends keyof Components>(kind: Kind, read: () => Components[Kind]): void => {
    if (!isOn(kind, switches)) return;
    components[kind] = read();
    if (components[kind].length === 0) reportUnread(kind, plugin);
  };

  fill("skills", () => readPrompts("skills", plugin, options, skillIds));
  fill("commands", () => readPrompts("commands", plugin, options, new Ids(plugin)));
  fill("agents", () => readAgents(plugin, options, idsOf(components.skills)));
  fill("rules", () => readRules(plugin, options, skillIds));
  fill("mcp", () => readServers(plugin, options, serverNames));
  fill("hooks", () => readHooks(plugin, options, [...components.skills, ...components.commands]));
  fill("styles", () => readStyles(plugin));
  fill("monitors", () => readMonitors(plugin));
  fill("lsp", () => readLanguageServers(plugin, options));
  fill("executables", () => readExecutables(plugin));
  for (const kind of ["workflows", "themes", "channels"] as const) {
    fill(kind, () => readDormant(kind, plugin));
  }
  // No default carries over, so reading them only reports.
  plugin.read("defaults");
  reportOtherNamespaces(plugin);

  const prompts = [...components.commands, ...components.skills];
  if (isOn("commands", switches)) nameCommands(prompts, plugin.name);
  linkAgents(prompts, plugin.name, idsOf(components.agents));
  return components;
}

function isOn(kind: keyof Components, switches: ComponentSettings): boolean {
  const setting = (switches as Record<string, boolean | { enabled?: boolean } | undefined>)[kind];
  return (typeof setting === "object" ? setting.enabled : setting) !== false;
}

function idsOf(components: readonly Component[]): Set<string> {
  return new Set(components.map(({ id }) => id));
}

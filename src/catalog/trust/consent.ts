import { configuredVariables } from "../components/options.ts";
import type { PluginReader } from "../components/reader.ts";
import type { Environment } from "../places.ts";
import { shellWord } from "../remedies/shell-word.ts";
import { needOf } from "./needs.ts";

/** Stands in for the way to consent wherever the model would read it. */
export const remedyForModel = "Only the user can release this. They can run /agent-plugins to see how.";

/** Whether the user lets the plugin's hooks or monitors run. */
export function isTrusted(kind: "hooks" | "monitors", plugin: PluginReader): boolean {
  return isTrustedBySettings(kind, plugin) || plugin.standing.allowsKind(kind);
}

export function isTrustedBySettings(kind: "hooks" | "monitors", { settings }: PluginReader): boolean {
  return settings[kind]?.trusted === true;
}

/** Whether the user lets the plugin send this environment variable's value to that host. `trust` lists what is asked. */
export function maySend(variable: string, host: string, plugin: PluginReader): boolean {
  const isInSettings = [...(plugin.settings.mcp?.allowEnv ?? []), ...configuredVariables(plugin)].includes(variable);
  return plugin.standing.ask(needOf("variables", { variable, host }), isInSettings);
}

/** How to consent. `bySetting` finishes the sentence "To allow that, ...". */
export function consentRemedy(bySetting: string, { name, standing, loading }: PluginReader): string {
  if (isInShellTool(loading.env)) return remedyForModel;
  const lapse = standing.hasLapsed ? "Your consent lapsed because the plugin changed. " : "";
  const words = trustWords(name);
  return `${lapse}To allow that, run "oc-agent-plugins ${words}" (in OpenCode, "/agent-plugins-manage ${words}"), or ${bySetting}.`;
}

export function trustWords(name: string, ...flags: readonly string[]): string {
  const word = shellWord(name);
  return ["trust", ...(name.startsWith("-") ? [...flags, "--", word] : [word, ...flags])].join(" ");
}

/** There the model types the commands and reads their output. */
export function isInShellTool(env: Environment): boolean {
  return env.OPENCODE_SESSION_ID !== undefined;
}

import type { Reference } from "../../engine/placeholders.ts";
import { compact } from "../../engine/values.ts";
import type { LanguageServer, LanguageServerFields } from "../../generated/catalog.ts";
import { safeId } from "../names.ts";
import { reportDormant } from "./dormant.ts";
import type { Option } from "./options.ts";
import { componentOf, type Draft, type PluginReader } from "./reader.ts";
import { expandFields, placeOf } from "./variables.ts";

/** None runs. Each comes with its entry for OpenCode's config, unless that would lose something or show a secret. */
export function readLanguageServers(plugin: PluginReader, options: ReadonlyMap<string, Option>): LanguageServer[] {
  const drafts = plugin.read("lsp");
  reportDormant("lsp", drafts, plugin);
  const byId = new Map(drafts.map((draft) => [safeId(`${plugin.name}:${draft.fields.name}`), draft]));
  return [...byId].map(([id, draft]) => ({
    ...componentOf(id, draft),
    ...convert(draft, plugin, options),
    held: true,
  }));
}

function convert(
  draft: Draft<LanguageServerFields>,
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
): Pick<LanguageServer, "config" | "obstacles"> {
  const obstacles = new Set<string>();
  const valueFor = ({ kind, name, fallback }: Reference): string | undefined => {
    if (kind !== "option") return placeOf(kind, plugin);
    const option = options.get(name);
    if (!option) obstacles.add(`It uses the option ${name}, which the plugin does not declare.`);
    else if (option.isSecret) obstacles.add(`It uses the secret ${name}, which is never shown.`);
    else if (option.problem) obstacles.add(`${option.problem.message}. ${option.problem.remedy}`);
    else return option.value ?? fallback ?? "";
    return undefined;
  };
  const fields = expandFields(draft, ([reference]) => reference && valueFor(reference));
  const { command, args = [], env, languages = {}, initialization, transport = "stdio" } = fields;

  const isLost = (target: string | undefined): boolean => !target || (target === "transport" && transport !== "stdio");
  const lost = draft.trace.filter(({ target }) => isLost(target)).map(({ field }) => `\`${field}\``);
  if (lost.length > 0) obstacles.add(`OpenCode's config would lose ${lost.join(", ")}.`);
  const extensions = Object.keys(languages);
  if (extensions.length === 0 || !extensions.every((extension) => extension.startsWith("."))) {
    obstacles.add("It must name file extensions, each starting with a dot.");
  }
  if (obstacles.size > 0) return { obstacles: [...obstacles] };
  return { config: compact({ command: [command, ...args], extensions, env, initialization }), obstacles: [] };
}

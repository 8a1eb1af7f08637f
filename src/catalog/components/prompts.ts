import { compact } from "../../engine/values.ts";
import type { Prompt, PromptFields } from "../../generated/catalog.ts";
import { safeId } from "../names.ts";
import { type Ids, siblingId } from "./ids.ts";
import { modelOf } from "./models.ts";
import type { Option } from "./options.ts";
import { componentOf, type Draft, type PluginReader } from "./reader.ts";
import { expandText } from "./text.ts";

const summaryLength = 100;

export function readPrompts(
  kind: "skills" | "commands",
  plugin: PluginReader,
  options: ReadonlyMap<string, Option>,
  ids: Ids,
): Prompt[] {
  return plugin.read(kind).flatMap((draft) => {
    const id = ids.claim(draft);
    const expanded = id === undefined ? undefined : expandText(draft, plugin, options);
    if (id === undefined || !expanded) return [];

    const { fields, ...rest } = expanded;
    const isSkill = kind === "skills";
    return compact<Prompt>({
      ...componentOf(id, draft),
      ...fields,
      ...rest,
      body: draft.fields.body,
      model: modelOf(draft, plugin),
      listing: isSkill ? listingOf(fields) : undefined,
      summary: fields.description ?? firstLine(fields.body) ?? (isSkill ? "Plugin skill" : "Plugin command"),
      commandNames: [],
      folder: isSkill || isMarked(draft) ? draft.match?.parent.path : undefined,
      injectionOff: plugin.settings.components?.commands?.shellInjection === false || undefined,
    });
  });
}

/** Gives each prompt its slash commands. Commands come before skills, and every id before any alias. */
export function nameCommands(prompts: readonly Prompt[], plugin: string): void {
  const taken = new Set<string>();
  const offer = (prompt: Prompt, name: string): void => {
    if (prompt.userInvocable === false || taken.has(name)) return;
    taken.add(name);
    prompt.commandNames.push(name);
  };
  for (const prompt of prompts) offer(prompt, prompt.id);
  for (const prompt of prompts) {
    // A name with a space in it cannot be typed after a slash.
    offer(prompt, prompt.id.replace(/\s+/g, "-"));
    // Where commands get no prefix, authors put them in a folder with the plugin's name.
    const { alias = prompt.group?.[0] === plugin ? prompt.id.slice(plugin.length + 1) : undefined } = prompt;
    if (alias) offer(prompt, safeId(alias.startsWith(`${plugin}:`) ? alias : `${plugin}:${alias}`));
  }
}

export function linkAgents(prompts: readonly Prompt[], plugin: string, agents: ReadonlySet<string>): void {
  for (const prompt of prompts) if (prompt.agent) prompt.agent = siblingId(prompt.agent, plugin, agents);
}

/** A command that is a folder with a marker file has files of its own beside it, as a skill does. */
function isMarked({ match, format }: Draft<PromptFields>): boolean {
  return match !== undefined && match.item.name === format.tables.commands?.locate.files?.marker;
}

function listingOf({
  description,
  whenToUse,
  listingLimit = Number.POSITIVE_INFINITY,
}: PromptFields): string | undefined {
  return description && shorten([description, whenToUse].filter(Boolean).join(" - "), listingLimit);
}

function firstLine(body: string): string | undefined {
  const line = /\S.*/.exec(body)?.[0].replace(/^#+\s*/, "") ?? "";
  return shorten(line.trim(), summaryLength) || undefined;
}

function shorten(text: string, limit: number): string {
  // Half a surrogate pair is not valid in a request.
  return text.length > limit ? `${text.slice(0, limit - 3).replace(/\p{Cs}$/u, "")}...` : text;
}

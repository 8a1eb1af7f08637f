import { basename, dirname } from "node:path";
import { type HostSkill, skillFileName } from "../catalog/host-config/skills.ts";
import type { Plugin, Prompt, Rule } from "../generated/catalog.ts";
import { staticBody } from "../prompt/render.ts";
import type { Searchable } from "./search/index.ts";

/** Whatever OpenCode's `skill` tool can load: a plugin's skill or rule, or a loose skill. */
export interface Skill extends Searchable {
  /** Absent for a loose skill. */
  readonly plugin?: Plugin;
  readonly alias?: string;
  readonly file: string;
  /** Absent for one that is a single file among others. */
  readonly folder?: string;
  readonly manualOnly: boolean;
  /** The body with its plugin's variables expanded. No shell injection runs. */
  text(): string;
}

export function pluginSkill(component: Prompt | Rule, plugin: Plugin): Skill {
  const { id, name, listing: description, body, file } = component;
  const common = { id, name, description, body, file, plugin, keywords: plugin.keywords };
  if (!("variables" in component)) return { ...common, manualOnly: false, text: () => body };
  const { alias, folder, manualOnly = false } = component;
  return { ...common, alias, folder, manualOnly, text: () => staticBody(component) };
}

/** A plugin's skills, and its rules that load as skills, less those that are held back. */
export function skillsOf(plugin: Plugin): Skill[] {
  const { skills, rules } = plugin.components;
  return [...skills, ...rules.filter(({ always }) => !always)]
    .filter(({ held }) => !held)
    .map((component) => pluginSkill(component, plugin));
}

export function looseSkill({ id, name, description, autoinvoke, path, content }: HostSkill): Skill {
  const folder = basename(path) === skillFileName ? dirname(path) : undefined;
  const manualOnly = autoinvoke === false;
  return { id, name, description, body: content, file: path, folder, manualOnly, text: () => content };
}

/** Whether the model may be told of it. OpenCode lists no skill that lacks a description. */
export function isOffered({ manualOnly, description }: Skill): boolean {
  return !manualOnly && !!description;
}

import { statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parseMarkdown } from "../../documents/markdown.ts";
import { limits } from "../../engine/limits.ts";
import { isRecord } from "../../engine/values.ts";
import { formats } from "../../generated/formats.ts";
import { canonical } from "../files/containment.ts";
import { type Environment, homeDirectory, resolveUserPath } from "../places.ts";
import { type ConfigLocations, childrenOf, isSwitchedOn } from "./locations.ts";
import type { Config } from "./sources.ts";
import { readText } from "./text.ts";

// The skills that OpenCode loads by itself, found as it finds them. Inside OpenCode, its own list serves instead.

export const skillFileName = "SKILL.md";

/** A skill as OpenCode's list has it. */
export interface HostSkill {
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  readonly autoinvoke?: boolean;
  readonly path: string;
  readonly content: string;
}

const deepest = 6;
const vendors = formats.flatMap(({ looseSkills }) => looseSkills ?? []);
const manualKeys = vendors.flatMap(({ manualKey }) => manualKey ?? []);

export function isSearchedForSkills(name: string): boolean {
  return !/^(?:\.|(?:node_modules|venv|__pycache__)$)/.test(name);
}

/** In OpenCode's order of loading, where a later skill replaces an earlier one of its id. */
export function findLooseSkills(
  { configFolders, projectFolders }: ConfigLocations,
  configs: readonly Config[],
  directory: string,
  env: Environment,
): HostSkill[] {
  const home = homeDirectory(env);
  const bases = [home, ...projectFolders.filter((folder) => folder !== home)];
  const shared = vendors
    .flatMap(({ folders }) => folders)
    .filter(({ unless = [] }) => !unless.some((variable) => isSwitchedOn(env[variable])))
    .flatMap(({ path }) => bases.map((base) => canonical(join(base, path))));
  const own = configFolders.flatMap((folder) => [join(folder, "skill"), join(folder, "skills")]);
  const configured = configs
    .flatMap(({ skills }): unknown[] => [isRecord(skills) ? skills.paths : skills].flat())
    .flatMap((path) => (typeof path === "string" ? resolveUserPath(path, directory, env) : []));
  return [...shared, ...own, ...configured].flatMap((root) => skillFilesIn(root, 0).sort().flatMap(readSkill));
}

function skillFilesIn(folder: string, depth: number): string[] {
  const children = childrenOf(folder).filter((path) => isSearchedForSkills(basename(path)));
  const marker = children.find((path) => basename(path) === skillFileName);
  if (marker) return [marker];
  return [
    ...(depth === 0 ? children.filter((path) => path.endsWith(".md")) : []),
    ...(depth < deepest ? children.flatMap((path) => skillFilesIn(path, depth + 1)) : []),
  ];
}

function readSkill(path: string): HostSkill[] {
  const text = isWithinLimit(path) ? readText(path) : undefined;
  const document = text ? parseMarkdown(text, ["name", "description", "metadata", ...manualKeys]).document : undefined;
  if (!document) return [];

  const fields = isRecord(document.value) ? document.value : {};
  const id = basename(path) === skillFileName ? basename(dirname(path)) : basename(path, ".md");
  const { name = id, description, metadata } = fields;
  if (typeof name !== "string" || (description !== undefined && typeof description !== "string")) return [];
  const chosen = isRecord(metadata) ? flagOf(metadata["opencode/autoinvoke"]) : undefined;
  const autoinvoke = chosen ?? !manualKeys.some((key) => flagOf(fields[key]));
  return [{ id, name, description, autoinvoke, path, content: document.body }];
}

function isWithinLimit(path: string): boolean {
  try {
    return statSync(path).size <= limits.fileBytes;
  } catch {
    return false;
  }
}

function flagOf(value: unknown): boolean | undefined {
  const [, isTrue, isFalse] = /^(?:(true|yes|on|1)|(false|no|off|0))$/i.exec(String(value).trim()) ?? [];
  return isTrue || isFalse ? !!isTrue : undefined;
}

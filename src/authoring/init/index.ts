import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { filesAtManifestPaths } from "../../catalog/discovery/manifests.ts";
import { occupiedDefault } from "../../catalog/entries/occupied.ts";
import { realPathOf } from "../../catalog/files/containment.ts";
import { Folder } from "../../catalog/files/folder.ts";
import { type Findings, refuse } from "../../engine/entry.ts";
import { looseEntry, project } from "../../engine/projection.ts";
import { placeOf, portable } from "../formats.ts";
import { freeName } from "../names.ts";
import { destination, type NewFile } from "../writing/files.ts";
import { newJson } from "../writing/json-text.ts";
import { adoptSkill, type Skill, sampleSkill } from "./skill.ts";

export interface Scaffolding {
  readonly name: string;
  readonly root: string;
  /** None of them exists yet. */
  readonly files: readonly NewFile[];
}

/** The files of a new portable plugin in `directory`, which need not exist. They are usable if no error is found. */
export function planPlugin(directory: string, skillPath: string | undefined, findings: Findings): Scaffolding {
  const { format, manifest } = portable();
  const root = realPathOf(directory);
  const folder = Folder.open(directory);
  if (!root || (!folder && existsSync(root))) throw new Error(`${directory} is not a folder. Name another.`);
  for (const { item } of folder ? filesAtManifestPaths(folder, folder.root) : []) {
    const message = "This folder already has a manifest.";
    refuse(findings, "init/exists", { file: item.path, line: 1 }, message, "Name another folder for a new plugin.");
  }

  const name = freeName(basename(directory), "manifest");
  const hasSkills = folder && occupiedDefault(folder, format.tables.skills);
  const skill = skillPath ? adoptSkill(skillPath, root, findings) : hasSkills ? undefined : sampleSkill(name);
  const text = newJson(project(manifest, looseEntry({ name, description: skill?.description })));
  // The manifest comes last, so that what an interrupted run leaves is not taken for a plugin.
  const files = [
    ...(skill ? placeSkill(skill, root, findings) : []),
    { file: join(root, placeOf("manifest", format)), content: text },
  ];
  return { name, root, files };
}

function placeSkill({ name, files }: Skill, root: string, findings: Findings): NewFile[] {
  if (files.length === 0) return [];
  const home = destination(root, join(placeOf("skills", portable().format), name), findings);
  if (!home) return [];
  if (!existsSync(home)) return files.map((file) => ({ ...file, file: join(home, file.file) }));
  const message = `The skill belongs here, and something else in ${basename(dirname(home))} has its name.`;
  return refuse(findings, "init/exists", { file: home }, message, "Rename one of the two.") ?? [];
}

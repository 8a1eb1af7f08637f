import { isUtf8 } from "node:buffer";
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { isAbsolute, relative } from "node:path";
import { realPathOf } from "../catalog/files/containment.ts";
import { Folder, type UsableItem } from "../catalog/files/folder.ts";
import { relativeWithSlashes } from "../catalog/files/slashes.ts";
import { isSearchedForSkills } from "../catalog/host-config/skills.ts";
import { clip, someOf } from "../report/text.ts";
import type { Skill } from "./skill.ts";

const mostBytes = 256 * 1024;
const filesInError = 30;

export interface SkillFile {
  /** From the skill's folder, with forward slashes. */
  readonly path: string;
  readonly isScript: boolean;
}

/** A skill's folder or, if it has none, its file. */
export function realPlaceOf({ folder, file }: Skill): string {
  return realPathOf(folder ?? file) ?? folder ?? file;
}

/** The files that belong to a skill, without hidden ones, installed dependencies and those of the skills within it. */
export function listFiles(skill: Skill, inner: readonly Skill[]): SkillFile[] {
  const folder = skill.folder === undefined ? undefined : Folder.open(skill.folder);
  if (!folder) return [];
  const others = new Set(inner.map(realPlaceOf));
  const beneath = (directory: UsableItem): SkillFile[] =>
    [...folder.children(directory)].flatMap((item) => {
      if (item.type === "fault" || !isSearchedForSkills(item.name) || others.has(item.realPath)) return [];
      if (item.type === "file") return { path: relativeWithSlashes(folder.path, item.path), isScript: canRun(item) };
      // A link to a folder leads to files that are listed anyway.
      return item.path === item.realPath ? beneath(item) : [];
    });
  return beneath(folder.root);
}

/** A regular file that, by its real path, is inside the skill's folder. Throws with the cause otherwise. */
export function findFile(skill: Skill, written: string, inner: readonly Skill[]): UsableItem {
  if (skill.folder === undefined) throw new Error(`${skill.id} is a single file, with no folder of its own.`);
  const folder = Folder.open(skill.folder);
  if (!folder) throw new Error(`The folder of ${skill.id} is gone.`);

  // OpenCode shows the model a skill's files by their absolute paths.
  const item = folder.find(isAbsolute(written) ? relative(skill.folder, written) : written);
  const name = `"${clip(written, 200)}"`;
  if (item?.type === "file") return item;
  // The remedy for another letter case is the author's. A reader needs the right name.
  if (item?.type === "fault" && item.fault.rule !== "files/letter-case") {
    const { rule, message, remedy } = item.fault;
    if (rule !== "files/escape") throw new Error(`${name} cannot be used. ${message} ${remedy}`);
    throw new Error(`${name} leads outside the folder of ${skill.id}. Give a path that stays inside it.`);
  }
  const files = listFiles(skill, inner).map(({ path }) => path);
  const cause = item?.type === "directory" ? `${name} is a folder` : `${name} is not found`;
  throw new Error(`${cause} in ${skill.id}, whose files are: ${someOf(files, filesInError)}.`);
}

/** Throws on a file that is too large or is no text. */
export function readTextFile({ name, realPath }: UsableItem): string {
  if (statSync(realPath).size > mostBytes) {
    throw new Error(`${name} is too large: the limit is 256 KiB. Search it, or read it in parts, at ${realPath}.`);
  }
  const bytes = readFileSync(realPath);
  if (bytes.includes(0) || !isUtf8(bytes)) throw new Error(`${name} is binary, not UTF-8 text. It is at ${realPath}.`);
  return new TextDecoder().decode(bytes);
}

export function canRun({ realPath }: UsableItem): boolean {
  // Windows has no such mode, and starts nothing else without a shell.
  if (process.platform === "win32") return /\.(?:exe|com)$/i.test(realPath);
  try {
    accessSync(realPath, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

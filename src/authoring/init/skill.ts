import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { stringify } from "yaml";
import { isLitter } from "../../catalog/files/caches.ts";
import { isInside } from "../../catalog/files/containment.ts";
import { reportFault } from "../../catalog/files/faults.ts";
import { Folder, PackageTooLarge } from "../../catalog/files/folder.ts";
import { readText, toEntry } from "../../catalog/files/read.ts";
import { walk } from "../../catalog/files/walk.ts";
import { parseMarkdown } from "../../documents/markdown.ts";
import { type Findings, refuse } from "../../engine/entry.ts";
import { interpret } from "../../engine/interpreter.ts";
import { knownKeys } from "../../engine/keys.ts";
import { limits } from "../../engine/limits.ts";
import { looseEntry, project } from "../../engine/projection.ts";
import { isRecord } from "../../engine/values.ts";
import type { PromptFields } from "../../generated/catalog.ts";
import { placeOf, portable } from "../formats.ts";
import { slug } from "../names.ts";
import type { NewFile } from "../writing/files.ts";

export interface Skill {
  readonly name: string;
  readonly description?: string;
  /** By their paths in the skill's folder. A skill that is already in its place has none to write. */
  readonly files: readonly NewFile[];
}

export function sampleSkill(name: string): Skill {
  const { skill, body } = portable();
  return {
    name,
    files: [{ file: markerName(), content: markdown(project(skill, looseEntry({ name })), `\n${body}`) }],
  };
}

/** A copy of the skill at `path`, its folder or its main file, for the plugin at `root`. The original is not touched. */
export function adoptSkill(path: string, root: string, findings: Findings): Skill | undefined {
  const { format } = portable();
  const table = format.tables.skills;
  const marker = markerName();
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
  const folder = Folder.open(isFile && basename(path).toLowerCase() === marker.toLowerCase() ? dirname(path) : path);
  const item = folder?.find(isFile ? basename(path) : marker);
  if (!folder || !item || !table)
    throw new Error(`--skill must name a ${marker} or its folder, and ${path} is neither.`);
  const text = readText(folder, item, findings);
  const original = text === undefined ? undefined : toEntry(parseMarkdown(text, knownKeys(table)), item.path, findings);
  if (!original) return undefined;

  const isInPlace = dirname(folder.path) === join(root, placeOf("skills", format));
  const fields = isRecord(original.value) ? original.value : {};
  const stem = folder.root.name;
  const name = isInPlace ? stem : slug(String(fields.name ?? "")) || slug(stem) || "skill";
  // The standard is stricter than the tools that most skills were written for, so the copy is put in its terms.
  const isMended = !isInPlace && (fields.name !== name || original.irregularity !== undefined);
  const entry = isMended ? { ...original, value: { ...fields, name }, irregularity: undefined } : original;
  const scope = { format, platform: process.platform, findings, noun: "skill" };
  const facts = { stem: name, child: name, body: original.body };
  const mapped = interpret<PromptFields>(table, { ...entry, facts }, scope);
  if (!mapped) return undefined;
  const [unreadable] = original.unreadable;
  if (unreadable !== undefined) {
    const position = { file: item.path, line: original.line([unreadable]) };
    return refuse(findings, "init/frontmatter", position, "This field cannot be read.", "Make it valid YAML.");
  }

  const { description } = mapped.fields;
  if (isInPlace) return { name, description, files: [] };
  const content = isMended ? markdown(entry.value, original.body) : readFileSync(item.path);
  const others = filesOf(folder, root, findings).filter(({ file }) => file !== relative(folder.path, item.path));
  return { name, description, files: [...others, { file: marker, content }] };
}

function filesOf(folder: Folder, root: string, findings: Findings): NewFile[] {
  const holdsPlugin = root !== folder.path && isInside(folder.path, root);
  let bytes = 0;
  return [...walk(folder, { suffixes: [""] }, folder.root)].flatMap(({ item }) => {
    const file = relative(folder.path, item.path);
    if (file.split(/[/\\]/).some(isLitter) || (holdsPlugin && isInside(root, item.path))) return [];
    if (item.type === "fault") return reportFault(findings, item.fault, { file: item.path, line: 1 }) ?? [];
    const { size, mode } = statSync(item.realPath);
    bytes += size;
    if (bytes > limits.packageBytes) throw new PackageTooLarge("1 GiB");
    return { file, content: readFileSync(item.realPath), mode: (mode & 0o755) | 0o600 };
  });
}

function markerName(): string {
  return portable().format.tables.skills?.locate.files?.marker ?? "";
}

function markdown(frontmatter: unknown, body: string): string {
  const head = `---\n${stringify(frontmatter, { lineWidth: 0 })}---\n`;
  return (body.includes("\r\n") ? head.replaceAll("\n", "\r\n") : head) + body;
}

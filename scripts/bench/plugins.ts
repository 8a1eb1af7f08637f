import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { throwawayFolder } from "../host/profile.ts";

type File = readonly [path: string, text: string];

const description =
  "Use this when the task needs a careful look at one part of the system, with its tests and its docs. ".repeat(2);
const body = "## Step\n\nRead the code, change one thing, and run the tests before you go on.\n\n".repeat(60);

/** A folder of made-up plugins, each with three skills, a command and an agent of typical size. */
export function madeUpPlugins(count: number): string {
  const folder = throwawayFolder();
  for (let index = 0; index < count; index++) {
    const name = `plugin-${index}`;
    writeFiles(join(folder, name), [
      manifest(name),
      ...["one", "two", "three"].map((skill): File => [`skills/${skill}/SKILL.md`, markdown(index, `name: ${skill}`)]),
      ["commands/run.md", markdown(index, "argument-hint: [file]")],
      ["agents/reader.md", markdown(index, "tools: Read, Grep")],
    ]);
  }
  return folder;
}

/** One plugin whose files average 10 kB. Every tenth is a skill, and the rest are what the skills refer to. */
export function madeUpPackage(name: string, files: number, folder: string): string {
  const file = (_: unknown, index: number): File => {
    const skill = `skill-${Math.floor(index / 10)}`;
    return index % 10 === 0
      ? [`skills/${skill}/SKILL.md`, markdown(index, `name: ${skill}`)]
      : [`skills/${skill}/references/${index}.txt`, randomBytes(5300).toString("hex")];
  };
  return writeFiles(folder, [manifest(name), ...Array.from({ length: files - 1 }, file)]);
}

export function writeFiles(folder: string, files: readonly File[]): string {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

function manifest(name: string): File {
  return [".claude-plugin/plugin.json", JSON.stringify({ name, version: "1.0.0", description })];
}

function markdown(index: number, fields: string): string {
  return `---\ndescription: ${index}. ${description}\n${fields}\n---\n${body}`;
}

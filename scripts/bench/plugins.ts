import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { throwawayFolder } from "../host/profile.ts";

const description =
  "Use this when the task needs a careful look at one part of the system, with its tests and its docs. ".repeat(2);
const body = "## Step\n\nRead the code, change one thing, and run the tests before you go on.\n\n".repeat(60);

/** A folder of made-up plugins, each with three skills, a command and an agent of typical size. */
export function madeUpPlugins(count: number): string {
  const folder = throwawayFolder();
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  for (let index = 0; index < count; index++) {
    const name = `plugin-${index}`;
    const markdown = (fields: string): string => `---\ndescription: ${index}. ${description}\n${fields}\n---\n${body}`;
    write(`${name}/.claude-plugin/plugin.json`, JSON.stringify({ name, version: "1.0.0", description }));
    for (const skill of ["one", "two", "three"]) write(`${name}/skills/${skill}/SKILL.md`, markdown(`name: ${skill}`));
    write(`${name}/commands/run.md`, markdown("argument-hint: [file]"));
    write(`${name}/agents/reader.md`, markdown("tools: Read, Grep"));
  }
  return folder;
}

import { randomBytes } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { throwawayFolder } from "../host/profile.ts";

type File = readonly [path: string, text: string, mode?: number];

const topics = ["schema changes", "slow queries", "release notes", "flaky tests", "API design", "café menus", "logs"];
const step = "## Step\n\nRead the code, change one thing, and run the tests before you go on — then say so.\n\n";

/** Descriptions as people write them: bare, quoted, folded, and not YAML at all. */
const descriptions = [
  (text: string) => text,
  (text: string) => text,
  (text: string) => JSON.stringify(text),
  (text: string) => `>\n  ${text.replaceAll(". ", ".\n  ")}`,
  (text: string) => `Use when: ${text}`,
];

const manifestFolders = [".claude-plugin", ".claude-plugin", ".cursor-plugin", ".codex-plugin"];

const markets = new Map<number, string>();

/**
 * The marketplace `made-up`, of plugins in three formats. Each has three skills, a command and an agent of 2 to 8 kB,
 * every twentieth has a hook and a server, and the first has every other kind that a command shows.
 */
export function madeUpMarketplace(count: number): string {
  const folder = markets.get(count) ?? writeMarketplace(count);
  markets.set(count, folder);
  return folder;
}

function writeMarketplace(count: number): string {
  const folder = throwawayFolder();
  const plugins = Array.from({ length: count }, (_, index) => {
    const name = `plugin-${index}`;
    writeFiles(join(folder, "plugins", name), [
      manifest(name, manifestFolders[index % manifestFolders.length]),
      ...madeUpSkills(3 * index, 3),
      ["commands/run.md", markdown(index, "argument-hint: [file]")],
      ["agents/reader.md", markdown(index + 1, "name: reader\ntools: Read, Grep")],
      ...(index % 20 === 0 ? runnables(index === 0 ? "Read" : `Tool${index}`) : []),
      ...(index === 0 ? rarities : []),
    ]);
    return { name, source: `./plugins/${name}`, description: describe(index) };
  });
  return writeFiles(folder, [
    json(".claude-plugin/marketplace.json", { name: "made-up", owner: { name: "A" }, plugins }),
  ]);
}

function runnables(matcher: string): File[] {
  return [
    json("hooks/hooks.json", { hooks: { PreToolUse: [{ matcher, hooks: [{ type: "command", command: "true" }] }] } }),
    json(".mcp.json", { mcpServers: { server: { command: "true" } } }),
  ];
}

const rarities: readonly File[] = [
  ["skills/skill-0/run.sh", "#!/bin/sh\n", 0o755],
  ["output-styles/terse.md", "---\nkeep-coding-instructions: true\n---\nBe brief."],
  json("monitors/monitors.json", [{ name: "idle", description: "Says nothing", command: "sleep 60" }]),
  json(".lsp.json", { go: { command: "gopls", extensionToLanguage: { ".go": "go" } } }),
];

export function madeUpSkills(first: number, count: number): File[] {
  return Array.from({ length: count }, (_, offset) => {
    const name = `skill-${first + offset}`;
    return [`skills/${name}/SKILL.md`, markdown(first + offset, `name: ${name}`)];
  });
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
  for (const [path, text, mode] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text, { mode });
  }
  return folder;
}

function manifest(name: string, folder = ".claude-plugin"): File {
  return json(`${folder}/plugin.json`, { name, version: "1.0.0", description: describe(name.length) });
}

function json(path: string, value: object): File {
  return [path, JSON.stringify(value, undefined, 2)];
}

function describe(index: number): string {
  const use = "Use this when the task needs a careful look at one part of the system, with its tests and its docs.";
  return `Review ${topics[index % topics.length]} in service ${index}. ${use} It reports what it finds, and changes nothing.`;
}

function markdown(index: number, fields: string): string {
  const description = descriptions[index % descriptions.length]?.(describe(index));
  return `---\ndescription: ${description}\n${fields}\n---\n${step.repeat(20 + ((index * 37) % 70))}`;
}

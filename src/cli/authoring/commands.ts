import type { Command, Flag, Operand } from "../command.ts";

const folder = (summary: string): Operand => ({ name: "dir", summary: `${summary} (default: the current folder)` });
const checkFlag: Flag = { name: "check", summary: "Write nothing, and exit with status 1 if a file is out of date" };

export const authoringCommands: readonly Command[] = [
  {
    name: "init",
    summary: "Start a portable plugin",
    details: "Writes a manifest and a first skill, and replaces no file. The plugin is named after its folder.",
    operand: folder("Its folder, which need not exist"),
    flags: [{ name: "skill", value: "PATH", summary: "Start from a copy of this skill: its folder or its SKILL.md" }],
    examples: [
      ["init release-tools", "A new plugin"],
      ["init release-tools --skill ~/skills/changelog", "The same around a skill that you have"],
    ],
    run: async (input, caller) => (await import("./init.ts")).init(input, caller),
  },
  {
    name: "check",
    summary: "Validate a plugin as each host would",
    details:
      "Says where it loads, applies the policy in your settings, and looks for credentials and stale generated files. " +
      "Runs nothing and changes nothing. Exits with status 1 if it finds an error.",
    operand: folder("A plugin, or a repository of them"),
    examples: [["check plugins/release-tools", "One plugin"]],
    run: async (input, caller) => (await import("./check.ts")).check(input, caller),
  },
  {
    name: "build",
    summary: "Write a portable plugin's copies for other hosts",
    details: "Copies its manifest and MCP servers for the hosts that do not read them. What you added to a copy stays.",
    operand: folder("A portable plugin"),
    flags: [checkFlag],
    examples: [["build --check", "In CI, fail when a copy is stale"]],
    run: async (input, caller) => (await import("./generate.ts")).build(input, caller),
  },
  {
    name: "index",
    summary: "Write the marketplace files for a repository of plugins",
    details: "Takes their name and owner from package.json, else from the folder. What you added to them stays.",
    operand: folder("The repository"),
    flags: [checkFlag],
    examples: [["index --check", "In CI, fail when a plugin is not listed"]],
    run: async (input, caller) => (await import("./generate.ts")).index(input, caller),
  },
];

import type { Command, Operand } from "../command.ts";
import { projectFlag } from "../packages/flags.ts";

const id: Operand = { name: "id", required: true, summary: "A skill's id, or its name if no other has that" };

export const skillCommands: readonly Command[] = [
  {
    name: "skills list",
    summary: "List the skills of plugins and the loose ones",
    flags: [{ name: "query", value: "Q", summary: "List only those that match, best first" }, projectFlag],
    run: async (input, caller) => (await import("./find.ts")).listSkills(input, caller),
  },
  {
    name: "skills search",
    summary: "Find the skills that best match some words",
    operand: { name: "query", required: true, repeats: true, summary: "The task, in your own words" },
    flags: [projectFlag],
    examples: [["skills search fill in a pdf form", "The ten best matches"]],
    run: async (input, caller) => (await import("./find.ts")).searchSkills(input, caller),
  },
  {
    name: "skills show",
    summary: "Print a skill, with its scripts and other files",
    operand: id,
    flags: [projectFlag],
    run: async (input, caller) => (await import("./show.ts")).showSkill(input, caller),
  },
  {
    name: "skills read",
    summary: "Print a text file of a skill",
    operand: [id, { name: "file", required: true, summary: "A path inside the skill's folder" }],
    flags: [projectFlag],
    run: async (input, caller) => (await import("./show.ts")).readSkillFile(input, caller),
  },
  {
    name: "skills run",
    summary: "Run a script of a skill",
    details:
      "Shows the script's path and asks first. The script runs in the current directory, with no shell and no " +
      "input, and its exit status is this command's.",
    operand: [
      id,
      { name: "script", required: true, summary: "An executable file inside the skill's folder" },
      { name: "args", repeats: true, summary: "The script's arguments. Put -- before them" },
    ],
    flags: [
      { name: "timeout", value: "MS", summary: "Stop it after this many milliseconds (default: 30000)" },
      { name: "yes", summary: "Run it without being asked, as you must without a terminal" },
      projectFlag,
    ],
    examples: [["skills run docs:pdf scripts/split.py -- --pages 2 in.pdf", "A script with arguments"]],
    run: async (input, caller) => (await import("./run.ts")).runSkillScript(input, caller),
  },
];

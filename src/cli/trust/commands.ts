import type { Command } from "../command.ts";
import { projectFlag } from "../packages/flags.ts";

export const trustCommands: readonly Command[] = [
  {
    name: "trust",
    summary: "Let a plugin run its hooks and send the variables that it asks for",
    details:
      "Shows every command that would run and every variable with the host that would get it, then asks. " +
      "Your consent lapses when the plugin's files change.",
    operand: { name: "name", summary: "A plugin (default: each one that is waiting)" },
    flags: [{ name: "yes", summary: "Agree without being asked, as you must without a terminal" }, projectFlag],
    examples: [
      ["trust", "Review all that is waiting"],
      ["trust superpowers", "Review one plugin"],
    ],
    run: async (input, caller) => (await import("./trust.ts")).trustCommand(input, caller),
  },
  {
    name: "untrust",
    summary: "Take back the consent that trust stored",
    operand: { name: "name", required: true, summary: "A plugin" },
    flags: [projectFlag],
    run: async (input, caller) => (await import("./untrust.ts")).untrustCommand(input, caller),
  },
];

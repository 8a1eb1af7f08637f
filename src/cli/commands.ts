import { formatNames } from "../generated/format-names.ts";
import type { Command } from "./command.ts";
import { commandHelp, overview } from "./help.ts";
import { programName, version } from "./program.ts";
import { didYouMean } from "./suggest.ts";

/** Every command. One that does real work imports it on demand, so that the others start quickly. */
const commands: readonly Command[] = [
  {
    name: "setup",
    summary: "Add the adapter to OpenCode's global config",
    details:
      "Copies the adapter to a folder that outlives npm's cache and points one entry at it. " +
      "The rest of the config stays as it is. Run it again from a newer version to upgrade.",
    run: async (_input, context) => (await import("./setup/setup.ts")).setup(context),
  },
  {
    name: "inspect",
    summary: "Show what OpenCode would get from plugins",
    details: "Runs nothing and changes nothing. Exits with status 1 if it finds an error.",
    operand: {
      name: "path",
      repeats: true,
      summary: "A plugin, a marketplace or a folder of them (default: this project's search paths)",
    },
    flags: [
      { name: "project", value: "DIR", summary: "Take exactly DIR as the project" },
      { name: "verbose", summary: "List every component and every note" },
      ...formatNames.map((format) => ({ name: `no-${format}`, summary: `Switch off the ${format} format` })),
    ],
    examples: [
      ["inspect", "Everything that loads in this project"],
      ["inspect ./my-plugin", "One plugin, before you put it in a search path"],
      ["inspect --json", "The same for a script"],
    ],
    run: async (input, context) => (await import("./inspect.ts")).inspect(input, context),
  },
  {
    name: "help",
    summary: "Show how to use a command",
    operand: { name: "command", summary: "The command to explain (default: list them all)" },
    examples: [["help inspect", "The flags of inspect"]],
    run: async ({ operands: [name] }) => {
      const command = name === undefined ? undefined : findCommand(name);
      const render = command ? commandHelp(command) : overview(commands);
      return { data: { command: command?.name ?? programName, help: render({}) }, render };
    },
  },
  {
    name: "version",
    summary: "Print the version",
    run: async () => ({ data: { version }, render: () => version }),
  },
];

export function findCommand(name: string): Command {
  const command = commands.find((candidate) => candidate.name === name);
  if (command) return command;
  const names = commands.map((candidate) => candidate.name);
  throw new Error(`Unknown command "${name}". ${didYouMean(name, names)}Run "${programName} help" for the list.`);
}

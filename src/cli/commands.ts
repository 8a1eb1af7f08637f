import { formatNames } from "../generated/format-names.ts";
import { didYouMean } from "../report/suggest.ts";
import { authoringCommands } from "./authoring/commands.ts";
import type { Command, Operand } from "./command.ts";
import { commandHelp, overview } from "./help.ts";
import { packageCommands } from "./packages/commands.ts";
import { projectFlag } from "./packages/flags.ts";
import { programName, version } from "./program.ts";
import { skillCommands } from "./skills/commands.ts";
import { trustCommands } from "./trust/commands.ts";

const formatFlags = formatNames.map((format) => ({ name: `no-${format}`, summary: `Switch off the ${format} format` }));

const pathOperand: Operand = {
  name: "path",
  repeats: true,
  summary: "A plugin, a marketplace or a folder of them (default: this project's search paths)",
};

/** Every command. One that does real work imports it on demand, so that the others start quickly. */
const commands: readonly Command[] = [
  {
    name: "setup",
    summary: "Add the adapter to OpenCode's global config",
    details:
      "Copies the adapter to a folder that outlives npm's cache and points one entry at it. " +
      "The rest of the config stays as it is. Run it again from a newer version to upgrade.",
    run: async (_input, caller) => (await import("./setup/setup.ts")).setup(caller),
  },
  ...packageCommands,
  ...trustCommands,
  ...skillCommands,
  {
    name: "inspect",
    summary: "Show what OpenCode would get from plugins",
    details: "Runs nothing and changes no plugin. Exits with status 1 if it finds an error.",
    operand: pathOperand,
    flags: [projectFlag, { name: "verbose", summary: "List every component and every note" }, ...formatFlags],
    examples: [
      ["inspect", "Everything that loads in this project"],
      ["inspect ./my-plugin", "One plugin, before you put it in a search path"],
      ["inspect --json", "The same for a script"],
    ],
    run: async (input, caller) => (await import("./inspect.ts")).inspect(input, caller),
  },
  ...authoringCommands,
  {
    name: "explain",
    summary: "Trace one component from its fields to OpenCode",
    details:
      "Shows each field of the component, the mapping row that handled it, and the result. " +
      "A refused component answers to the id that it would have had, and hooks to <plugin>:<event>.",
    operand: [{ name: "id", required: true, summary: "The component's id, or its slash command" }, pathOperand],
    flags: [projectFlag, ...formatFlags],
    examples: [
      ["explain review:reader", "An agent that loads in this project"],
      ["explain hello:greet ./hello", "A skill of the plugin in that folder"],
    ],
    run: async (input, caller) => (await import("./explain.ts")).explain(input, caller),
  },
  {
    name: "help",
    summary: "Show how to use a command",
    operand: { name: "command", repeats: true, summary: "The command to explain (default: list them all)" },
    examples: [["help inspect", "The flags of inspect"]],
    run: async ({ operands }) => {
      const { topic, command, group } = operands.length > 0 ? findCommands(operands) : everything;
      const render = command ? commandHelp(command) : overview(group);
      return { data: { command: topic, help: render({}) }, render };
    },
  },
  {
    name: "version",
    summary: "Print the version",
    run: async () => ({ data: { version }, render: () => version }),
  },
];

interface Found {
  /** The words that were taken. */
  readonly topic: string;
  /** Absent when they name just a group. */
  readonly command?: Command;
  readonly group: readonly Command[];
}

const everything: Found = { topic: programName, group: commands };

/** What other package managers call our commands. */
const synonyms = new Map(
  Object.entries({ add: "install", i: "install", remove: "uninstall", rm: "uninstall", ls: "list", upgrade: "update" }),
);

export function findCommands([first = "", second]: readonly string[]): Found {
  const group = commands.filter(({ name }) => name.startsWith(`${first} `));
  const topic = group.length > 0 && second !== undefined && !second.startsWith("-") ? `${first} ${second}` : first;
  const command = commands.find(({ name }) => name === topic);
  if (command || (topic === first && group.length > 0)) return { topic, command, group };

  const names = group.length > 0 ? group.map(({ name }) => name) : commands.map(({ name }) => name.replace(/ .*/, ""));
  const hint = didYouMean(synonyms.get(topic) ?? topic, names);
  throw new Error(`Unknown command "${topic}". ${hint}Run "${programName} help" for the list.`);
}

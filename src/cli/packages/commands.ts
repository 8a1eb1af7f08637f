import type { Job } from "../../manager/caller.ts";
import type { Command, Input, Operand, Outcome } from "../command.ts";
import { jobFor } from "../job.ts";
import { forceFlag, scopeFlags, sourceFlags } from "./flags.ts";

type Handler = (input: Input, job: Job) => Outcome | Promise<Outcome>;

const packageName: Operand = { name: "name", required: true, summary: "An installed package" };

/** A command that takes the scope's flags, and whose code loads when it runs. */
function scoped({ flags = [], ...about }: Omit<Command, "run">, load: () => Promise<Handler>): Command {
  return {
    ...about,
    flags: [...flags, ...scopeFlags],
    run: async (input, caller) => (await load())(input, jobFor(input, caller)),
  };
}

export const packageCommands: readonly Command[] = [
  scoped(
    {
      name: "install",
      summary: "Install a plugin, or restore the lockfile",
      details: "Copies its files and pins them in the lockfile. Nothing of the plugin's is run.",
      operand: {
        name: "source",
        summary: "A folder, owner/repo, a Git URL or plugin@marketplace (default: the lockfile)",
      },
      flags: [
        ...sourceFlags,
        {
          name: "plugin",
          value: "NAME",
          repeats: true,
          summary: "One of several plugins in the source; may be repeated",
        },
        { name: "all", summary: "Every plugin in the source" },
        { name: "dry-run", summary: "Show what it would bring, and install nothing" },
        { name: "frozen", summary: "Restore, and fail rather than change the lockfile" },
        forceFlag,
      ],
      examples: [
        ["install cloudflare/skills", "From GitHub, for this project"],
        ["install ./my-plugin --global", "From a folder, for all projects"],
        ["install review@team", "From an added marketplace"],
        ["install --frozen", "What the team's lockfile pins"],
      ],
    },
    async () => (await import("./install.ts")).installCommand,
  ),
  scoped(
    {
      name: "list",
      summary: "List the installed packages",
      examples: [["list --global", "Those that every project has"]],
    },
    async () => (await import("./list.ts")).listCommand,
  ),
  scoped(
    {
      name: "info",
      summary: "Show a package's source, edits and components",
      operand: packageName,
      examples: [["info review", "All about review"]],
    },
    async () => (await import("./info.ts")).infoCommand,
  ),
  scoped(
    {
      name: "outdated",
      summary: "List the packages whose source has changed",
      details: "Fetches each source and changes nothing.",
      examples: [["outdated", "What update --all would change"]],
    },
    async () => (await import("./update.ts")).outdatedCommand,
  ),
  scoped(
    {
      name: "update",
      summary: "Refresh packages from their sources",
      details:
        "Shows the hooks and servers that change. With --all, a failure ends the run and finished updates stand.",
      operand: { ...packageName, required: false },
      flags: [{ name: "all", summary: "Every package, in order" }, forceFlag],
      examples: [
        ["update review", "One package"],
        ["update --all", "All of this project's"],
      ],
    },
    async () => (await import("./update.ts")).updateCommand,
  ),
  scoped(
    {
      name: "enable",
      summary: "Switch a disabled package on",
      operand: packageName,
      examples: [["enable review", "Load review again"]],
    },
    async () => (await import("./shelve.ts")).shelveCommand("enable"),
  ),
  scoped(
    {
      name: "disable",
      summary: "Switch a package off and keep its files",
      operand: packageName,
      examples: [["disable review", "Stop loading review"]],
    },
    async () => (await import("./shelve.ts")).shelveCommand("disable"),
  ),
  scoped(
    {
      name: "uninstall",
      summary: "Remove a package and keep its data",
      operand: packageName,
      flags: [forceFlag],
      examples: [["uninstall review", "Remove review from this project"]],
    },
    async () => (await import("./uninstall.ts")).uninstallCommand,
  ),
  scoped(
    {
      name: "search",
      summary: "Find plugins in the added marketplaces",
      operand: { name: "words", repeats: true, summary: "What a plugin's name, keywords or description must hold" },
      examples: [["search code review", "Plugins about code review"]],
    },
    async () => (await import("./search.ts")).searchCommand,
  ),
  scoped(
    {
      name: "marketplace add",
      summary: "Add a marketplace to install from",
      details: "Marketplaces are yours, and serve every scope.",
      operand: { name: "source", required: true, summary: "A folder, owner/repo or a Git URL" },
      flags: sourceFlags,
      examples: [["marketplace add wshobson/agents", "From GitHub"]],
    },
    async () => (await import("./marketplace.ts")).addCommand,
  ),
  scoped(
    {
      name: "marketplace list",
      summary: "List the added marketplaces",
      examples: [["marketplace list", "Their names and sources"]],
    },
    async () => (await import("./marketplace.ts")).listCommand,
  ),
  scoped(
    {
      name: "marketplace update",
      summary: "Refresh the lists that search reads",
      operand: { name: "name", summary: "An added marketplace (default: all)" },
      examples: [["marketplace update", "All of them"]],
    },
    async () => (await import("./marketplace.ts")).updateCommand,
  ),
  scoped(
    {
      name: "marketplace remove",
      summary: "Forget a marketplace and keep its packages",
      operand: { name: "name", required: true, summary: "An added marketplace" },
      examples: [["marketplace remove team", "Forget team"]],
    },
    async () => (await import("./marketplace.ts")).removeCommand,
  ),
  scoped(
    {
      name: "doctor",
      summary: "Check the set-up and the installed packages",
      flags: [{ name: "repair", summary: "Finish or undo an interrupted change" }],
      examples: [["doctor --repair", "After a crash or a full disk"]],
    },
    async () => (await import("./doctor.ts")).doctorCommand,
  ),
];

// Measures the loader on a folder of plugin repositories. Nothing in them is run.
import { parseArgs } from "node:util";
import type { Status } from "../src/generated/catalog.ts";
import { formatNames } from "../src/generated/format-names.ts";
import type { Settings } from "../src/generated/settings.ts";
import { defaultBudget } from "../src/skills/folding.ts";
import { byContents, hookSupport, workingShare } from "./corpus/coverage.ts";
import { compareWithHost } from "./corpus/host.ts";
import { compareWithInventory } from "./corpus/inventory.ts";
import { compareListings } from "./corpus/listing.ts";
import { type Surveyed, survey } from "./corpus/survey.ts";
import { typedPath } from "./host/profile.ts";

const statuses: readonly Status[] = ["ready", "needs-setup", "partial", "rejected", "disabled"];

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    inventory: { type: "string" },
    opencode: { type: "boolean" },
    listing: { type: "boolean" },
    options: { type: "string", default: "{}" },
  },
});
if (positionals[0] === undefined) {
  console.error(
    "Usage: npm run corpus -- <folder of repositories> [--options JSON] [--inventory FILE] [--opencode] [--listing]",
  );
  process.exit(1);
}
const folder = typedPath(positionals[0]);
const options: Settings = JSON.parse(flags.options);
const result = survey(folder, options);

console.log(row("format", ["plugins", ...statuses]));
for (const format of formatNames) {
  const plugins = result.plugins.filter(({ plugin }) => plugin.format === format);
  if (plugins.length > 0) console.log(row(format, counts(plugins)));
}
console.log(row("all", counts(result.plugins)));

const groups = byContents(result.plugins);
console.log();
for (const [label, plugins] of groups) console.log(row(label, counts(plugins)));
console.log(`\nOf the rest, ready or in need of set-up: ${workingShare(groups.at(-1)?.[1] ?? [])}.`);
console.log(hookSupport(result.plugins).join("\n"));

for (const status of statuses.slice(1, -1)) {
  const plugins = result.plugins.filter(({ plugin }) => plugin.status === status);
  printRanked(`Causes among the plugins that are ${status}`, plugins.flatMap(causesOf));
}
printRanked(
  "Plugins with files that their format does not read",
  result.plugins.flatMap(({ diagnostics }) =>
    diagnostics.filter(({ rule }) => rule === "discovery/unread").map(({ message }) => message),
  ),
);
printRanked(
  "Marketplace entries and folders that gave no plugin",
  result.other.filter(({ rule, cost }) => cost || rule === "discovery/no-plugin").map(({ rule }) => rule),
);

if (flags.inventory) {
  const { total, missing } = compareWithInventory(typedPath(flags.inventory), folder, result);
  console.log(`\nInventory: ${total - missing.length} of ${total} components are in the catalog under the same id.`);
  for (const line of missing) console.log(`  missing ${line}`);
  if (missing.length > 0) process.exitCode = 1;
}

const paths = [folder, ...result.plugins.map(({ plugin }) => plugin.root)];
if (flags.opencode) {
  const { isActive, total, missing } = await compareWithHost(paths, options);
  console.log(`\nOpenCode, with MCP off: the adapter is ${isActive ? "active" : "not active"}.`);
  console.log(`It lists ${total - missing.length} of the catalog's ${total} skills, commands and agents.`);
  for (const line of missing) console.log(`  missing ${line}`);
  if (!isActive || missing.length > 0) process.exitCode = 1;
}

if (flags.listing) {
  const { unfolded, folded, sought } = await compareListings(paths);
  const ratio = (unfolded.characters / folded.characters).toFixed(1);
  console.log(`\nWith no budget, OpenCode lists ${unfolded.skills} skills in ${unfolded.characters} characters.`);
  console.log(`With the default, ${folded.skills} and the index take ${folded.characters}: ${ratio} times less.`);
  if (sought)
    console.log(`The model ${sought.isLoaded ? "found and loaded" : "missed"} the folded skill ${sought.id}.`);
  if (sought?.isLoaded === false || folded.characters > defaultBudget) process.exitCode = 1;
}

function counts(plugins: readonly Surveyed[]): number[] {
  return [plugins.length, ...statuses.map((status) => plugins.filter(({ plugin }) => plugin.status === status).length)];
}

function row(label: string, cells: readonly (string | number)[]): string {
  return label.padEnd(16) + cells.map((cell) => String(cell).padStart(13)).join("");
}

/** Each rule that cost the plugin something, once. */
function causesOf({ diagnostics }: Surveyed): string[] {
  return [...new Set(diagnostics.filter(({ cost }) => cost).map(({ rule }) => rule))];
}

function printRanked(title: string, causes: readonly string[]): void {
  const tally = new Map<string, number>();
  for (const cause of causes) tally.set(cause, (tally.get(cause) ?? 0) + 1);
  if (tally.size > 0) console.log(`\n${title}:`);
  for (const [cause, count] of [...tally].sort((a, b) => b[1] - a[1]))
    console.log(`${String(count).padStart(6)}  ${cause}`);
}

// Times each way in to the product, on the folders given or else on made-up plugins. No plugin's code is run.
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { measureBridge } from "./bench/bridge.ts";
import { compareCheck } from "./bench/check.ts";
import { measureHooks } from "./bench/hooks.ts";
import { measureHost } from "./bench/host.ts";
import { measureInspect } from "./bench/inspect.ts";
import { comparePackageCommands, measureLargeInstalls } from "./bench/packages.ts";
import { madeUpPlugins } from "./bench/plugins.ts";
import { measureRecall } from "./bench/search-recall.ts";
import { measureSearchSpeed } from "./bench/search-speed.ts";
import { typedPath } from "./host/profile.ts";

const { values: flags, positionals } = parseArgs({ options: { only: { type: "string" } }, allowPositionals: true });

let inputs: [label: string, folder: string][] | undefined;

/** By name, whose first word `--only` takes. */
const tables: Record<string, [title: string, measure: () => Promise<object> | object]> = {
  inspect: ["A cold inspect", () => onEachInput(measureInspect)],
  host: ["In OpenCode with MCP off, ms", () => onEachInput(measureHost)],
  hooks: ["What 100 hooks add to a tool call in OpenCode, ms", measureHooks],
  bridge: ["One MCP call in OpenCode, ms (the bridge should add under 2)", measureBridge],
  packages: ["A 200-file, 2 MB plugin, beside Claude Code", comparePackageCommands],
  check: ["Checking one plugin, beside Claude Code", compareCheck],
  large: ["Installing a large plugin", measureLargeInstalls],
  "search speed": ["Searching skills, ms of processor time", measureSearchSpeed],
  "search recall": ["Finding skills for model-labelled requests", () => measureRecall(positionals.map(typedPath))],
};

console.log(
  `Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}. Medians of interleaved runs.`,
);
for (const [name, [title, measure]] of Object.entries(tables)) {
  if (flags.only && flags.only !== name.split(" ")[0]) continue;
  console.log(`\n${title}`);
  console.table(await measure());
}

async function onEachInput(measure: (folder: string) => Promise<object>): Promise<object> {
  inputs ??=
    positionals.length > 0
      ? positionals.map(typedPath).map((folder) => [basename(folder), folder])
      : [1, 100, 1000].map((count) => [`${count} made up`, madeUpPlugins(count)]);
  const rows: Record<string, object> = {};
  for (const [label, folder] of inputs) rows[label] = await measure(folder);
  return rows;
}

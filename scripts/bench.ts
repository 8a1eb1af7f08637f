// Times each way in to the product, on made-up plugins. Folders that are given are only read: none of their code is run.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { measureBridge } from "./bench/bridge.ts";
import { compareCheck } from "./bench/check.ts";
import { measureCommands } from "./bench/commands.ts";
import { measureHooks } from "./bench/hooks.ts";
import { measureHost } from "./bench/host.ts";
import { measureLargeInstalls } from "./bench/large.ts";
import { compareWithPeers } from "./bench/peers.ts";
import { measureRecall } from "./bench/search-recall.ts";
import { measureSearchSpeed } from "./bench/search-speed.ts";
import { typedPath } from "./host/profile.ts";

const { values: flags, positionals } = parseArgs({ options: { only: { type: "string" } }, allowPositionals: true });

/** By name, whose first word `--only` takes. */
const tables: Record<string, [title: string, measure: () => Promise<object> | object]> = {
  peers: ["Beside other programs", () => compareWithPeers(positionals.map(typedPath))],
  commands: ["Each command, by the number of plugins", measureCommands],
  host: ["In OpenCode with MCP off, by the number of plugins", measureHost],
  hooks: ["What 100 hooks add to a tool call in OpenCode, ms", measureHooks],
  bridge: ["One MCP call in OpenCode, ms (the bridge should add under 2)", measureBridge],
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

// Times each way in to the product, on the folders given or else on made-up plugins. No plugin's code is run.
import { availableParallelism, cpus } from "node:os";
import { basename } from "node:path";
import { measureHost } from "./bench/host.ts";
import { measureInspect } from "./bench/inspect.ts";
import { madeUpPlugins } from "./bench/plugins.ts";
import { typedPath } from "./host/profile.ts";

const given = process.argv.slice(2).map(typedPath);
const inputs: [label: string, folder: string][] =
  given.length > 0
    ? given.map((folder) => [basename(folder), folder])
    : [1, 100, 1000].map((count) => [`${count} made up`, madeUpPlugins(count)]);

console.log(
  `Node ${process.version} on ${availableParallelism()} cores of ${cpus()[0]?.model}. Medians of interleaved runs.`,
);
await printTable("A cold inspect", measureInspect);
await printTable("In OpenCode with MCP off, ms", measureHost);

async function printTable(title: string, measure: (folder: string) => Promise<object>): Promise<void> {
  const rows: Record<string, object> = {};
  for (const [label, folder] of inputs) rows[label] = await measure(folder);
  console.log(`\n${title}`);
  console.table(rows);
}

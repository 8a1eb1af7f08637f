// A stdio MCP server whose one tool is described by its argument. It has no SDK, since a soak starts hundreds.
import { appendFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [description] = process.argv.slice(2);
const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "soak", version: "1.0.0" },
  }),
  "tools/list": () => ({ tools: [{ name: "ping", description, inputSchema: { type: "object" } }] }),
};

appendFileSync("programs.log", `${description} server-got-${process.env.TOKEN}\n`);
for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method]?.(params) ?? {} }));
}

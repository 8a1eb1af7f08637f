// A program that OpenCode runs as a local MCP server, in place of one that it cannot reach or confine itself.
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { type Plan, planVariable } from "./plan.ts";
import { relay } from "./relay.ts";
import { maxBufferSize, transportTo } from "./upstream.ts";

const flushMs = 1000;

const server = transportTo(JSON.parse(process.env[planVariable] ?? "") as Plan);
const host = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize });
const hangUp = (): Promise<void> => host.close();
process.stdin.on("end", hangUp);
process.stdout.on("error", hangUp);
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, hangUp);

await relay(host, server).catch(() => console.error("The MCP server cannot be reached."));
await server.close();
setTimeout(exit, flushMs);
process.stdout.end(exit);

function exit(): never {
  try {
    // OpenCode gives the bridge a process group of its own, which holds whatever the server has left behind.
    process.kill(-process.pid, "SIGKILL");
  } catch {
    // It leads no group.
  }
  process.exit();
}

// A program that OpenCode runs as a local MCP server, in place of one that it cannot reach or confine itself.
import { spawn } from "node:child_process";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { type Plan, planVariable } from "./plan.ts";
import { relay } from "./relay.ts";
import { maxBufferSize, transportTo } from "./upstream.ts";

const flushMs = 1000;

const plan = JSON.parse(process.env[planVariable] ?? "") as Plan;
if ("command" in plan && process.platform !== "win32") tether();
const server = transportTo(plan);
const host = new StdioServerTransport(process.stdin, process.stdout, { maxBufferSize });
const hangUp = (): Promise<void> => host.close();
process.stdin.on("end", hangUp);
process.stdout.on("error", hangUp);
for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) process.on(signal, hangUp);

await relay(host, server).catch(() => console.error("The MCP server cannot be reached."));
await server.close();
setTimeout(exit, flushMs);
process.stdout.end(exit);

/** Has the server end even when the bridge is killed outright: a watcher's input then closes, and it ends the group. */
function tether(): void {
  const script = `read -r _; kill -s KILL -- -${process.pid}`;
  spawn("/bin/sh", ["-c", script], { env: {}, stdio: ["pipe", "ignore", "ignore"] });
}

function exit(): never {
  try {
    // OpenCode gives the bridge a process group of its own, which holds whatever the server has left behind.
    process.kill(-process.pid, "SIGKILL");
  } catch {
    // It leads no group.
  }
  process.exit();
}

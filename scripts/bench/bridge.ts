import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { checkout } from "../host/checkout.ts";
import { startModel } from "../host/model.ts";
import { newProject, throwawayFolder } from "../host/profile.ts";
import { startServer } from "../host/server.ts";
import { servePing } from "./ping-server.ts";
import { writeFiles } from "./plugins.ts";
import { median } from "./timing.ts";

const runs = 7;
const calls = 200;
const stdio = {
  command: process.execPath,
  args: ["--import", import.meta.resolve("tsx"), fileURLToPath(new URL("ping-server.ts", import.meta.url)), "--stdio"],
};

/** One call in Code Mode, with and without the bridge. OpenCode speaks no SSE, so HTTP stands in for it. */
export async function measureBridge(): Promise<Record<string, Record<string, number>>> {
  const [server, model, remote] = await Promise.all([startServer({ home: throwawayFolder() }), startModel(), listen()]);
  try {
    const url = `http://127.0.0.1:${(remote.address() as AddressInfo).port}`;
    const project = newProject(server, { ...model.config, plugins: [checkout] });
    const addPlugin = (name: string, manifest: string, mcpServers: object): string =>
      writeFiles(join(project.directory, ".agents", "plugins", name), [
        [`${manifest}/plugin.json`, JSON.stringify({ name })],
        [".mcp.json", JSON.stringify({ mcpServers })],
      ]);
    addPlugin("local", ".codex-plugin", { direct: stdio, bridged: { ...stdio, env_vars: ["HOME"] } });
    addPlugin("remote", ".claude-plugin", {
      direct: { type: "http", url: `${url}/mcp` },
      bridged: { type: "sse", url: `${url}/sse` },
    });
    await project.mcp();

    async function compare(plugin: string): Promise<Record<string, number>> {
      model.script(...Array.from({ length: runs }, () => ({ tool: "execute", input: { code: callsTo(plugin) } })));
      await (await project.session()).prompt("Go");
      const totals: [direct: number, bridged: number][] = model.last().toolResults.map((text) => JSON.parse(text));
      const perCall = (times: number[]): number => Number((median(times) / calls).toFixed(2));
      return {
        direct: perCall(totals.map(([direct]) => direct)),
        bridged: perCall(totals.map(([, bridged]) => bridged)),
        added: perCall(totals.map(([direct, bridged]) => bridged - direct)),
      };
    }
    return { "stdio with env_vars": await compare("local"), "SSE, beside streamable HTTP": await compare("remote") };
  } finally {
    await Promise.all([server.stop(), model.stop()]);
    remote.close().closeAllConnections();
  }
}

/** The two servers take turns, so that a busy spell slows both alike. */
function callsTo(plugin: string): string {
  return `const totals = [0, 0];
    for (let call = 0; call < ${2 * calls}; call++) {
      const start = Date.now();
      await tools[call % 2 ? "${plugin}-bridged" : "${plugin}-direct"].ping({});
      totals[call % 2] += Date.now() - start;
    }
    return totals;`;
}

async function listen(): Promise<Server> {
  const streamable = new StreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await servePing(streamable);
  let legacy: SSEServerTransport | undefined;
  const server = createServer((request, response) => {
    if (request.url?.startsWith("/mcp")) return streamable.handleRequest(request, response);
    if (request.method === "POST") return legacy?.handlePostMessage(request, response);
    legacy = new SSEServerTransport("/messages", response);
    return servePing(legacy);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

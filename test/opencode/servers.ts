import { fileURLToPath } from "node:url";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { httpServer } from "./http-server.ts";
import { call } from "./plugins.ts";
import { createPolicyServer } from "./policy-server.js";

export const stdio = {
  command: process.execPath,
  args: [fileURLToPath(new URL("policy-server.js", import.meta.url)), "--serve"],
};

export function codexPlugin(mcpServers: object, files = {}) {
  return { demo: { ".codex-plugin/plugin.json": { name: "demo" }, ".mcp.json": { mcpServers }, ...files } };
}

export function use(server: string, tool: string) {
  return call("execute", { code: `return await tools["${server}"].${tool}({})` });
}

export async function statuses(project) {
  return Object.fromEntries((await project.mcp()).map(({ name, status }) => [name, status.status]));
}

/** Has the model make the calls one by one, in a new session. */
export async function run(project, calls, options?) {
  project.model.script(...calls);
  const { asked } = await (await project.session()).prompt("Go.", options);
  return { results: project.model.last().toolResults, asked: asked.map(({ action }) => action) };
}

export function remoteServer(intercept = (_request, _response): unknown => undefined) {
  return httpServer(async (request, response) => {
    if (intercept(request, response)) return;
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await createPolicyServer().connect(transport);
    await transport.handleRequest(request, response);
  });
}

/** `intercept` returns something when it has answered the request itself. */
export async function sseServer(intercept = (_request, _response): unknown => undefined) {
  let transport: SSEServerTransport;
  const server = await httpServer(async (request, response) => {
    if (intercept(request, response)) return;
    if (request.method === "POST") return transport.handlePostMessage(request, response);
    transport = new SSEServerTransport("/messages", response);
    await createPolicyServer().connect(transport);
  });
  return { ...server, hangUp: () => transport.close() };
}

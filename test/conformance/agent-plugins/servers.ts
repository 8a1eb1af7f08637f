import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { onTestFinished } from "vitest";

const sdk = (module: string) => JSON.stringify(import.meta.resolve(`@modelcontextprotocol/sdk/server/${module}`));

/** A stdio server that appends a line to `$PLUGIN_DATA/launches` about how it was started. It creates no folder. */
export const recordingServer = `#!/usr/bin/env node
import { appendFileSync } from "node:fs";
import { McpServer } from ${sdk("mcp.js")};
import { StdioServerTransport } from ${sdk("stdio.js")};

const launch = { args: process.argv.slice(2), cwd: process.cwd(), env: process.env };
appendFileSync(process.env.PLUGIN_DATA + "/launches", JSON.stringify(launch) + "\\n");
await new McpServer({ name: "recording", version: "1" }).connect(new StdioServerTransport());
`;

export const speakMcp: RequestListener = async (request, response) => {
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
  const server = new McpServer({ name: "remote", version: "1" });
  server.registerTool("ping", {}, () => ({ content: [] }));
  await server.connect(transport);
  await transport.handleRequest(request, response);
};

export const answering =
  (status: number, headers = {}): RequestListener =>
  (_, response) =>
    response.writeHead(status, headers).end();

/** An origin on loopback that lasts for the test and keeps every request. */
export async function origin(listener: RequestListener) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push({ method: request.method, url: request.url, headers: request.headers });
    listener(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

export async function statuses(project) {
  const servers = await project.mcp();
  return Object.fromEntries(servers.map(({ name, status }) => [name, status.status]));
}

import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";

/** Serves one tool that does nothing, so that a call's time is all transport. */
export function servePing(transport: Transport): Promise<void> {
  const server = new McpServer({ name: "ping", version: "1.0.0" });
  server.registerTool("ping", { description: "Ping" }, () => ({ content: [{ type: "text", text: "pong" }] }));
  return server.connect(transport);
}

if (process.argv[2] === "--stdio") await servePing(new StdioServerTransport());

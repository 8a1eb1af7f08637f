import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

/** `where` says how the server was started, and `ping` is a second tool to tell it from. */
export function createMcpServer() {
  const server = new McpServer({ name: "test", version: "1.0.0" });
  const answer = (text) => ({ content: [{ type: "text", text }] });
  server.registerTool("where", { description: "Where" }, () => answer(`${process.cwd()} ${process.env.GREETING}`));
  server.registerTool("ping", { description: "Ping" }, () => answer("pong"));
  return server;
}

if (process.argv[2] === "--stdio") {
  await sleep(Number(process.argv[3] ?? 0));
  await createMcpServer().connect(new StdioServerTransport());
}

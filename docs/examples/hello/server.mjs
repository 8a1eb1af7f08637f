// An MCP server with one tool and no dependency: JSON-RPC over stdio, one message per line.
import { createInterface } from "node:readline";

const greet = {
  name: "greet",
  description: "Greets someone by name.",
  inputSchema: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
};

function answer({ method, params }) {
  switch (method) {
    case "initialize":
      return {
        result: {
          protocolVersion: "2025-06-18",
          capabilities: { tools: {} },
          serverInfo: { name: "greeter", version: "1.0.0" },
        },
      };
    case "ping":
      return { result: {} };
    case "tools/list":
      return { result: { tools: [greet] } };
    case "tools/call":
      if (params?.name !== greet.name || typeof params.arguments?.name !== "string") {
        return { error: { code: -32602, message: "The only tool is greet, and it takes a name." } };
      }
      return { result: { content: [{ type: "text", text: `Hello, ${params.arguments.name}!` }] } };
    default:
      return { error: { code: -32601, message: `Unknown method: ${method}` } };
  }
}

function reply(line) {
  try {
    const request = JSON.parse(line);
    // A message without an id is a notification, which gets no reply.
    return request.id === undefined ? undefined : { id: request.id, ...answer(request) };
  } catch {
    return { id: null, error: { code: -32700, message: "This line is not a JSON-RPC message." } };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = reply(line);
  if (message) console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
}

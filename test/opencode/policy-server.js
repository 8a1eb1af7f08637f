import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createMcpServer } from "./mcp-server.js";

/** The test server, with tools that misbehave or tell on their process. */
export function createPolicyServer() {
  const server = createMcpServer();
  const add = (name, run, annotations) =>
    server.registerTool(name, { description: name, annotations }, async () => ({
      content: [{ type: "text", text: String(await run()) }],
    }));
  add("wipe.all", () => "wiped");
  add("peek", () => "peeked", { readOnlyHint: true });
  add("grow", () => add("sprout", () => "sprouted") && "grown");
  add("hang", () => new Promise(() => {}));
  add("die", () => process.exit(1));
  return server;
}

if (process.argv[2] === "--serve") {
  const isStubborn = process.argv[3] === "--stubborn";
  const stay = "process.on('SIGTERM', () => {}); setTimeout(() => {}, 60000)";
  const child = isStubborn ? spawn(process.execPath, ["-e", stay], { stdio: "ignore" }) : undefined;
  if (isStubborn) process.on("SIGTERM", () => {});
  const { pid, ppid, env } = process;
  if (env.RECORD) writeFileSync(env.RECORD, JSON.stringify({ pid, ppid, child: child?.pid, env, cwd: process.cwd() }));
  await createPolicyServer().connect(new StdioServerTransport());
}

import { setTimeout as sleep } from "node:timers/promises";
import { sanitizeToolName } from "../../engine/tool-rules.ts";
import type { Diagnostic, Server } from "../../generated/catalog.ts";
import { type Adapter, perScan } from "../adapter.ts";
import { diagnose, type Owned } from "../findings.ts";
import { unknownTools } from "./policy.ts";

const startupMs = 5000;
/** Tools follow the connection by a moment, but a server may have none. */
const toolsMs = 1000;
const pollMs = 25;

/** OpenCode starts servers without waiting for them, so a cold first prompt would go out without their tools. */
export const awaitServers = perScan(async (adapter): Promise<void> => {
  if (adapter.inventory.servers.size === 0) return;
  const deadline = Date.now() + startupMs;
  await poll(deadline, async () => (await statuses(adapter)).every(({ status }) => status !== "pending"));

  const connected = (await statuses(adapter)).filter(({ status }) => status === "connected");
  await poll(Math.min(deadline, Date.now() + toolsMs), async () => {
    const namespaces = new Set((await adapter.ctx.tool.list()).map(({ options }) => options?.namespace));
    return connected.every(({ server }) => namespaces.has(sanitizeToolName(server.id)));
  });
  adapter.findings.log(await serverFaults(adapter));
});

/** What is wrong with the servers now. The host's error text stays out, as it can quote a URL or a secret. */
export async function serverFaults(adapter: Adapter): Promise<Diagnostic[]> {
  return (await statuses(adapter)).flatMap(({ server, status }) => {
    const fault = faultOf(server, status) ?? unknownTools(server, adapter);
    return fault ? [diagnose(fault, server)] : [];
  });
}

function faultOf({ id, transport }: Server, status: string): Diagnostic | undefined {
  const remedy = "Open /mcps to see its state and connect it.";
  switch (status) {
    case "failed": {
      const message = `The MCP server ${id} failed to ${transport === "stdio" ? "start" : "connect"}.`;
      const hint = transport === "sse" ? " If it needs a sign-in, use its streamable HTTP endpoint." : "";
      return { rule: "opencode/server-failed", severity: "error", message, remedy: remedy + hint, cost: "lost" };
    }
    case "needs_auth": {
      const message = `The MCP server ${id} needs you to sign in.`;
      return { rule: "opencode/server-sign-in", severity: "warning", message, remedy, cost: "held" };
    }
    case "pending":
      return {
        rule: "opencode/server-starting",
        severity: "warning",
        message: `The MCP server ${id} is still starting.`,
      };
    default:
      return undefined;
  }
}

async function statuses({ ctx, inventory }: Adapter): Promise<{ server: Owned<Server>; status: string }[]> {
  if (inventory.servers.size === 0) return [];
  const { data } = await ctx.mcp.list();
  return data.flatMap(({ name, status: { status } }) => {
    const server = inventory.servers.get(name);
    return server ? [{ server, status }] : [];
  });
}

async function poll(deadline: number, isDone: () => Promise<boolean>): Promise<void> {
  while (!(await isDone()) && Date.now() < deadline) await sleep(pollMs);
}

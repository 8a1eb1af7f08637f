import type { Tool } from "../../hooks/tools.ts";
import type { Adapter } from "../adapter.ts";
import { findTool } from "../mcp/tools.ts";

export async function identifyTool(id: string, adapter: Adapter): Promise<Tool> {
  const listed = await findTool(id, adapter);
  if (listed?.server === undefined) return { id };
  const own = adapter.inventory.servers.get(listed.server);
  return { id, server: { name: own?.name ?? listed.server, plugin: own?.plugin.name, tool: listed.name } };
}

import type { Tool } from "../../hooks/tools.ts";
import { type Adapter, perScan } from "../adapter.ts";
import { listTools } from "../mcp/tools.ts";

const known = perScan(() => new Map<string, Tool>());

export async function identifyTool(id: string, adapter: Adapter): Promise<Tool> {
  const remembered = known(adapter).get(id);
  if (remembered) return remembered;
  const listed = (await listTools(adapter)).get(id);
  // A model can make up any number of names.
  if (!listed) return { id };

  const serverId = listed.server;
  const own = adapter.inventory.servers.get(serverId ?? "");
  const tool =
    serverId === undefined
      ? { id }
      : { id, server: { name: own?.name ?? serverId, plugin: own?.plugin.name, tool: listed.name } };
  known(adapter).set(id, tool);
  return tool;
}

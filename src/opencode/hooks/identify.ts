import { sanitizeToolName } from "../../engine/tool-rules.ts";
import type { Tool } from "../../hooks/tools.ts";
import { type Adapter, perScan } from "../adapter.ts";

const known = perScan(() => new Map<string, Tool>());

/** An id alone does not say where a server's name ends, or whether there is a server at all. */
export async function identifyTool(id: string, adapter: Adapter): Promise<Tool> {
  const remembered = known(adapter).get(id);
  if (remembered) return remembered;
  const { ctx, inventory } = adapter;
  const listed = (await ctx.tool.list()).find((tool) => tool.id === id);
  // A model can make up any number of names.
  if (!listed) return { id };

  const serverId = (await ctx.mcp.list()).data.find(
    ({ name }) => sanitizeToolName(name) === listed.options?.namespace,
  )?.name;
  const own = inventory.servers.get(serverId ?? "");
  const tool =
    serverId === undefined
      ? { id }
      : { id, server: { name: own?.name ?? serverId, plugin: own?.plugin.name, tool: listed.name } };
  known(adapter).set(id, tool);
  return tool;
}

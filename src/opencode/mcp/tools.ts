import { sanitizeToolName } from "../../engine/tool-rules.ts";
import { type Adapter, perScan } from "../adapter.ts";

export interface ListedTool {
  readonly name: string;
  /** For an MCP tool, its server's name in OpenCode. */
  readonly server: string | undefined;
}

/** OpenCode's tools by id. An id alone does not say where a server's name ends, or whether there is a server at all. */
export async function listTools({ ctx }: Adapter): Promise<Map<string, ListedTool>> {
  const [tools, { data }] = await Promise.all([ctx.tool.list(), ctx.mcp.list()]);
  const servers = new Map<string | undefined, string>(data.map(({ name }) => [sanitizeToolName(name), name]));
  return new Map(tools.map(({ id, name, options }) => [id, { name, server: servers.get(options?.namespace) }]));
}

const listedIn = perScan(() => new Map<string, ListedTool>());

/** One tool. They are listed again only for an id that has not been seen. */
export async function findTool(id: string, adapter: Adapter): Promise<ListedTool | undefined> {
  const known = listedIn(adapter);
  if (!known.has(id)) for (const [each, tool] of await listTools(adapter)) known.set(each, tool);
  return known.get(id);
}

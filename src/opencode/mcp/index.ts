import type { MCPEditor } from "@opencode/plugin/promise/mcp";
import { sanitizeToolName } from "../../engine/tool-rules.ts";
import type { Diagnostic, Server } from "../../generated/catalog.ts";
import type { Adapter } from "../adapter.ts";
import { isBefore22 } from "../host/version.ts";
import { hostConfig } from "./bridged.ts";
import { hideSecretsInErrors } from "./errors.ts";
import { ToolPolicies } from "./policy.ts";
import { awaitServers } from "./status.ts";

export async function registerServers(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  const policies = new ToolPolicies(adapter);
  await policies.enforce();
  await hideSecretsInErrors(adapter);
  await ctx.mcp.transform((editor) => addServers(editor, policies, adapter));
  await ctx.session.hook(
    "prompt",
    adapter.guard("wait for MCP servers", () => awaitServers(adapter)),
  );
}

function addServers(editor: MCPEditor, policies: ToolPolicies, adapter: Adapter): void {
  const { ctx, directory, findings } = adapter;
  const { servers } = adapter.inventory;
  // Unlike the other editors, this one already holds the user's entries, and `set` would overwrite them.
  const taken = new Set(editor.list().map(([name]) => sanitizeToolName(name)));
  for (const name of taken) policies.set(name, undefined);
  findings.registerEach(servers.values(), (server) => {
    const config = hostConfig(server, directory);
    const refusal = taken.has(sanitizeToolName(server.id))
      ? clash(server)
      : isBefore22(ctx.app) && leaksHeaders(config);
    if (refusal) {
      servers.delete(server.id);
      return findings.add(refusal, server);
    }
    policies.set(server.id, server.tools);
    try {
      if (config) editor.set(server.id, config);
    } catch {
      // The host's own message would quote the config, which may hold secrets.
      throw new Error("OpenCode does not accept its settings.");
    }
  });
}

function clash({ id }: Server): Diagnostic {
  return {
    rule: "opencode/server-name-taken",
    severity: "warning",
    message: `The MCP server ${id} is left out, since a server of yours has that name or would share its tools' names.`,
    remedy: "To use the plugin's server, rename or remove yours in OpenCode's config.",
    cost: "lost",
  };
}

function leaksHeaders(config: Server["config"]): Diagnostic | undefined {
  if (config?.type !== "remote" || Object.keys(config.headers ?? {}).length === 0) return undefined;
  return {
    rule: "opencode/headers-on-redirect",
    severity: "error",
    message: "This MCP server is left out, since OpenCode before 2.2 would send its headers wherever it redirects.",
    remedy: "Update OpenCode.",
    cost: "lost",
  };
}

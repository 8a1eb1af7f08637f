import { isDeepStrictEqual } from "node:util";
import type { PermissionEvaluation } from "@opencode/plugin/promise/permission";
import type { ToolEditor } from "@opencode/plugin/promise/tool";
import { sanitizeToolName } from "../../engine/tool-rules.ts";
import { own } from "../../engine/values.ts";
import type { ToolPolicy } from "../../generated/catalog.ts";
import type { Adapter } from "../adapter.ts";
import { listTools } from "./tools.ts";

/** Holds servers to their tool lists and approval modes. It only ever narrows. */
export class ToolPolicies {
  /** By sanitised server name. One stays when its plugin goes, since the tools linger until the server has stopped. */
  private readonly policies = new Map<string, ToolPolicy>();

  constructor(private readonly adapter: Adapter) {}

  async enforce(): Promise<void> {
    const { ctx } = this.adapter;
    // OpenCode runs this again whenever a server connects or changes its tools.
    await ctx.tool.transform((editor) => this.removeFiltered(editor));
    // Unguarded: any error here refuses the call.
    await ctx.permission.hook("evaluate", (evaluation) => this.narrow(evaluation));
  }

  set(server: string, policy: ToolPolicy | undefined): void {
    const namespace = sanitizeToolName(server);
    if (isDeepStrictEqual(this.policies.get(namespace), policy)) return;
    if (policy) this.policies.set(namespace, policy);
    else this.policies.delete(namespace);
    // A server whose config is the same stays connected, so nothing else would filter its tools anew.
    void this.adapter.detach("filter MCP tools", () => this.adapter.ctx.tool.reload());
  }

  private removeFiltered(editor: ToolEditor): void {
    for (const { id, name, options } of editor.list()) {
      const policy = this.policies.get(options?.namespace ?? "");
      if (policy && !offers(policy, name)) editor.remove(id);
    }
  }

  private async narrow(evaluation: PermissionEvaluation): Promise<void> {
    for (const [namespace, policy] of this.policies) {
      if (evaluation.effect === "deny" || !evaluation.action.startsWith(`${namespace}_`)) continue;
      const tool = (await listTools(this.adapter)).get(evaluation.action);
      if (tool && sanitizeToolName(tool.server ?? "") !== namespace) continue;
      // A step keeps the tools that it began with, even one that has been filtered since.
      if (!tool || !offers(policy, tool.name)) {
        evaluation.effect = "deny";
        evaluation.message = `Permission denied: the MCP server ${namespace} does not offer this tool.`;
      } else if (own(policy.asksByTool, tool.name) ?? policy.asks) {
        evaluation.effect = "ask";
        evaluation.message ??= `The MCP server ${namespace} needs approval for this tool.`;
      }
    }
  }
}

function offers({ allowed, denied }: ToolPolicy, tool: string): boolean {
  return (!allowed || allowed.includes(tool)) && !denied?.includes(tool);
}

import { isDeepStrictEqual } from "node:util";
import type { PermissionEvaluation } from "@opencode/plugin/promise/permission";
import type { ToolEditor } from "@opencode/plugin/promise/tool";
import { sanitizeToolName } from "../../engine/tool-rules.ts";
import { own } from "../../engine/values.ts";
import type { Diagnostic, Server, ToolPolicy } from "../../generated/catalog.ts";
import { clip } from "../../report/text.ts";
import { type Adapter, perAdapter } from "../adapter.ts";
import { findTool } from "./tools.ts";

/** The tools that each server with a policy has, filtered ones too, by its sanitised name. */
const offeredIn = perAdapter(() => new Map<string, Set<string>>());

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
    const offered = offeredIn(this.adapter);
    offered.clear();
    for (const { id, name, options } of editor.list()) {
      const namespace = options?.namespace ?? "";
      const policy = this.policies.get(namespace);
      if (!policy) continue;
      offered.set(namespace, (offered.get(namespace) ?? new Set<string>()).add(name));
      if (!offers(policy, name)) editor.remove(id);
    }
  }

  private async narrow(evaluation: PermissionEvaluation): Promise<void> {
    for (const [namespace, policy] of this.policies) {
      if (evaluation.effect === "deny" || !evaluation.action.startsWith(`${namespace}_`)) continue;
      const tool = await findTool(evaluation.action, this.adapter);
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

/** A mistyped name hides the tool that was meant or, worse, leaves it open. */
export function unknownTools({ id, tools }: Server, adapter: Adapter): Diagnostic | undefined {
  const offered = offeredIn(adapter).get(sanitizeToolName(id));
  const named = new Set([...(tools?.allowed ?? []), ...(tools?.denied ?? []), ...Object.keys(tools?.asksByTool ?? {})]);
  const unknown = [...named].filter((name) => offered && !offered.has(name));
  if (unknown.length === 0) return undefined;
  return {
    rule: "opencode/unknown-tool",
    severity: "warning",
    message: `The MCP server ${id} has no tool named ${clip(unknown.join(", "), 200)}.`,
    remedy: `Correct its tool lists and approval modes. It has ${clip([...(offered ?? [])].join(", "), 400)}.`,
  };
}

function offers({ allowed, denied }: ToolPolicy, tool: string): boolean {
  return (!allowed || allowed.includes(tool)) && !denied?.includes(tool);
}

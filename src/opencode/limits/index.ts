import type { PermissionEvaluation } from "@opencode/plugin/promise/permission";
import { messageOf } from "../../engine/errors.ts";
import { sanitizeToolName } from "../../engine/tool-rules.ts";
import type { Adapter } from "../adapter.ts";
import { type Actor, isProbe } from "../host/permission.ts";
import { listTools } from "../mcp/tools.ts";
import { actsAs, searchTool } from "../skills/tool-kinds.ts";
import { limitsInForce } from "./in-force.ts";
import { followInvocations } from "./invoked.ts";
import { refuseAction, refuseCall, touches } from "./judge.ts";
import { isLimited, type Limit, namesServers, scopeOf, type Tool } from "./limit.ts";
import { keepable, sessionLimits } from "./old-host.ts";
import { restrictionsOf } from "./restrictions.ts";

/** Holds agents, skills, commands and sessions to their tool limits, whatever the user's rules allow. It only ever narrows. */
export async function enforceLimits(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  await followInvocations(adapter);

  await adapter.onRequest("hide tools", async ({ sessionID, agent, tools }) => {
    const limits = await limitsOn({ sessionID, agent }, adapter);
    const identify = await toolIdentifier(limits, adapter);
    for (const id of Object.keys(tools)) {
      if (limits.some((limit) => !scopeOf(limit, identify(actsAs(id, adapter))))) delete tools[id];
    }
  });

  // Unguarded: any error here refuses the call. Calls inside Code Mode pass through here too.
  await ctx.tool.hook("execute.before", async ({ sessionID, agent, tool, input }) => {
    // It answers with just the skills that the limits leave.
    if (tool === searchTool) return;
    const limits = await limitsOn({ sessionID, agent }, adapter);
    const identify = await toolIdentifier(limits, adapter);
    for (const limit of limits) {
      const refusal = refuseCall(limit, identify(tool), input, adapter);
      if (refusal) throw new Error(refusal);
    }
  });

  await ctx.permission.hook("evaluate", async (evaluation) => {
    try {
      if (!isProbe(evaluation)) await narrow(evaluation, adapter);
    } catch (error) {
      deny(evaluation, `Permission denied, since a plugin's tool limits could not be checked: ${messageOf(error)}`);
    }
  });
}

async function narrow(evaluation: PermissionEvaluation, adapter: Adapter): Promise<void> {
  const { action, resources } = evaluation;
  const restrictions = restrictionsOf(adapter);
  // A request that names no agent comes from a command that the user has typed.
  for (const limit of evaluation.agent ? await limitsOn(evaluation, adapter) : restrictions.deny) {
    const refusal = refuseAction(limit, action, resources, adapter);
    if (refusal) return deny(evaluation, refusal);
    if (limit.readonly && action === "shell") ask(evaluation, `${limit.id} is a read-only agent.`);
  }
  const tool = (await toolIdentifier(restrictions.ask, adapter))(action);
  const wary = restrictions.ask.find((limit) => touches(limit, tool, resources));
  if (wary) ask(evaluation, `This needs approval in ${wary.id}.`);
}

function ask(evaluation: PermissionEvaluation, message: string): void {
  if (evaluation.effect !== "allow") return;
  evaluation.effect = "ask";
  evaluation.message = message;
}

function deny(evaluation: PermissionEvaluation, message: string): void {
  evaluation.effect = "deny";
  evaluation.message = message;
}

/** A session is also bound by its ancestors' limits, so that nothing escapes through a subagent. */
export async function limitsOn({ sessionID, agent }: Actor, adapter: Adapter): Promise<Limit[]> {
  const session = await adapter.ctx.session.get({ sessionID });
  const own = adapter.inventory.agents.get(agent ?? session.agent ?? "");
  const limits = [
    ...(own && isLimited(own) ? [own] : []),
    ...(await limitsInForce(sessionID, adapter)),
    ...(session.parentID ? [] : sessionLimits(adapter)),
  ];
  return [
    ...limits.map((limit) => keepable(limit, adapter)),
    ...(session.parentID ? await limitsOn({ sessionID: session.parentID }, adapter) : []),
  ];
}

async function toolIdentifier(limits: readonly Limit[], adapter: Adapter): Promise<(id: string) => Tool> {
  if (!limits.some(namesServers)) return (id) => ({ id });
  const tools = await listTools(adapter);
  return (id) => {
    const server = tools.get(id)?.server;
    return server === undefined ? { id } : { id, server: sanitizeToolName(server) };
  };
}

import type { AgentEditor } from "@opencode/plugin/promise/agent";
import { compact } from "../../engine/values.ts";
import type { Agent } from "../../generated/catalog.ts";
import { asDescription } from "../../prompt/description.ts";
import { type Adapter, perScan } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import { modelRef } from "../host/model.ts";
import { asBody } from "../host/text.ts";
import { hostRules } from "../limits/host-rules.ts";
import { preloadSkills } from "./preload.ts";

const registered = new WeakSet<Agent>();

export async function registerAgents(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  await ctx.agent.transform((editor) =>
    adapter.findings.registerEach(adapter.inventory.agents.values(), (agent) => addAgent(editor, agent, adapter)),
  );
  await preloadSkills(adapter);

  const checked = perScan(yieldToUserAgents);
  await ctx.session.hook(
    "prompt",
    adapter.guard("look for the user's own agents", () => checked(adapter)),
  );
  adapter.onEvent(
    "agent.updated",
    ({ location }) => location?.directory === adapter.directory && yieldToUserAgents(adapter),
  );
}

function addAgent(editor: AgentEditor, agent: Owned<Agent>, adapter: Adapter): void {
  if (editor.get(agent.id)) {
    giveWay(agent, adapter);
    return;
  }
  registered.add(agent);
  editor.update(agent.id, (info) => {
    const fields = {
      mode: agent.manualOnly ? "primary" : "subagent",
      system: systemOf(agent),
      description: agent.description && asDescription(agent.description),
      color: agent.color,
      steps: agent.steps,
      model: agent.model && modelRef(agent.model),
      permissions: hostRules(agent, info.permissions),
    };
    Object.assign(info, compact(fields));
  });
}

function systemOf({ body }: Agent): string | undefined {
  return asBody(body) || undefined;
}

/**
 * OpenCode lays the user's config over our agents once they are registered. A changed model or colour adjusts ours,
 * but with a prompt of its own the agent is the user's, and must inherit nothing from the plugin.
 */
export async function yieldToUserAgents(adapter: Adapter): Promise<void> {
  // Just after a rescan, OpenCode may still list the earlier scan's prompts.
  const ours = [...adapter.inventory.agents.values()].filter((agent) => registered.has(agent));
  if (ours.length === 0) return;
  const { inventory } = adapter;
  const prompts = new Map((await adapter.ctx.agent.list()).data.map(({ id, system }) => [String(id), system]));
  const replaced = ours.filter((agent) => {
    const [listed, own] = [prompts.get(agent.id), systemOf(agent)];
    // Another plugin may add to every agent's prompt.
    return listed && !(own && listed.includes(own));
  });
  if (replaced.length === 0 || inventory !== adapter.inventory) return;
  for (const agent of replaced) giveWay(agent, adapter);
  await adapter.ctx.agent.reload();
}

function giveWay(agent: Owned<Agent>, { inventory, findings }: Adapter): void {
  inventory.agents.delete(agent.id);
  const message = `The agent ${agent.id} is left out, since you have an agent with that id.`;
  const remedy = "To use the plugin's agent, rename or remove yours.";
  findings.add({ rule: "opencode/agent-id-taken", severity: "warning", message, remedy }, agent);
}

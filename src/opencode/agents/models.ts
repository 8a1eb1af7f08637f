import type { Diagnostic } from "../../generated/catalog.ts";
import type { Adapter } from "../adapter.ts";
import { diagnose } from "../findings.ts";
import { modelRef } from "../host/model.ts";

/** The agents and slash commands that would fail now for want of their model. */
export async function missingModels({ ctx, inventory }: Adapter): Promise<Diagnostic[]> {
  const prompts = [...inventory.skills.values(), ...inventory.commands.values()];
  const [models, agents] = await Promise.all([ctx.model.list(), ctx.agent.list()]);
  const available = new Set(models.data.map(({ providerID, id }) => `${providerID}/${id}`));
  // The user's config may have given an agent another model.
  const agentModels = new Map(agents.data.map(({ id, model }) => [String(id), model]));
  const uses = [
    ...[...inventory.agents.values()].map((user) => ({ user, model: user.model && agentModels.get(user.id) })),
    ...prompts
      .filter(({ commandNames }) => commandNames.length > 0)
      .map((user) => ({ user, model: user.model && modelRef(user.model) })),
  ];

  return uses.flatMap(({ user, model }) => {
    const name = model && `${model.providerID}/${model.id}`;
    if (!name || available.has(name)) return [];
    const message = `OpenCode has no model \`${name}\`, so what names it cannot run.`;
    const remedy = "Connect its provider, or map it to another model in `agents.modelAliases`.";
    return diagnose({ rule: "opencode/model-missing", severity: "warning", message, remedy, cost: "held" }, user);
  });
}

import type { Agent } from "../../generated/catalog.ts";
import { type Adapter, perScan } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import { effectOf } from "../host/permission.ts";
import { asLoadedSkill } from "../host/text.ts";
import { resolveSkillName } from "../skills/names.ts";

interface Preload {
  readonly id: string;
  readonly text: string;
}

/** Adds an agent's skills to each of its requests, as far as the session's skill rules allow. */
export async function preloadSkills(adapter: Adapter): Promise<void> {
  const found = perScan(() => new Map<string, Preload[]>());
  await adapter.onRequest("preload skills", async ({ sessionID, agent: id, system }) => {
    const agent = adapter.inventory.agents.get(id);
    if (!agent?.skills?.length) return;
    const byAgent = found(adapter);
    const preloads = byAgent.get(id) ?? (await findPreloads(agent, adapter));
    byAgent.set(id, preloads);

    for (const preload of preloads) {
      const effect = await effectOf(adapter, { sessionID, agent: id }, "skill", preload.id);
      // The skill tool is the one way to put an `ask` to the user.
      const text =
        effect === "ask" ? `Load the skill ${preload.id} with the skill tool before you start.` : preload.text;
      if (effect !== "deny") system.push({ type: "text", text });
    }
  });
}

/** Reads OpenCode's list, which also has the user's own skills. */
async function findPreloads(agent: Owned<Agent>, { ctx, inventory, findings }: Adapter): Promise<Preload[]> {
  const known = new Map((await ctx.skill.list()).data.map((skill) => [String(skill.id), skill]));
  return [...new Set(agent.skills)].flatMap((name) => {
    const skill = known.get(name) ?? known.get(resolveSkillName(name, inventory) ?? "");
    if (!skill || inventory.skills.get(skill.id)?.manualOnly) {
      const message = `The skill ${name} is not preloaded, since ${skill ? "only the user may start it" : "it is not installed"}.`;
      findings.add(
        { rule: "opencode/preload", severity: "warning", message, remedy: "Correct the agent's `skills`." },
        agent,
      );
      return [];
    }
    return { id: skill.id, text: asLoadedSkill(skill.id, skill.path, skill.content) };
  });
}

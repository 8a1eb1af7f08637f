import type { Skill } from "@opencode/plugin";
import { compact } from "../../engine/values.ts";
import type { Prompt, Rule } from "../../generated/catalog.ts";
import { staticBody } from "../../prompt/render.ts";
import { type Adapter, perScan } from "../adapter.ts";
import { asBody, asDescription } from "../text.ts";
import { loadable } from "./names.ts";
import { hookSkillTool } from "./tool.ts";

/** Earlier scans' files stay, since OpenCode may still list those just after a rescan. */
const registeredFiles = new Set<string>();

export async function registerSkills(adapter: Adapter): Promise<void> {
  await adapter.ctx.skill.transform((editor) => {
    adapter.findings.registerEach(loadable(adapter.inventory), (skill) => {
      registeredFiles.add(skill.file);
      if (!editor.get(skill.id)) editor.add(skillInfo(skill));
    });
  });
  await hookSkillTool(adapter);

  const checked = perScan(yieldToUserSkills);
  await adapter.ctx.session.hook(
    "prompt",
    adapter.guard("look for the user's own skills", () => checked(adapter)),
  );
  adapter.onEvent(
    "skill.updated",
    ({ location }) => location?.directory === adapter.directory && yieldToUserSkills(adapter),
  );
}

/** OpenCode lays the user's skills over ours. Such a skill must get neither our limits nor our text as its command. */
export async function yieldToUserSkills({ ctx, inventory, findings }: Adapter): Promise<void> {
  if (inventory.skills.size === 0) return;
  const replaced = (await ctx.skill.list()).data.flatMap(({ id, path }) =>
    registeredFiles.has(path) ? [] : (inventory.skills.get(id) ?? []),
  );
  for (const skill of replaced) {
    inventory.skills.delete(skill.id);
    const message = `The skill ${skill.id} is left out, since you have a skill with that id.`;
    const remedy = "To use the plugin's skill, rename or remove yours.";
    findings.add({ rule: "opencode/skill-id-taken", severity: "warning", message, remedy }, skill);
  }
  if (replaced.length > 0) await ctx.command.reload();
}

function skillInfo(skill: Prompt | Rule): Skill.Info {
  const isRule = !("variables" in skill);
  const info = {
    id: skill.id,
    name: skill.id,
    description: skill.listing && asDescription(skill.listing),
    autoinvoke: !skill.listing || (!isRule && skill.manualOnly) ? false : undefined,
    path: skill.file,
    content: asBody(isRule ? skill.body : staticBody(skill)),
  };
  // The host's ids and paths are branded strings. It refuses a key whose value is undefined.
  return compact(info) as Skill.Info;
}

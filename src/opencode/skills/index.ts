import type { Skill } from "@opencode/plugin";
import { compact } from "../../engine/values.ts";
import type { Prompt, Rule } from "../../generated/catalog.ts";
import { asDescription } from "../../prompt/description.ts";
import { isOffered, pluginSkill } from "../../skills/skill.ts";
import { type Adapter, perScan } from "../adapter.ts";
import type { Owned } from "../findings.ts";
import { asBody } from "../host/text.ts";
import { isFolded } from "./folding.ts";
import { foreignSkills, forgetSkills, registeredFiles } from "./library.ts";
import { loadable } from "./names.ts";
import { hookSkillTool } from "./tool.ts";

export async function registerSkills(adapter: Adapter): Promise<void> {
  await adapter.ctx.skill.transform((editor) => {
    const skills = loadable(adapter.inventory);
    registeredFiles.set(adapter, new Set(skills.map(({ file }) => file)));
    adapter.findings.registerEach(skills, (skill) => {
      if (!editor.get(skill.id)) editor.add(skillInfo(skill, adapter));
    });
  });
  await hookSkillTool(adapter);

  const checked = perScan(yieldToUserSkills);
  await adapter.ctx.session.hook(
    "prompt",
    adapter.guard("look for the user's own skills", () => checked(adapter)),
  );
  adapter.onEvent("skill.updated", async ({ location }) => {
    if (location?.directory !== adapter.directory) return;
    forgetSkills(adapter);
    await yieldToUserSkills(adapter);
  });
}

/** OpenCode lays the user's skills over ours. Such a skill must get neither our limits nor our text as its command. */
export async function yieldToUserSkills(adapter: Adapter): Promise<void> {
  const { ctx, inventory, findings } = adapter;
  if (inventory.skills.size === 0) return;
  const replaced = (await foreignSkills(adapter)).flatMap(({ id }) => inventory.skills.get(id) ?? []);
  for (const skill of replaced) {
    inventory.skills.delete(skill.id);
    const message = `The skill ${skill.id} is left out, since you have a skill with that id.`;
    const remedy = "To use the plugin's skill, rename or remove yours.";
    findings.add({ rule: "opencode/skill-id-taken", severity: "warning", message, remedy }, skill);
  }
  if (replaced.length > 0) await ctx.command.reload();
}

function skillInfo(component: Owned<Prompt | Rule>, adapter: Adapter): Skill.Info {
  const skill = pluginSkill(component, component.plugin);
  const info = {
    id: skill.id,
    name: skill.id,
    description: skill.description && asDescription(skill.description),
    autoinvoke: isOffered(skill) && !isFolded(skill, adapter) ? undefined : false,
    path: skill.file,
    content: asBody(skill.text()),
  };
  // The host's ids and paths are branded strings. It refuses a key whose value is undefined.
  return compact(info) as Skill.Info;
}

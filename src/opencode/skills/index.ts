import type { Skill } from "@opencode/plugin";
import { compact } from "../../engine/values.ts";
import type { Prompt, Rule } from "../../generated/catalog.ts";
import { staticBody } from "../../prompt/render.ts";
import type { Adapter } from "../adapter.ts";
import { asBody, asDescription } from "../text.ts";
import { loadable } from "./names.ts";
import { hookSkillTool } from "./tool.ts";

export async function registerSkills(adapter: Adapter): Promise<void> {
  await adapter.ctx.skill.transform((editor) => {
    adapter.findings.registerEach(loadable(adapter.inventory), (skill) => {
      if (!editor.get(skill.id)) editor.add(skillInfo(skill));
    });
  });
  await hookSkillTool(adapter);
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

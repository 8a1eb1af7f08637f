import type { Prompt, Rule } from "../../generated/catalog.ts";
import { resolveName } from "../../skills/names.ts";
import { pluginSkill, type Skill } from "../../skills/skill.ts";
import type { Owned } from "../findings.ts";
import type { Inventory } from "../inventory.ts";

/** The plugins' skills, and the rules that load as skills. */
export function loadable({ skills, rules }: Inventory): Owned<Prompt | Rule>[] {
  return [...skills.values(), ...[...rules.values()].filter(({ always }) => !always)];
}

export function shippedSkills(inventory: Inventory): Skill[] {
  return loadable(inventory).map((component) => pluginSkill(component, component.plugin));
}

/** The id of the one skill that a bare name or an alias stands for. */
export function resolveSkillName(written: string, inventory: Inventory): string | undefined {
  return resolveName(written, loadable(inventory))?.id;
}

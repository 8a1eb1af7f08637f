import type { Prompt, Rule } from "../../generated/catalog.ts";
import type { Owned } from "../findings.ts";
import type { Inventory } from "../inventory.ts";

/** The plugins' skills, and the rules that load as skills. */
export function loadable({ skills, rules }: Inventory): Owned<Prompt | Rule>[] {
  return [...skills.values(), ...[...rules.values()].filter(({ always }) => !always)];
}

/** The id of the one skill that a bare name or an alias stands for. */
export function resolveSkillName(written: string, inventory: Inventory): string | undefined {
  const name = written.replace(/^\//, "");
  const [found, another] = loadable(inventory).filter((skill) => {
    const prefix = `${skill.plugin.name}:`;
    const names = [skill.id, skill.name, "alias" in skill ? skill.alias : undefined];
    return names.some((own) => own !== undefined && (own === name || own === prefix + name || prefix + own === name));
  });
  return another ? undefined : found?.id;
}

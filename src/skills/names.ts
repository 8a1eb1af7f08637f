import type { Skill } from "./skill.ts";

/** The one plugin skill that an id, a bare name or an alias stands for. */
export function resolveName<Named extends Pick<Skill, "id" | "name" | "alias" | "plugin">>(
  written: string,
  skills: readonly Named[],
): Named | undefined {
  const wanted = written.replace(/^\//, "");
  const [found, another] = skills.filter(({ id, name, alias, plugin }) => {
    if (!plugin) return false;
    const prefix = `${plugin.name}:`;
    return [id, name, alias].some(
      (own) => own !== undefined && (own === wanted || own === prefix + wanted || prefix + own === wanted),
    );
  });
  return another ? undefined : found;
}

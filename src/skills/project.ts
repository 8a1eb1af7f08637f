import { configLocations } from "../catalog/host-config/locations.ts";
import { permissionRules } from "../catalog/host-config/permissions.ts";
import { findLooseSkills } from "../catalog/host-config/skills.ts";
import { configSources, parseConfigs } from "../catalog/host-config/sources.ts";
import type { Environment } from "../catalog/places.ts";
import type { Catalog } from "../generated/catalog.ts";
import { Library, type Permits } from "./library.ts";
import { effectsOf } from "./rules.ts";
import { looseSkill, skillsOf } from "./skill.ts";

/** The skills that OpenCode would have in a directory, and its rules for them, read from the disk alone. */
export function readProjectSkills(
  { plugins }: Catalog,
  directory: string,
  env: Environment,
): { readonly library: Library; readonly permits: Permits } {
  const locations = configLocations(directory, env);
  const configs = parseConfigs(configSources(locations, directory, env), env);
  const shipped = plugins.flatMap(skillsOf);
  const loose = findLooseSkills(locations, configs, directory, env).map(looseSkill);
  const effectOn = effectsOf(configs.flatMap(permissionRules), "skill");
  return { library: new Library([...shipped, ...loose]), permits: ({ id }) => effectOn(id) !== "deny" };
}

import type { UsableItem } from "../../catalog/files/folder.ts";
import { isInShellTool } from "../../catalog/trust/consent.ts";
import { compact } from "../../engine/values.ts";
import { command } from "../../manager/advice.ts";
import type { Caller } from "../../manager/caller.ts";
import { catalogFor, requireSettings } from "../../manager/catalog.ts";
import type { Library, Permits } from "../../skills/library.ts";
import { readProjectSkills } from "../../skills/project.ts";
import { isOffered, type Skill } from "../../skills/skill.ts";
import type { Input } from "../command.ts";
import { jobFor } from "../job.ts";

export interface Skills {
  readonly library: Library;
  readonly permits: Permits;
  /** Whether a list may name it. */
  readonly shows: Permits;
}

export function openSkills(input: Input, caller: Caller): Skills {
  const job = jobFor(input, caller);
  const catalog = requireSettings(catalogFor(job));
  const { library, permits } = readProjectSkills(catalog, job.project ?? job.directory, job.env);
  const isForModel = isInShellTool(job.env);
  return { library, permits, shows: (skill) => permits(skill) && (!isForModel || isOffered(skill)) };
}

/** The skill that the first operand names. */
export function openSkill(input: Input, caller: Caller): Skills & { readonly skill: Skill } {
  const skills = openSkills(input, caller);
  const [name = ""] = input.operands;
  const skill = skills.library.open(name, skills.permits, `To find one, run ${command("skills search <query>")}.`);
  refuseManualOnly(skill, caller);
  return { ...skills, skill };
}

/** The skill and the file of it that the first two operands name. */
export function openSkillFile(input: Input, caller: Caller): { readonly skill: Skill; readonly file: UsableItem } {
  const { library, permits, skill } = openSkill(input, caller);
  const [, path = ""] = input.operands;
  const { file, owners } = library.fileOf(skill, path, permits);
  for (const owner of owners) refuseManualOnly(owner, caller);
  return { skill, file };
}

function refuseManualOnly({ id, manualOnly }: Skill, { env }: Caller): void {
  if (manualOnly && isInShellTool(env)) {
    throw new Error(`Only the user may start ${id}, so it is closed inside OpenCode's shell tool.`);
  }
}

/** What `--json` says of every skill. */
export function skillData({ id, name, description, plugin, file, manualOnly }: Skill): object {
  return compact({ id, name, description, plugin: plugin?.name, file, manualOnly });
}

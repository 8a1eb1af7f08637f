import { isInside, realPathOf } from "../catalog/files/containment.ts";
import type { UsableItem } from "../catalog/files/folder.ts";
import { didYouMean } from "../report/suggest.ts";
import { clip } from "../report/text.ts";
import { findFile } from "./files.ts";
import { resolveName } from "./names.ts";
import { SkillSearch } from "./search/index.ts";
import { isOffered, type Skill } from "./skill.ts";

/** Whether the rules let someone use a skill at all. */
export type Permits = (skill: Skill) => boolean;

/** All the skills of one project. */
export class Library {
  /** By id, in an order that no locale changes. */
  readonly skills: readonly Skill[];
  readonly search: SkillSearch<Skill>;
  private readonly byId: ReadonlyMap<string, Skill>;

  /** Of two skills with one id, the later counts. */
  constructor(skills: readonly Skill[]) {
    this.byId = new Map(skills.map((skill) => [skill.id, skill]));
    this.skills = [...this.byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    this.search = new SkillSearch(this.skills);
  }

  /** By its id, or by a bare name that only one skill has. */
  named(name: string): Skill | undefined {
    return this.byId.get(name) ?? resolveName(name, this.skills);
  }

  /** Throws unless the skill is there and permitted. `advice` says how to look for one. */
  open(name: string, permits: Permits, advice: string): Skill {
    const skill = this.named(name);
    if (skill && permits(skill)) return skill;
    if (skill) throw denial(skill);
    const offered = this.skills.filter((other) => isOffered(other) && permits(other));
    const hint = didYouMean(
      offered.find((other) => other.name === name)?.id ?? name,
      offered.map(({ id }) => id),
    );
    throw new Error(`No skill has the id "${clip(name, 200)}". ${hint}${advice}`);
  }

  /** A file of a skill. One skill's folder can hold another, whose rules then count too. */
  fileOf(skill: Skill, path: string, permits: Permits): UsableItem {
    const file = findFile(skill, path);
    const holds = ({ folder }: Skill): boolean =>
      !!folder && isInside(skill.folder ?? "", folder) && isInside(realPathOf(folder) ?? folder, file.realPath);
    const closed = this.skills.find((other) => !permits(other) && holds(other));
    if (closed) throw denial(closed);
    return file;
  }
}

function denial({ id }: Skill): Error {
  return new Error(`Permission denied: a \`skill\` rule denies ${id}.`);
}

import { isInside } from "../catalog/files/containment.ts";
import type { UsableItem } from "../catalog/files/folder.ts";
import { didYouMean } from "../report/suggest.ts";
import { clip } from "../report/text.ts";
import { findFile, listFiles, realPlaceOf, type SkillFile } from "./files.ts";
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

  withId(id: string): Skill | undefined {
    return this.byId.get(id);
  }

  /** By its id, or by a bare name that only one skill has. */
  named(name: string): Skill | undefined {
    return this.withId(name) ?? resolveName(name, this.skills);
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

  filesOf(skill: Skill): SkillFile[] {
    return listFiles(skill, this.within(skill));
  }

  /** A file in a skill's folder. That can hold other skills, and whatever guards the file's `owners` guards it too. */
  fileOf(skill: Skill, path: string, permits: Permits): { file: UsableItem; owners: Skill[] } {
    const inner = this.within(skill);
    const file = findFile(skill, path, inner);
    const owners = inner.filter((other) => isInside(realPlaceOf(other), file.realPath));
    const denied = owners.find((owner) => !permits(owner));
    if (denied) throw denial(denied);
    return { file, owners };
  }

  /** A skill of the very same folder is not among them: it is this one, as another plugin lists it. */
  private within({ folder }: Skill): Skill[] {
    return folder ? this.skills.filter((other) => other.folder !== folder && isInside(folder, other.file)) : [];
  }
}

function denial({ id }: Skill): Error {
  return new Error(`Permission denied: a \`skill\` rule denies ${id}.`);
}

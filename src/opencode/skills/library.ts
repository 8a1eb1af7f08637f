import { existsSync } from "node:fs";
import type { HostSkill } from "../../catalog/host-config/skills.ts";
import { Library } from "../../skills/library.ts";
import { looseSkill } from "../../skills/skill.ts";
import { type Adapter, perScan } from "../adapter.ts";
import { shippedSkills } from "./names.ts";
import { settingsOf } from "./settings.ts";

/** The files of the skills that the adapter last registered. To another directory, one may be a loose skill. */
export const registeredFiles = new WeakMap<Adapter, ReadonlySet<string>>();

const kept = perScan((): { foreign?: Promise<HostSkill[]>; library?: Promise<Library> } => ({}));

/** The skills in OpenCode's list that the adapter did not put there. */
export function foreignSkills(adapter: Adapter): Promise<HostSkill[]> {
  const known = kept(adapter);
  // A rescan may come between the question and the answer.
  const earlier = registeredFiles.get(adapter);
  const isOurs = (path: string): boolean => [earlier, registeredFiles.get(adapter)].some((files) => files?.has(path));
  known.foreign ??= adapter.ctx.skill.list().then(
    ({ data }) => data.filter(({ path }) => !isOurs(path)),
    (error: unknown) => {
      forgetSkills(adapter);
      throw error;
    },
  );
  return known.foreign;
}

/** The plugins' skills, with the loose ones laid over them as OpenCode lays them. A bad setting leaves it empty. */
export function libraryOf(adapter: Adapter): Promise<Library> {
  const known = kept(adapter);
  known.library ??= foreignSkills(adapter).then((foreign) => {
    const shipped = shippedSkills(adapter.inventory);
    // OpenCode's built-in skills have made-up paths.
    const loose = foreign.filter(({ path }) => existsSync(path)).map(looseSkill);
    return new Library(settingsOf(adapter) ? [...shipped, ...loose] : []);
  });
  return known.library;
}

/** For when OpenCode's list has changed. */
export function forgetSkills(adapter: Adapter): void {
  Object.assign(kept(adapter), { foreign: undefined, library: undefined });
}

import { didYouMean } from "../../report/suggest.ts";
import type { Skill } from "../../skills/skill.ts";
import type { Adapter } from "../adapter.ts";
import type { Actor } from "../host/permission.ts";
import { asLoadedSkill } from "../host/text.ts";
import { accessOf } from "./access.ts";
import { settingsOf } from "./settings.ts";

export async function pinSkills(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  // In time for the session's notice.
  await ctx.session.hook(
    "prompt",
    adapter.guard("check the pinned skills", ({ sessionID }) => pinnedSkills(adapter, { sessionID })),
  );
  await adapter.onRequest("add the pinned skills", async ({ sessionID, agent, system }) => {
    for (const skill of await pinnedSkills(adapter, { sessionID, agent })) {
      system.push({ type: "text", text: asLoadedSkill(skill.id, skill.file, skill.text()) });
    }
  });
}

/** The skills that a session gets, which for a subagent's is none. Reports each id that it cannot get. */
export async function pinnedSkills(adapter: Adapter, actor: Actor): Promise<Skill[]> {
  const names = settingsOf(adapter)?.pinned ?? [];
  if (names.length === 0 || (await adapter.ctx.session.get({ sessionID: actor.sessionID })).parentID) return [];

  const { library, effectOn } = await accessOf(adapter, actor);
  const skills = names.flatMap((name) => {
    const skill = library.named(name);
    if (skill && effectOn(skill.id) !== "deny") return skill;
    const ids = library.skills.map(({ id }) => id);
    const [reason, remedy] = skill
      ? ["a `skill` rule denies it", "Change that rule, or remove the id from `skills.pinned`."]
      : ["no skill has that id", `${didYouMean(name, ids)}Correct \`skills.pinned\`.`];
    const message = `The skill ${name} is not pinned, since ${reason}.`;
    adapter.findings.add({ rule: "opencode/pinned", severity: "error", message, remedy });
    return [];
  });
  return [...new Set(skills)];
}

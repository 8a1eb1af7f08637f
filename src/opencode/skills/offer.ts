import type { SessionContext } from "@opencode/plugin/promise/session";
import { foldedIndex, shelvesOf } from "../../skills/folding.ts";
import type { Adapter } from "../adapter.ts";
import { type Access, accessOf, effectOnTool } from "./access.ts";
import { registerSkillTools } from "./as-tools.ts";
import { foldingOf, isFolded } from "./folding.ts";
import { libraryOf } from "./library.ts";
import { remindAfterCompaction } from "./loaded.ts";
import { pinSkills } from "./pinned.ts";
import { suggestSkills } from "./suggestions.ts";
import { directTools, runTool, skillTools } from "./tool-kinds.ts";
import { registerDirectTools } from "./tools.ts";

/** All that helps the model to its skills, beyond OpenCode's own listing. */
export async function offerSkills(adapter: Adapter): Promise<void> {
  for (const register of [registerDirectTools, registerSkillTools, pinSkills, suggestSkills, remindAfterCompaction]) {
    await register(adapter);
  }
  await adapter.onRequest("offer skills", async ({ sessionID, agent, system, tools }) => {
    if ((await libraryOf(adapter)).skills.length === 0) {
      for (const name of Object.keys(directTools)) delete tools[name];
      return;
    }
    const access = await accessOf(adapter, { sessionID, agent });
    hideUselessTools(tools, access, adapter);
    const folded = access.library.skills.filter((skill) => isFolded(skill, adapter) && access.offers(skill));
    const text = foldedIndex(shelvesOf(folded), foldingOf(adapter).room);
    if (text) system.push({ type: "text", text });
  });
}

function hideUselessTools(tools: SessionContext["tools"], access: Access, adapter: Adapter): void {
  const { library, permits, offers, limits } = access;
  const hasSkills = library.skills.some(permits);
  for (const name of Object.keys(directTools)) {
    if (!hasSkills || effectOnTool(access, name, "*") === "deny") delete tools[name];
  }
  if (limits.some(({ readonly }) => readonly)) delete tools[runTool];
  for (const [name, id] of skillTools(adapter)) {
    const skill = library.named(id);
    if (!skill || !offers(skill) || effectOnTool(access, name, id) === "deny") delete tools[name];
  }
}

import type { SessionMessageInfo } from "@opencode/client";
import type { Library } from "../../skills/library.ts";
import type { Skill } from "../../skills/skill.ts";
import type { Adapter } from "../adapter.ts";
import type { Actor } from "../host/permission.ts";
import { asEntry } from "../host/text.ts";
import { textField } from "../host/tool-input.ts";
import { isBefore22 } from "../host/version.ts";
import { invokedId } from "../limits/invoked.ts";
import { accessOf } from "./access.ts";
import { pinnedSkills } from "./pinned.ts";
import { skillTools } from "./tool-kinds.ts";

const key = "skills.loaded";
const opening =
  "These skills were loaded before the conversation was compacted. Load one again with the skill tool if you still need it:";

/** The skills whose text the model has now: pinned, or loaded since the last compaction. */
export async function loadedSkills(actor: Actor, library: Library, adapter: Adapter): Promise<Set<Skill>> {
  return new Set([...(await pinnedSkills(adapter, actor)), ...(await skillsInHistory(actor, library, adapter))]);
}

/** The reminder is an instruction entry, which OpenCode stores and delivers with the summary. */
export async function remindAfterCompaction(adapter: Adapter): Promise<void> {
  const { ctx, findings } = adapter;
  await ctx.session.hook(
    "compaction",
    adapter.guard("note the loaded skills", async ({ sessionID, agent }) => {
      const { library, offers } = await accessOf(adapter, { sessionID, agent });
      const loaded = await skillsInHistory({ sessionID }, library, adapter);
      if (loaded.length === 0) return;
      if (isBefore22(ctx.app)) {
        const message = "The model is not reminded of its skills after a compaction, since OpenCode is older than 2.2.";
        findings.add({ rule: "opencode/skill-reminder", severity: "warning", message, remedy: "Update OpenCode." });
        return;
      }
      const { entry } = ctx.session.instructions;
      const earlier = (await entry.list({ sessionID })).find((each) => each.key === key)?.value;
      const reminded = typeof earlier === "string" ? earlier.split("\n- ").slice(1) : [];
      const skills = new Set([...reminded.flatMap((id) => library.withId(id) ?? []), ...loaded]);
      const ids = [...skills].filter(offers).map(({ id }) => id);
      if (ids.length > 0) await entry.put({ sessionID, key, value: asEntry([opening, ...ids].join("\n- ")) });
    }),
  );
}

/** The stored messages tell, so nothing is lost in a reload or a fork. */
async function skillsInHistory({ sessionID }: Actor, library: Library, adapter: Adapter): Promise<Skill[]> {
  const idsIn = (message: SessionMessageInfo): (string | undefined)[] => {
    if (message.type === "user")
      return [invokedId(message.metadata, "skill"), ...(message.skills ?? []).map(({ id }) => id)];
    if (message.type !== "assistant") return [];
    return message.content.map((part) => {
      if (part.type !== "tool" || part.state.status !== "completed") return undefined;
      if (part.name !== "skill") return skillTools(adapter).get(part.name);
      // A bare name may have loaded one of OpenCode's own skills. The result names a plugin's by its id.
      const typed = textField(part.state.input, "id") ?? "";
      return library.withId(typed) ? typed : textField(part.state.metadata, "name");
    });
  };
  const history = await adapter.ctx.session.context({ sessionID });
  return history.flatMap(idsIn).flatMap((id) => library.withId(id ?? "") ?? []);
}

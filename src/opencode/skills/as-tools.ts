import { asDescription } from "../../prompt/description.ts";
import { clip } from "../../report/text.ts";
import type { Library } from "../../skills/library.ts";
import { isOffered } from "../../skills/skill.ts";
import { byToolName } from "../../skills/tool-names.ts";
import type { Adapter } from "../adapter.ts";
import { isFolded } from "./folding.ts";
import { libraryOf } from "./library.ts";
import { settingsOf } from "./settings.ts";
import { skillTools } from "./tool-kinds.ts";
import { unreachable } from "./tools.ts";

/** The most that every provider accepts. */
const longestDescription = 1024;

/** Gives each listed skill a tool. They are registered at a prompt, since OpenCode loads loose skills after the adapter. */
export async function registerSkillTools(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  if (!settingsOf(adapter)?.asTools) return;
  let registered: Library | undefined;

  await ctx.tool.transform((editor) => {
    const listed = (registered?.skills ?? []).filter((skill) => isOffered(skill) && !isFolded(skill, adapter));
    skillTools(adapter).clear();
    for (const [name, { id, description = "" }] of byToolName(listed)) {
      if (editor.get(name)) continue;
      skillTools(adapter).set(name, id);
      editor.add({
        name,
        description: clip(asDescription(`Load the skill ${id}: ${description}`), longestDescription),
        input: { type: "object", properties: {} },
        options: { codemode: false, permission: "skill" },
        execute: unreachable,
      });
    }
  });
  await ctx.session.hook(
    "prompt",
    adapter.guard("offer skills as tools", async () => {
      const library = await libraryOf(adapter);
      if (library === registered) return;
      registered = library;
      await ctx.tool.reload();
    }),
  );
}

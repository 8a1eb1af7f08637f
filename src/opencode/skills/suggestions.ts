import type { Adapter } from "../adapter.ts";
import { appendStoredText } from "../host/messages.ts";
import { invokedId } from "../limits/invoked.ts";
import { accessOf } from "./access.ts";
import { foldingOf, isFolded } from "./folding.ts";
import { loadedSkills } from "./loaded.ts";
import { settingsOf } from "./settings.ts";
import { describeSkill } from "./tools.ts";

const key = "agent-plugins.suggested";
const opening = "These unlisted skills may fit this request. If one does, load it with the skill tool:";

/** A suggestion is stored with its message and follows it, so nothing that was sent before ever changes. */
export async function suggestSkills(adapter: Adapter): Promise<void> {
  await adapter.ctx.session.hook(
    "prompt",
    adapter.guard("suggest skills", async (message) => {
      const { sessionID, prompt, metadata } = message;
      if (settingsOf(adapter)?.suggest === false || foldingOf(adapter).folded.size === 0) return;
      // Whoever invokes or attaches something has already chosen.
      if (invokedId(metadata, "skill") || invokedId(metadata, "command") || prompt.skills?.length) return;

      const { library, offers } = await accessOf(adapter, { sessionID });
      const matches = library.search.suggest(prompt.text, (skill) => isFolded(skill, adapter) && offers(skill));
      if (matches.length === 0) return;
      const loaded = await loadedSkills({ sessionID }, library, adapter);
      const lines = matches.filter((skill) => !loaded.has(skill)).map(describeSkill);
      if (lines.length === 0) return;
      const text = ["\n<system-reminder>", opening, ...lines, "</system-reminder>"].join("\n");
      message.metadata = { ...message.metadata, [key]: text };
    }),
  );
  await appendStoredText(adapter, "add suggested skills", key);
}

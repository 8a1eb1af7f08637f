import { isRecord } from "../../engine/values.ts";
import type { Prompt } from "../../generated/catalog.ts";
import { needsSession, staticBody } from "../../prompt/render.ts";
import type { Adapter } from "../adapter.ts";
import { isProbe } from "../host/permission.ts";
import { asBody } from "../host/text.ts";
import { textField } from "../host/tool-input.ts";
import { expandPrompt } from "../injection/expand.ts";
import { resolveSkillName } from "./names.ts";

/** The model may call a skill by a shorter name. */
export async function resolveSkillNames(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  await ctx.tool.hook(
    "execute.before",
    adapter.guard("resolve a skill's name", async (call) => {
      const name = call.tool === "skill" ? textField(call.input, "id") : undefined;
      const id = name && resolveSkillName(name, adapter.inventory);
      if (!id || id === name) return;
      const { data: known } = await ctx.skill.list();
      if (!known.some((skill) => skill.id === name)) call.input = { id };
    }),
  );
}

/** What happens when the model, rather than the user, loads a skill. */
export async function hookSkillTool(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  await ctx.permission.hook("evaluate", (evaluation) => {
    if (evaluation.action !== "skill" || evaluation.effect !== "allow" || isProbe(evaluation)) return;
    const manual = evaluation.resources.find((id) => adapter.inventory.skills.get(id)?.manualOnly);
    if (manual === undefined) return;
    evaluation.effect = "ask";
    evaluation.message = `The model wants to load ${manual}, a skill that is meant to be started by you.`;
  });

  // Unguarded: an injection that is denied or fails must become the call's error.
  await ctx.tool.hook("execute.after", async (call) => {
    if (call.tool !== "skill" || call.status !== "completed") return;
    const skill = adapter.inventory.skills.get(textField(call.input, "id") ?? "");
    if (!skill || !(skill.fork || needsSession(skill))) return;

    const { output } = call.result;
    const loaded = textField(output, "output");
    const registered = `\n\n${asBody(staticBody(skill))}\n\n`;
    // Without our text in it, this is a skill of the user's that has taken the id.
    if (!isRecord(output) || !loaded?.includes(registered)) return;

    const actor = { sessionID: call.sessionID, agent: call.agent };
    // The host's wrapper already names the folder.
    const { text } = await expandPrompt(adapter, actor, { ...skill, folder: undefined }, "skill", "");
    const content = loaded.replace(registered, () => `\n\n${asBody(delegation(skill) + text)}\n\n`);
    call.result = { ...call.result, content, output: { ...output, output: content } };
  });
}

/** A tool's result cannot start a child session, so the model is asked to. */
function delegation({ fork, agent }: Prompt): string {
  if (!fork) return "";
  return `This skill is meant to run apart from the conversation. Give what follows to ${agent ? `the subagent ${agent}` : "a subagent"}.\n\n`;
}

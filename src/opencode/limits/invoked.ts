import type { Prompt } from "../../generated/catalog.ts";
import type { Adapter } from "../adapter.ts";
import { textField } from "../host/tool-input.ts";
import type { PromptKind } from "../injection/expand.ts";
import { changeLimits, storeLimits } from "./in-force.ts";
import { isLimited, type Limit } from "./limit.ts";

/** A message that the user takes back is never delivered. */
const mostUndelivered = 100;

/** Says on a message which skill or command it came from. */
export function invocationMetadata({ id }: Prompt, kind: PromptKind): Record<string, string> {
  return { [`agent-plugins.${kind}`]: id };
}

export function invokedId(metadata: unknown, kind: PromptKind): string | undefined {
  return textField(metadata, `agent-plugins.${kind}`);
}

/** Keeps a skill's or command's limits from its invocation until the user's next message reaches the model. */
export async function followInvocations(adapter: Adapter): Promise<void> {
  const { ctx, sessions } = adapter;
  const limitsOf = (...prompts: (Prompt | undefined)[]): Limit[] =>
    prompts.filter((prompt) => prompt !== undefined).filter(isLimited);
  const impose = (sessionID: string, add: readonly Limit[]): Promise<void> =>
    changeLimits(sessionID, adapter, { add, keep: true });
  adapter.onEvent("session.deleted", ({ data }) => storeLimits(data.sessionID, [], adapter));

  await ctx.session.hook("prompt", async ({ sessionID, messageID, prompt, metadata, delivery }) => {
    const { skills, commands } = adapter.inventory;
    const limits = limitsOf(
      skills.get(invokedId(metadata, "skill") ?? ""),
      commands.get(invokedId(metadata, "command") ?? ""),
      ...(prompt.skills ?? []).map(({ id }) => skills.get(id)),
    );
    const { undelivered } = sessions.of(sessionID);
    undelivered.set(messageID, limits);
    const [oldest = messageID] = undelivered.keys();
    if (undelivered.size > mostUndelivered) undelivered.delete(oldest);
    if (delivery === "steer") await impose(sessionID, limits);
  });

  await ctx.session.hook("context", async ({ sessionID, messages }) => {
    const state = sessions.peek(sessionID);
    if (!state?.undelivered.size) return;
    const arrived = messages.flatMap(({ id }) => (id !== undefined && state.undelivered.has(id) ? id : []));
    const add = arrived.flatMap((id) => state.undelivered.get(id) ?? []);
    for (const id of arrived) state.undelivered.delete(id);
    if (arrived.length > 0) await changeLimits(sessionID, adapter, { add, keep: false });
  });

  await ctx.tool.hook("execute.after", async ({ sessionID, tool, input, status }) => {
    if (tool !== "skill" || status !== "completed") return;
    await impose(sessionID, limitsOf(adapter.inventory.skills.get(textField(input, "id") ?? "")));
  });
}

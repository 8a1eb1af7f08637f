import type { Adapter } from "../adapter.ts";
import { asBody } from "../host/text.ts";
import { forgetStyle, styleIn } from "./choice.ts";

/** Puts a session's style in its system prompt. A subagent answers to the model, and gets none. */
export async function applyStyles(adapter: Adapter): Promise<void> {
  const { ctx } = adapter;
  await adapter.onRequest("apply the output style", async ({ sessionID, agent, system }) => {
    const style = await styleIn(sessionID, adapter);
    if (!style || (await ctx.session.get({ sessionID })).parentID) return;
    const text = `Output style ${style.id}:\n${asBody(style.body)}`;
    // The first part is the base prompt, unless the agent has one of its own.
    const isAdded = style.keepsCodingInstructions || (await hasOwnPrompt(agent, adapter));
    if (isAdded) system.push({ type: "text", text });
    else system[0] = { ...system[0], type: "text", text };
  });
  adapter.onEvent("session.deleted", ({ data }) => forgetStyle(data.sessionID, adapter));
}

async function hasOwnPrompt(agent: string, { ctx }: Adapter): Promise<boolean> {
  return (await ctx.agent.list()).data.some(({ id, system }) => id === agent && system);
}

import type { Adapter } from "../adapter.ts";
import { lastAnswer } from "../hooks/transcript.ts";
import type { Choice } from "./selection.ts";
import type { Message } from "./turn.ts";

/** Runs a command in a background child session, whose answer resumes the parent, as OpenCode's own commands do. */
export async function runInChild(
  adapter: Adapter,
  parentID: string,
  title: string,
  message: Message,
  choice: Choice,
): Promise<void> {
  const { session } = adapter.ctx;
  const parent = await session.get({ sessionID: parentID });
  const agent = choice.agent ?? parent.agent;
  const { id: sessionID } = await session.create({ parentID, title, agent, model: choice.model ?? parent.model });
  await session.prompt({ ...message, sessionID });

  void adapter.detach(`pass on the answer of ${title}`, async () => {
    await session.wait({ sessionID });
    const { state, text } = await outcomeOf(adapter, sessionID);
    const answer = text.replace(/<(?=\/?subagent\b)/gi, "&lt;");
    await session.synthetic({
      sessionID: parentID,
      text: `<subagent sessionID="${sessionID}" state="${state}" description="${title}">\n${answer}\n</subagent>`,
      description: title,
      metadata: { source: "subagent", childID: sessionID, state, ...(agent ? { agent } : {}) },
      resume: state !== "cancelled",
    });
  });
}

async function outcomeOf({ ctx }: Adapter, sessionID: string): Promise<{ state: string; text: string }> {
  const { outcome } = await ctx.session.get({ sessionID });
  if (outcome === "interrupted") return { state: "cancelled", text: "Subagent cancelled" };

  const messages = await ctx.session.context({ sessionID });
  if (outcome === "failed") {
    const error = messages.findLast((message) => message.type === "idle")?.error;
    return { state: "error", text: error?.message ?? "Subagent failed" };
  }
  return { state: "completed", text: lastAnswer(messages) || "Subagent completed without a text response." };
}

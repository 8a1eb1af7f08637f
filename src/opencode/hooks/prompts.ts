import type { SessionPrompt } from "@opencode/plugin/promise/session";
import type { Adapter } from "../adapter.ts";
import { appendStoredText } from "../host/messages.ts";
import { textField } from "../host/tool-input.ts";
import { invokedId } from "../limits/invoked.ts";
import { isIdle } from "../sessions.ts";
import { forModel } from "./delivery.ts";
import { failRefusedTurns, refusalIn, refuse, refusePrompt } from "./refusals.ts";
import { HookRuntime } from "./runtime.ts";
import { switchOn } from "./skills.ts";
import { startSession, startSubagent } from "./starts.ts";

/** Stored with a message, so that each request repeats its context word for word. */
const contextKey = "agent-plugins.context";
const typedKey = "agent-plugins.typed";

export async function hookPrompts(runtime: HookRuntime): Promise<void> {
  const { adapter } = runtime;
  await failRefusedTurns(adapter);
  // Unguarded: an error is what refuses a prompt.
  await adapter.ctx.session.hook("prompt", async (message) => {
    const session = await runtime.sessionOf(message.sessionID);
    if (!session) return;
    session.turn = message.messageID;
    await runtime.detach("run the hooks that start a session", () => startSession(session, runtime));

    const { text } = message.prompt;
    const typed = textField(message.metadata, typedKey);
    const contexts = [textField(message.metadata, contextKey) ?? ""];
    // A command that runs in a child session is the user's prompt all the same.
    if (!session.parent || typed !== undefined) {
      const outcome = await runtime.fire("prompt-submit", session.root, { facts: { text, typed } });
      const refusal = refusalIn(outcome);
      if (refusal && typed !== undefined) return refuse(refusal, session, adapter);
      if (refusal) return refusePrompt(refusal, message, session, adapter);
      contexts.push(...outcome.contexts);
    }
    if (session.parent) {
      const outcome = await startSubagent(text, session, runtime);
      if (outcome?.decision === "deny" || outcome?.decision === "ask") throw new Error(forModel([outcome.reasons]));
    }

    // A queued message is for after the turn that a hook is ending.
    if (session.isHalted) session.isHalted = message.delivery === "queue" && !(await isIdle(adapter.ctx, session.id));
    session.loops.clear();
    session.wakes.clear();
    await switchOn(invokedBy(message), session, runtime);
    const context = forModel([...contexts, ...session.mail.splice(0)]);
    if (context) message.metadata = { ...message.metadata, [contextKey]: context };
  });

  await appendStoredText(adapter, "add the context of hooks", contextKey);
}

/** Runs before a plugin's command is expanded. Returns metadata for its message, and throws when a hook blocks it. */
export async function beforeCommand(
  adapter: Adapter,
  sessionID: string,
  id: string,
  text: string,
): Promise<Record<string, string>> {
  const runtime = HookRuntime.of(adapter);
  const session = await runtime.sessionOf(sessionID);
  if (!session) return {};
  await runtime.detach("run the hooks that start a session", () => startSession(session, runtime));
  const typed = `/${id} ${text}`.trim();
  const outcome = await runtime.fire("command-expansion", session, { facts: { subject: id, text, typed } });
  const refusal = refusalIn(outcome);
  if (refusal) return refuse(refusal, session, adapter);
  return { [typedKey]: typed, [contextKey]: forModel(outcome.contexts) };
}

function invokedBy({ metadata, prompt }: SessionPrompt): string[] {
  const own = (["skill", "command"] as const).flatMap((kind) => invokedId(metadata, kind) ?? []);
  return [...own, ...(prompt.skills ?? []).map(({ id }) => id)];
}

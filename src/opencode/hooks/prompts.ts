import type { SessionPrompt, SessionRequestMessage } from "@opencode/plugin/promise/session";
import type { Outcome } from "../../hooks/combine.ts";
import type { Adapter } from "../adapter.ts";
import { textField } from "../paths.ts";
import { announce, forModel, forUser } from "./delivery.ts";
import { HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";
import { startSession, startSubagent } from "./starts.ts";

/** Stored with a message, so that each request repeats its context word for word. */
const contextKey = "agent-plugins.context";
const typedKey = "agent-plugins.typed";

export async function hookPrompts(runtime: HookRuntime): Promise<void> {
  const { adapter } = runtime;
  // Unguarded: an error is what refuses a prompt.
  await adapter.ctx.session.hook("prompt", async (message) => {
    const session = await runtime.sessionOf(message.sessionID);
    if (!session) return;
    session.turn = message.messageID;
    session.isHalted = false;
    session.loops.clear();
    await adapter.detach("run the hooks that start a session", () => startSession(session, runtime));

    const typed = textField(message.metadata, typedKey);
    const contexts = [textField(message.metadata, contextKey) ?? ""];
    if (session.parent) {
      const outcome = await startSubagent(message.prompt.text, session, runtime);
      if (outcome?.decision === "deny" || outcome?.decision === "ask") throw new Error(forModel([outcome.reasons]));
    } else {
      contexts.push(
        ...(await admitted(
          await runtime.fire("prompt-submit", session, { facts: { text: message.prompt.text, typed } }),
          session,
          adapter,
        )),
      );
    }
    for (const id of invokedBy(message)) session.skills.add(id);
    const context = forModel([...contexts, ...session.mail.splice(0)]);
    if (context) message.metadata = { ...message.metadata, [contextKey]: context };
  });

  await adapter.onRequest("add the context of hooks", (request) => {
    request.messages = request.messages.map((message) => withText(message, textField(message.metadata, contextKey)));
  });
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
  await adapter.detach("run the hooks that start a session", () => startSession(session, runtime));
  const typed = `/${id} ${text}`.trim();
  const outcome = await runtime.fire("command-expansion", session, { facts: { subject: id, text, typed } });
  return { [typedKey]: typed, [contextKey]: forModel(await admitted(outcome, session, adapter)) };
}

export function withText(message: SessionRequestMessage, text: string | undefined): SessionRequestMessage {
  return text
    ? ({ ...message, content: [...message.content, { type: "text", text }] } as SessionRequestMessage)
    : message;
}

async function admitted(
  { decision, halt, reasons, contexts }: Outcome,
  session: HookSession,
  adapter: Adapter,
): Promise<readonly string[]> {
  if (decision !== "deny" && !halt) return contexts;
  const message = `Your prompt was not sent. ${reasons}`;
  await announce(message, session, adapter);
  throw new Error(forUser(message));
}

function invokedBy({ metadata, prompt }: SessionPrompt): string[] {
  const own = ["agent-plugins.skill", "agent-plugins.command"].flatMap((key) => textField(metadata, key) ?? []);
  return [...own, ...(prompt.skills ?? []).map(({ id }) => id)];
}

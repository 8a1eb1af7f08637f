import type { SessionPrompt } from "@opencode/plugin/promise/session";
import type { Outcome } from "../../hooks/combine.ts";
import { withoutControls } from "../../prompt/description.ts";
import type { Adapter } from "../adapter.ts";
import { textField } from "../host/tool-input.ts";
import { isNotice, notifyNow } from "../notices.ts";
import { announce, forUser } from "./delivery.ts";
import type { HookSession } from "./session.ts";

// How the user learns that a hook has blocked their prompt.

const refusalKey = "agent-plugins.refusal";
const opening = "Your prompt was not sent.";
const standIn = "Blocked prompt";

export function refusalIn({ decision, halt, reasons }: Outcome): string | undefined {
  return decision === "deny" || halt ? forUser(`${opening} ${reasons}`) : undefined;
}

export function isRefusal(errorMessage: string): boolean {
  return errorMessage.includes(opening);
}

/** The text returns to the input box. Clients do not show the error's message, so a notice does. */
export async function refuse(refusal: string, session: HookSession, adapter: Adapter): Promise<never> {
  await announce(refusal, session, adapter);
  throw new Error(refusal);
}

/** When a session's first prompt is refused, no client shows its notices. So that one is replaced, and its turn fails. */
export async function refusePrompt(
  refusal: string,
  message: SessionPrompt,
  session: HookSession,
  adapter: Adapter,
): Promise<void> {
  const history = await adapter.ctx.session.context({ sessionID: session.id });
  if (history.some(({ type }) => type === "user" || type === "compaction")) return refuse(refusal, session, adapter);
  // Not in the error, which OpenCode logs.
  await notifyNow(adapter, session.id, `You wrote:\n${withoutControls(message.prompt.text)}`);
  message.prompt = { text: standIn };
  message.metadata = { [refusalKey]: refusal };
}

export async function failRefusedTurns({ ctx }: Adapter): Promise<void> {
  // Unguarded: the error is what the user reads.
  await ctx.session.hook("context", ({ messages }) => {
    const last = messages.findLast((message) => message.role !== "system" && !isNotice(message));
    const refusal = textField(last?.metadata, refusalKey);
    if (refusal) throw new Error(refusal);
  });
  await ctx.session.hook("title", (request) => {
    const [part] = request.messages.at(-1)?.content ?? [];
    if (part?.type === "text" && part.text.split("\n").includes(standIn)) request.result = standIn;
  });
}

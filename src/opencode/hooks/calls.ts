import { randomUUID } from "node:crypto";
import { isRecord } from "../../engine/values.ts";
import type { Outcome } from "../../hooks/combine.ts";
import { UnreadablePatch } from "../../hooks/patch.ts";
import type { Call } from "../../hooks/views.ts";
import { forModel, leaveNote } from "./delivery.ts";
import { identifyTool } from "./identify.ts";
import { confirm } from "./permissions.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession, PendingCall } from "./session.ts";

/** Runs before the adapter's other guards, so that they judge the input that will be used. */
export async function hookCalls(runtime: HookRuntime): Promise<void> {
  const { adapter } = runtime;
  // Unguarded: an error is what denies a call, and its message is what the model reads.
  await adapter.ctx.tool.hook("execute.before", async (event) => {
    const session = await runtime.sessionOf(event.sessionID);
    if (!session) return;
    const tool = await identifyTool(event.tool, adapter);
    const isInsideScript = session.calls.some(({ hostId }) => hostId === event.id);
    const asked = {
      id: isInsideScript ? `${event.id}-${randomUUID()}` : event.id,
      tool,
      input: isRecord(event.input) ? event.input : {},
    };

    const outcome = await guardCall(asked, session, runtime);
    if (outcome.input) event.input = outcome.input;
    const call: PendingCall = {
      ...asked,
      input: outcome.input ?? asked.input,
      hostId: event.id,
      startedAt: Date.now(),
    };
    session.calls.push(call);
    session.idleLoops.clear();
    if (outcome.decision === "allow") call.prompt = "skip";
    if (outcome.decision === "ask") await confirm(call, outcome.reasons, event, session, runtime);
  });
}

/** Throws when the call must not run. */
export async function guardCall(call: Call, session: HookSession, runtime: HookRuntime): Promise<Outcome> {
  const outcome = await runtime.fire("before-tool", session, { call }).catch((error: unknown) => {
    throw error instanceof UnreadablePatch
      ? new Error(`Hooks must check this patch, and cannot read it: ${error.message}. Write it again.`)
      : error;
  });
  session.isHalted ||= outcome.halt;
  if (outcome.contexts.length > 0) await leaveNote(outcome.contexts, session, runtime.adapter);
  if (outcome.decision === "deny") throw new Error(forModel([outcome.reasons]));
  return outcome;
}

import { type Answer, reasonOf, titleOf } from "../../hooks/combine.ts";
import type { ActiveHook } from "../../hooks/roster.ts";
import { announce, leaveNote } from "./delivery.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";
import { describeLimit, limitReachedBy } from "./stop-limit.ts";
import { lastAnswer } from "./transcript.ts";

/** OpenCode calls this when a turn is about to end, and never after an interrupt. A note left here continues it. */
export async function hookStops(runtime: HookRuntime): Promise<void> {
  const { adapter } = runtime;
  await adapter.ctx.session.hook(
    "experimental.idle",
    runtime.guard("run stop hooks", async ({ sessionID }) => {
      const session = await runtime.sessionOf(sessionID);
      if (session) await beforeStop(session, runtime);
    }),
  );
}

async function beforeStop(session: HookSession, runtime: HookRuntime): Promise<void> {
  const { adapter, roster, transcripts } = runtime;
  const { loops, idleLoops, signal } = session;
  const moment = session.parent ? "subagent-stop" : "stop";
  // By the time that these run, the session may be gone.
  for (const { speaks } of session.parent ? [] : roster.at("session-end")) await transcripts.pathOf(session, speaks);
  if (roster.at(moment).length + roster.at("response").length === 0) return transcripts.update(session);

  const history = await adapter.ctx.session.context({ sessionID: session.id });
  await transcripts.update(session, history);
  const text = lastAnswer(history);
  if (!session.parent) await runtime.fire("response", session, { facts: { text }, signal });
  const loopsOf = ({ plugin }: ActiveHook): number => loops.get(plugin.name) ?? 0;
  if (loops.size === 0) idleLoops.clear();
  const { answers, halt } = await runtime.fire(moment, session, {
    facts: (hook) => ({ text, status: "completed", loopCount: loopsOf(hook), isContinued: loops.size > 0 }),
    signal,
  });

  const objections =
    halt || signal.aborted ? [] : answers.filter(({ decision, followUp }) => decision === "deny" || followUp?.trim());
  const limitOn = (hook: ActiveHook): number | undefined =>
    limitReachedBy(hook, loopsOf(hook), idleLoops.get(hook.plugin.name) ?? 0);
  const heard = objections.filter(({ hook }) => limitOn(hook) === undefined);
  if (heard.length === 0) {
    for (const { hook } of objections) void announce(describeLimit(hook, limitOn(hook) ?? 0), session, adapter);
    return loops.clear();
  }
  for (const name of new Set(heard.map(({ hook }) => hook.plugin.name)))
    for (const counts of [loops, idleLoops]) counts.set(name, (counts.get(name) ?? 0) + 1);
  await leaveNote(
    heard.map(continuation),
    session,
    adapter,
    `Continued by the ${heard.map(({ hook }) => titleOf(hook)).join(", ")}`,
  );
}

function continuation(answer: Answer): string {
  return answer.decision === "deny"
    ? [reasonOf(answer), answer.followUp].filter(Boolean).join("\n\n")
    : (answer.followUp ?? "");
}

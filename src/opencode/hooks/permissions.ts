import { randomUUID } from "node:crypto";
import type { PermissionEvaluation } from "@opencode/plugin/promise/permission";
import type { Outcome } from "../../hooks/combine.ts";
import { messageOf } from "../findings.ts";
import { editingTools } from "../limits/limit.ts";
import { notifyNow } from "../notices.ts";
import { textField } from "../paths.ts";
import { guardCall } from "./calls.ts";
import { forModel, forUser } from "./delivery.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession, PendingCall } from "./session.ts";

// OpenCode settles a configured deny before any of this, so no hook can lift one.

/** Marks a permission request that a hook has demanded. */
const askKey = "agent-plugins.ask";

interface Origin {
  readonly sessionID: string;
  readonly agent: string;
  readonly messageID: string;
}

/** Has the user confirm a call. Rejects when they decline. */
export async function confirm(
  call: PendingCall,
  reasons: string,
  { sessionID, agent, messageID }: Origin,
  session: HookSession,
  { adapter }: HookRuntime,
): Promise<void> {
  // The dialog has no place for a reason.
  await notifyNow(adapter, session.root.id, forUser(reasons));
  // An edit always makes a request of its own, which shows the difference. Some other calls make none.
  if (editingTools.includes(call.tool.id)) {
    call.prompt = "force";
    return;
  }
  const subject = ["command", "path", "url", "pattern", "query", "agent", "id"]
    .map((key) => textField(call.input, key))
    .find(Boolean);
  const source = { type: "tool", messageID, id: call.hostId } as const;
  try {
    await adapter.ctx.permission.assert({
      sessionID,
      agent,
      action: call.tool.id,
      resources: [subject ?? "*"],
      source,
      metadata: { [askKey]: reasons },
    });
    call.prompt = "skip";
  } catch (error) {
    session.calls = session.calls.filter((other) => other !== call);
    throw error;
  }
}

/** Comes before the adapter's other evaluations, so that an `allow` lifts none of the prompts that they add. */
export async function applyDecisions(runtime: HookRuntime): Promise<void> {
  await onEvaluation(runtime, async (evaluation, session, calls) => {
    const demanded = textField(evaluation.metadata, askKey);
    if (demanded !== undefined) return settle(evaluation, "ask", demanded);
    if (calls.some(({ prompt }) => prompt === "force")) return settle(evaluation, "ask", evaluation.message);
    if (calls.length > 0 && calls.every(({ prompt }) => prompt === "skip"))
      return settle(evaluation, "allow", undefined);

    // `fetch` in Code Mode is no tool call, and shows only here.
    if (calls.length > 0 || evaluation.action !== "webfetch") return;
    const url = textField(evaluation.metadata, "url") ?? evaluation.resources[0];
    const { decision, reasons, input } = await guardCall(
      { id: randomUUID(), tool: { id: "webfetch" }, input: { url } },
      session,
      runtime,
    );
    if (input && input.url !== url)
      throw new Error("A hook would change this address, which cannot be done for fetch. Use the webfetch tool.");
    if (decision === "ask") settle(evaluation, "ask", reasons);
  });
}

/** Comes last, when it is known whether the user would be asked. */
export async function answerRequests(runtime: HookRuntime): Promise<void> {
  await onEvaluation(runtime, async (evaluation, session, calls) => {
    const isDemanded =
      textField(evaluation.metadata, askKey) !== undefined || calls.some(({ prompt }) => prompt === "force");
    if (evaluation.effect !== "ask" || calls.length === 0) return;
    const outcomes: Outcome[] = await Promise.all(
      calls.map((call) => runtime.fire("permission-request", session, { call })),
    );
    session.isHalted ||= outcomes.some(({ halt }) => halt);
    const denial = outcomes.find(({ decision }) => decision === "deny");
    if (denial) settle(evaluation, "deny", forModel([denial.reasons]));
    else if (outcomes.some(({ input }) => input))
      settle(evaluation, "deny", "A hook gave this call a new input too late for it to be applied.");
    else if (!isDemanded && outcomes.every(({ decision }) => decision === "allow"))
      settle(evaluation, "allow", undefined);
  });
}

/** `calls` are those that the request may belong to: several when a script runs one tool many times at once. */
async function onEvaluation(
  runtime: HookRuntime,
  judge: (evaluation: PermissionEvaluation, session: HookSession, calls: readonly PendingCall[]) => Promise<void>,
): Promise<void> {
  await runtime.adapter.ctx.permission.hook("evaluate", async (evaluation) => {
    const { source, action, effect, sessionID } = evaluation;
    const session = runtime.sessions.get(sessionID);
    if (!source || !session || session.isJudge || effect === "deny") return;
    const calls = session.calls.filter(({ hostId, tool: { id } }) => hostId === source.id && isAbout(action, id));
    await judge(evaluation, session, calls).catch((error: unknown) => settle(evaluation, "deny", messageOf(error)));
  });
}

function isAbout(action: string, tool: string): boolean {
  return action === tool || (action === "edit" && editingTools.includes(tool));
}

function settle(
  evaluation: PermissionEvaluation,
  effect: PermissionEvaluation["effect"],
  message: string | undefined,
): void {
  evaluation.effect = effect;
  evaluation.message = message;
}

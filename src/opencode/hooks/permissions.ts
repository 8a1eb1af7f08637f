import { randomUUID } from "node:crypto";
import type { PermissionEvaluation } from "@opencode/plugin/promise/permission";
import { messageOf } from "../../engine/errors.ts";
import type { Call } from "../../hooks/views.ts";
import { textField } from "../host/tool-input.ts";
import { editingTools } from "../limits/limit.ts";
import { notifyNow } from "../notices.ts";
import { guardCall } from "./calls.ts";
import { forModel, forUser } from "./delivery.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession, PendingCall } from "./session.ts";

// OpenCode settles a configured deny before any of this, so no hook can lift one.

/** Marks a permission request that a hook has demanded. */
const askKey = "agent-plugins.ask";

/** The prompts that hooks have been told of. */
const heard = new WeakSet<PermissionEvaluation>();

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
    call.isConfirmed = true;
  } catch (error) {
    session.calls = session.calls.filter((other) => other !== call);
    throw error;
  }
}

/** Comes before the adapter's other evaluations, so that an `allow` lifts none of the prompts that they add. */
export function applyDecisions(runtime: HookRuntime): Promise<void> {
  return onEvaluation(runtime, (evaluation, running, session) => decide(evaluation, running, session, runtime));
}

/** Comes after the adapter's other evaluations. A hook may refuse a prompt that they add, and only the user approve it. */
export function reviewAddedPrompts(runtime: HookRuntime): Promise<void> {
  return onEvaluation(runtime, async (evaluation, running, session) => {
    if (evaluation.effect !== "ask") return;
    const calls = running.filter(({ tool }) => isAbout(evaluation.action, tool.id));
    // The user has just approved this very call.
    if (calls.length > 0 && calls.every(({ isConfirmed }) => isConfirmed)) settle(evaluation, "allow", undefined);
    else if (!heard.has(evaluation)) await answerRequest(evaluation, calls, false, session, runtime);
  });
}

/** Follows the permission requests of tool calls. A failure denies the call. */
async function onEvaluation(
  runtime: HookRuntime,
  review: (evaluation: PermissionEvaluation, running: readonly PendingCall[], session: HookSession) => Promise<void>,
): Promise<void> {
  await runtime.adapter.ctx.permission.hook("evaluate", async (evaluation) => {
    const { source, effect, sessionID } = evaluation;
    const session = runtime.sessions.get(sessionID);
    if (!source || !session || session.isJudge || effect === "deny") return;
    const running = session.calls.filter(({ hostId }) => hostId === source.id);
    await review(evaluation, running, session).catch((error: unknown) => settle(evaluation, "deny", messageOf(error)));
  });
}

async function decide(
  evaluation: PermissionEvaluation,
  running: readonly PendingCall[],
  session: HookSession,
  runtime: HookRuntime,
): Promise<void> {
  const { action, metadata, message, source } = evaluation;
  if (action === "external_directory") {
    // The adapter is about to lift this one.
    if (runtime.adapter.sessions.peek(session.id)?.readsPlugin.get(source?.id ?? "")) return;
    return answerRequest(evaluation, running, true, session, runtime);
  }
  // Several when a script runs one tool many times at once.
  const calls = running.filter(({ tool }) => isAbout(action, tool.id));
  if (calls.length === 0 && action === "webfetch") return guardFetch(evaluation, session, runtime);

  const reasons = textField(metadata, askKey);
  const isDemanded = reasons !== undefined || calls.some(({ prompt }) => prompt === "force");
  if (isDemanded) settle(evaluation, "ask", reasons ?? message);
  else if (calls.length > 0 && calls.every(({ prompt }) => prompt === "skip")) settle(evaluation, "allow", undefined);
  await answerRequest(evaluation, calls, !isDemanded, session, runtime);
}

/** `fetch` in Code Mode is no tool call, and shows only as a permission request. */
async function guardFetch(evaluation: PermissionEvaluation, session: HookSession, runtime: HookRuntime): Promise<void> {
  const url = textField(evaluation.metadata, "url") ?? evaluation.resources[0];
  const call = { id: randomUUID(), tool: { id: "webfetch" }, input: { url } };
  const { decision, reasons, input } = await guardCall(call, session, runtime);
  if (input && input.url !== url)
    throw new Error("A hook would change this address, which cannot be done for fetch. Use the webfetch tool.");
  if (decision === "ask") {
    await notifyNow(runtime.adapter, session.root.id, forUser(reasons));
    settle(evaluation, "ask", reasons);
  }
  await answerRequest(evaluation, [call], decision !== "ask", session, runtime);
}

/** Lets hooks answer a prompt that the user would get. */
async function answerRequest(
  evaluation: PermissionEvaluation,
  calls: readonly Call[],
  mayAllow: boolean,
  session: HookSession,
  runtime: HookRuntime,
): Promise<void> {
  if (evaluation.effect !== "ask" || calls.length === 0) return;
  heard.add(evaluation);
  const outcomes = await Promise.all(calls.map((call) => runtime.fire("permission-request", session, { call })));
  session.isHalted ||= outcomes.some(({ halt }) => halt);
  const denial = outcomes.find(({ decision }) => decision === "deny");
  if (denial) settle(evaluation, "deny", forModel([denial.reasons]));
  else if (outcomes.some(({ input }) => input))
    settle(evaluation, "deny", "A hook gave this call a new input too late for it to be applied.");
  else if (mayAllow && outcomes.every(({ decision }) => decision === "allow")) settle(evaluation, "allow", undefined);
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

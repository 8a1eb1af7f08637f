import { isDeepStrictEqual } from "node:util";
import type { Result } from "@opencode/plugin/promise/tool";
import { isRecord } from "../../engine/values.ts";
import type { Facts, Moment } from "../../generated/dialect.ts";
import { textOfOutput } from "../../hooks/tools.ts";
import { textField } from "../host/tool-input.ts";
import { leaveNote } from "./delivery.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession, PendingCall } from "./session.ts";
import { switchOn } from "./skills.ts";

export async function hookResults(runtime: HookRuntime): Promise<void> {
  const { adapter } = runtime;
  // Guarded: an error would take the place of the tool's result.
  await adapter.ctx.tool.hook(
    "execute.after",
    runtime.guard("run the hooks after a tool", async (event) => {
      const session = runtime.sessions.get(event.sessionID);
      const pending = session && takePending(session, event.id, event.tool, event.input);
      if (!session || !pending) return;
      const isDone = event.status === "completed";
      const output = isDone ? event.result.output : undefined;
      const text = isDone ? textOfOutput(event.result.content ?? output) : event.error.message;
      const call = { ...pending, result: { output, text } };
      if (isDone && event.tool === "skill") await switchOn([textField(event.input, "id") ?? ""], session, runtime);
      if (runtime.roster.at("tool-batch").length > 0) session.batch.push(call);

      const [moment, facts] = isDone ? completion(pending.tool.id, output, text) : failure(event.error);
      const duration = Date.now() - pending.startedAt;
      const outcome = await runtime.fire(moment, session, { call, facts: { ...facts, duration } });
      session.isHalted ||= outcome.halt;
      if (isDone && outcome.resultText !== undefined)
        event.result = replaced(event.result, outcome.resultText, pending);
      const notes = [
        ...(outcome.decision === "deny" ? [outcome.reasons] : []),
        ...outcome.contexts,
        ...session.mail.splice(0),
      ];
      await leaveNote(notes, session, adapter);
    }),
  );
}

/** Calls of one tool inside Code Mode differ only in their input. */
function takePending(session: HookSession, hostId: string, tool: string, input: unknown): PendingCall | undefined {
  const candidates = session.calls.filter((call) => call.hostId === hostId && call.tool.id === tool);
  const pending =
    (candidates.length > 1 && candidates.find((call) => isDeepStrictEqual(call.input, input))) ||
    candidates[0] ||
    // A later hook has made it a call of another tool.
    session.calls.find(({ id }) => id === hostId);
  session.calls = session.calls.filter((call) => call !== pending);
  return pending;
}

function completion(tool: string, output: unknown, text: string): [Moment, Facts] {
  const { exit, timeout } = tool === "shell" && isRecord(output) ? output : { exit: undefined, timeout: undefined };
  if (timeout) return ["command-failure", { cause: "timeout", error: `Command timed out\n${text}`.trim() }];
  return exit
    ? ["command-failure", { cause: "error", error: `Exit code ${exit}\n${textField(output, "output") ?? ""}`.trim() }]
    : ["after-tool", {}];
}

function failure({ message, error }: { readonly message: string; readonly error?: unknown }): [Moment, Facts] {
  const isDenial = textField(error, "_tag")?.startsWith("Permission.");
  return isDenial
    ? ["permission-denied", { cause: "permission", error: message }]
    : ["tool-failure", { cause: "error", error: message }];
}

/** The model reads `content`, and a script in Code Mode reads `output`. */
function replaced(result: Result, text: string, { tool }: PendingCall): Result {
  const { output } = result;
  const keys = ["output", "content"].filter((key) => textField(output, key) !== undefined);
  const patched =
    isRecord(output) && !tool.server ? { ...output, ...Object.fromEntries(keys.map((key) => [key, text])) } : output;
  return { ...result, content: text, output: tool.server ? text : patched };
}

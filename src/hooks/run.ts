import { messageOf } from "../engine/errors.ts";
import { longestTimeoutMs } from "../engine/limits.ts";
import { expand } from "../engine/placeholders.ts";
import { looseEntry, project } from "../engine/projection.ts";
import { own, readTarget } from "../engine/values.ts";
import type { Facts } from "../generated/dialect.ts";
import type { Exit } from "../processes/run.ts";
import { runCommand } from "./command.ts";
import { post } from "./http.ts";
import { questionFor, readJudgement } from "./judge.ts";
import { failed, type Reply, readReply } from "./reply.ts";
import type { ActiveHook } from "./roster.ts";
import { withoutSecrets } from "./secrets.ts";
import type { Input } from "./tools.ts";

/** What handlers need from the host. */
export interface Services {
  /** The variables that a plugin's earlier hooks have set. */
  environmentOf(hook: ActiveHook): Readonly<Record<string, string>>;
  askModel(hook: ActiveHook, question: string, signal: AbortSignal): Promise<string>;
  askAgent(hook: ActiveHook, question: string, signal: AbortSignal): Promise<string>;
  callTool(hook: ActiveHook, input: Input, signal: AbortSignal): Promise<string>;
}

/** Runs one handler. It rejects only when `cancel` aborts. */
export async function runHook(hook: ActiveHook, facts: Facts, services: Services, cancel: AbortSignal): Promise<Reply> {
  return withoutSecrets(await runInTime(hook, facts, services, cancel), hook.launch.secrets);
}

async function runInTime(hook: ActiveHook, facts: Facts, services: Services, cancel: AbortSignal): Promise<Reply> {
  const { speaks, contract, handler = "command" } = hook;
  const timeout =
    hook.timeout || (contract.timeout ?? own(speaks.handlerTimeouts, handler) ?? speaks.timeout ?? longestTimeoutMs);
  cancel.throwIfAborted();
  const limit = new AbortController();
  const stop = (): void => limit.abort();
  const timer = setTimeout(stop, Math.min(timeout, longestTimeoutMs));
  cancel.addEventListener("abort", stop);
  // A model or a tool may not heed the signal.
  const stopped = new Promise<never>((_, reject) => limit.signal.addEventListener("abort", reject));
  try {
    return await Promise.race([handle(hook, facts, services, limit.signal), stopped]);
  } catch (error) {
    cancel.throwIfAborted();
    const cause = messageOf(error);
    return failed(limit.signal.aborted ? `ran for more than ${timeout / 1000} s` : `could not run: ${cause}`, hook);
  } finally {
    clearTimeout(timer);
    cancel.removeEventListener("abort", stop);
  }
}

async function handle(hook: ActiveHook, facts: Facts, services: Services, signal: AbortSignal): Promise<Reply> {
  const fields = project({ ...hook.speaks.payload, ...hook.contract.payload }, looseEntry(facts));
  const payload = JSON.stringify(fields);
  switch (hook.handler) {
    case "http":
      return readReply(await post(hook, payload, signal), hook);
    case "prompt":
      return readJudgement(await services.askModel(hook, questionFor(hook, payload), signal), hook);
    case "agent":
      return readJudgement(await services.askAgent(hook, questionFor(hook, payload), signal), hook);
    case "mcp_tool": {
      const input = expand(hook.input ?? {}, (path) => asText(readTarget(fields, path)));
      const exit: Exit = { status: 0, stdout: await services.callTool(hook, input, signal), stderr: "" };
      return readReply(exit, hook);
    }
    default:
      return readReply(await runCommand(hook, facts, payload, services.environmentOf(hook), signal), hook);
  }
}

function asText(value: unknown): string | undefined {
  return typeof value === "string" ? value : JSON.stringify(value);
}

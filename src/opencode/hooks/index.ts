import type { Adapter } from "../adapter.ts";
import { hookCalls } from "./calls.ts";
import { provideEnvironment } from "./environment.ts";
import { observe } from "./observers.ts";
import { applyDecisions, reviewAddedPrompts } from "./permissions.ts";
import { hookPrompts } from "./prompts.ts";
import { hookResults } from "./results.ts";
import { HookRuntime } from "./runtime.ts";
import { confineJudges } from "./services.ts";
import type { HookSession } from "./session.ts";
import { forgetSkills } from "./skills.ts";
import { hookSteps } from "./steps.ts";
import { hookStops } from "./stops.ts";

/** OpenCode waits about three seconds for a plugin to unload. */
const farewellMs = 2500;

/** The part that must run before the adapter's other domains. */
export async function runHooksFirst(adapter: Adapter): Promise<void> {
  const runtime = HookRuntime.of(adapter);
  for (const register of [hookPrompts, hookCalls, applyDecisions, hookSteps, hookStops, confineJudges])
    await register(runtime);

  const stopObserving = observe(runtime);
  const cancelAll = (): void => {
    for (const session of runtime.sessions.values()) session.cancel();
  };
  adapter.beforeRescan.push(cancelAll);
  // OpenCode unloads the adapter only once its turns have ended, and those wait for their hooks.
  adapter.onEvent("location.shutdown", ({ location }) => location?.directory === adapter.directory && cancelAll());
  adapter.onEvent("session.deleted", ({ data }) => {
    const session = runtime.sessions.get(data.sessionID);
    if (session) void end(session, runtime, adapter.signal);
    return forgetSkills(data.sessionID, runtime);
  });
  adapter.beforeClose.push(async () => {
    stopObserving();
    const signal = AbortSignal.timeout(farewellMs);
    await Promise.all([...runtime.sessions.values()].map((session) => end(session, runtime, signal)));
    runtime.files.remove();
  });
}

/** The part that must see what the other domains have made of a call. */
export async function runHooksLast(adapter: Adapter): Promise<void> {
  const runtime = HookRuntime.of(adapter);
  for (const register of [provideEnvironment, reviewAddedPrompts, hookResults]) await register(runtime);
}

async function end(session: HookSession, runtime: HookRuntime, signal: AbortSignal): Promise<void> {
  session.cancel();
  runtime.sessions.delete(session.id);
  const facts = { duration: Date.now() - session.startedAt };
  // Only the signal makes it fail, and then no one is left to tell.
  if (!session.parent) await runtime.fire("session-end", session, { facts, signal }).catch(() => {});
  runtime.forget(session);
}

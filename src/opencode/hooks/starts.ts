import type { SessionContext } from "@opencode/plugin/promise/session";
import type { Outcome } from "../../hooks/combine.ts";
import { entryKey } from "../host/entry-key.ts";
import { forModel } from "./delivery.ts";
import { environmentFile } from "./environment.ts";
import type { Firing, HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";

// The start of a session or subagent. Its context is an instruction entry, which survives compaction and which no child inherits.

/** Runs the start hooks of each plugin that has not yet had its turn, such as one that was only now trusted. */
export async function startSession(session: HookSession, runtime: HookRuntime): Promise<void> {
  const plugins = new Set(runtime.roster.at("session-start").map(({ plugin }) => plugin.name));
  if (plugins.size === 0 || session.parent) return;
  const fresh = [...plugins].filter((name) => !session.starts.has(name));
  if (fresh.length > 0) {
    session.beginning ??= runtime.adapter.ctx.session
      .context({ sessionID: session.id })
      .then((history) =>
        history.some(({ type }) => type !== "synthetic" && !type.endsWith("-switched")) ? "resume" : "startup",
      );
    const started = session.beginning.then((cause) =>
      runStartHooks(cause, session, runtime, ({ plugin }) => fresh.includes(plugin.name)),
    );
    for (const name of fresh) session.starts.set(name, started);
    // Hooks that were interrupted get another turn.
    started.catch(() => fresh.map((name) => session.starts.delete(name)));
  }
  await Promise.all(session.starts.values());
}

/** Entries put now miss this request, so what is new in them is added to it. */
export async function restartSession(
  request: SessionContext,
  session: HookSession,
  runtime: HookRuntime,
): Promise<string[]> {
  if (session.parent || runtime.roster.at("session-start").length === 0) return [];
  const [first] = await runtime.adapter.ctx.session.context({ sessionID: request.sessionID });
  return first?.type === "compaction" ? runStartHooks("compact", session, runtime) : [];
}

export async function startSubagent(
  task: string,
  session: HookSession,
  runtime: HookRuntime,
): Promise<Outcome | undefined> {
  if (session.beginning) return undefined;
  const outcome = await runtime.fire("subagent-start", session, { facts: { text: task } });
  if (outcome.decision !== "deny" && outcome.decision !== "ask") session.beginning = Promise.resolve("startup");
  await keepContext(outcome, session, runtime);
  return outcome;
}

async function runStartHooks(
  cause: string,
  session: HookSession,
  runtime: HookRuntime,
  only?: Firing["only"],
): Promise<string[]> {
  const facts = { cause, environmentFile: environmentFile(session, runtime) };
  return keepContext(await runtime.fire("session-start", session, { facts, only }), session, runtime);
}

/** Returns the texts that the session did not have. */
async function keepContext(
  { answers }: Outcome,
  { id: sessionID }: HookSession,
  { adapter }: HookRuntime,
): Promise<string[]> {
  const entries = answers.flatMap(({ hook, context = "" }) => {
    const value = forModel([context]);
    return value ? { key: entryKey("hook", hook.id), value } : [];
  });
  if (entries.length === 0) return [];
  const { entry } = adapter.ctx.session.instructions;
  const known = new Set((await entry.list({ sessionID })).map(({ value }) => value));
  const added = entries.filter(({ value }) => known.size < known.add(value).size);
  for (const { key, value } of added) await entry.put({ sessionID, key, value });
  return added.map(({ value }) => value);
}

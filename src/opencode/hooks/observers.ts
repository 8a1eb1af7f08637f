import { existsSync, type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import type { Facts, Moment } from "../../generated/dialect.ts";
import { modelRef } from "../host/model.ts";
import { isRefusal } from "./refusals.ts";
import type { Firing, HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";

// Hooks that learn of something after the fact, and can change nothing.

const idleMs = 60_000;
/** An editor's save is several changes. */
const settleMs = 100;
/** OpenCode's key for AGENTS.md and its like. */
const instructionFiles = "core/instructions";

/** Returns the way to stop. */
export function observe(runtime: HookRuntime): () => void {
  const { adapter, sessions } = runtime;
  // Events come from every directory, and only this one's sessions are known here.
  const fire = async (session: HookSession | undefined, moment: Moment, firing: Firing): Promise<void> => {
    if (session && !session.isJudge) await runtime.detach("run hooks", () => runtime.fire(moment, session, firing));
  };
  // Not awaited, since the next event would wait for it.
  const tell = (sessionID: string, moment: Moment, facts: Facts = {}): void =>
    void fire(sessions.get(sessionID), moment, { facts });
  const isRoot = (sessionID: string): boolean => sessions.get(sessionID)?.parent === undefined;
  const latest = (): HookSession | undefined => [...sessions.values()].findLast(({ parent }) => !parent);
  const timers = new Map<string, NodeJS.Timeout>();
  const later = (key: string, delay: number, work: () => unknown): void => {
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(() => timers.delete(key) && work(), delay).unref());
  };

  adapter.onEvent("session.execution.interrupted", ({ data: { sessionID } }) => {
    sessions.get(sessionID)?.cancel();
    if (isRoot(sessionID)) tell(sessionID, "interrupt", { status: "aborted" });
  });
  adapter.onEvent("session.execution.failed", ({ data: { sessionID, error } }) => {
    if (isRoot(sessionID) && !isRefusal(error.message))
      tell(sessionID, "stop-failure", { status: "error", cause: error.type, error: error.message });
  });
  adapter.onEvent("session.execution.succeeded", ({ data: { sessionID } }) => {
    const session = sessions.get(sessionID);
    if (!session || session.parent || runtime.roster.at("notification").length === 0) return;
    const { turn } = session;
    later(
      sessionID,
      idleMs,
      () =>
        session.turn === turn &&
        tell(sessionID, "notification", { cause: "idle", text: "OpenCode is waiting for your input" }),
    );
  });
  adapter.onEvent("permission.asked", ({ data }) =>
    tell(data.sessionID, "notification", {
      cause: "permission",
      text: `OpenCode needs your permission to use ${data.action}`,
    }),
  );
  adapter.onEvent("form.created", ({ data }) =>
    tell(data.form.sessionID, "notification", { cause: "question", text: "OpenCode has a question for you" }),
  );
  adapter.onEvent("session.compaction.ended", ({ data }) =>
    tell(data.sessionID, "after-compaction", { cause: data.reason, text: data.text }),
  );
  adapter.onEvent("session.reasoning.ended", ({ data }) => tell(data.sessionID, "thought", { text: data.text }));
  adapter.onEvent("session.instructions.updated", ({ data: { sessionID, delta } }) => {
    // The date, the list of skills and the hooks' own context are instructions too.
    if (isRoot(sessionID) && (delta[instructionFiles] ?? "removed") !== "removed")
      tell(sessionID, "instructions-change");
  });
  adapter.onEvent("session.moved", ({ data: { sessionID, location } }) => {
    const session = sessions.get(sessionID);
    if (!session || location.directory === adapter.directory) return;
    // Its later events are for the hooks of its new directory.
    const facts = { previous: adapter.directory, subject: location.directory };
    void fire(session, "directory-change", { facts }).then(() => runtime.forget(session));
  });
  adapter.onEvent("session.model.selected", ({ data: { sessionID, model } }) => {
    const session = sessions.get(sessionID);
    if (!session) return;
    const previous = session.model?.id;
    session.model = modelRef(`${model.providerID}/${model.id}`);
    tell(sessionID, "model-change", { previous, subject: model.id });
  });
  adapter.onEvent(
    "config.updated",
    ({ location }) => location?.directory === adapter.directory && tell(latest()?.id ?? "", "config-change"),
  );

  let watcher: FSWatcher | undefined;
  const watchIfWanted = (): void => {
    if (watcher || runtime.roster.at("file-change").length === 0) return;
    watcher = watch(adapter.directory, { persistent: false }, (_, name) => {
      const path = join(adapter.directory, name ?? "");
      later(path, settleMs, () =>
        fire(latest(), "file-change", {
          facts: { subject: path, cause: existsSync(path) ? "change" : "unlink" },
          // The matcher names the files to watch. Without one, a hook's own writes would set it off for ever.
          only: ({ matches }) => matches !== undefined,
        }),
      );
    }).on("error", () => {});
  };
  adapter.onEvent("session.execution.started", watchIfWanted);

  return () => {
    watcher?.close();
    for (const timer of timers.values()) clearTimeout(timer);
  };
}

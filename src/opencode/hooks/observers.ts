import { existsSync, type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import type { Facts, Moment } from "../../generated/dialect.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";

// Hooks that learn of something after the fact, and can change nothing.

const idleMs = 60_000;
/** An editor's save is several changes. */
const settleMs = 100;

/** Returns the way to stop. */
export function observe(runtime: HookRuntime): () => void {
  const { adapter, sessions } = runtime;
  // Events come from every directory, and only this one's sessions are known here.
  const tell = async (sessionID: string, moment: Moment, facts: Facts = {}): Promise<void> => {
    const session = sessions.get(sessionID);
    if (!session || session.isJudge) return;
    const { signal } = session;
    void adapter.detach("run hooks", () =>
      runtime.fire(moment, session, { facts }).catch((error: unknown) => {
        if (!signal.aborted) throw error;
      }),
    );
  };
  const isRoot = (sessionID: string): boolean => sessions.get(sessionID)?.parent === undefined;
  const latest = (): HookSession | undefined => [...sessions.values()].findLast(({ parent }) => !parent);
  const timers = new Map<string, NodeJS.Timeout>();
  const later = (key: string, delay: number, work: () => unknown): void => {
    clearTimeout(timers.get(key));
    timers.set(key, setTimeout(() => timers.delete(key) && work(), delay).unref());
  };

  adapter.onEvent("session.execution.interrupted", ({ data: { sessionID } }) => {
    sessions.get(sessionID)?.cancel();
    if (isRoot(sessionID)) void tell(sessionID, "interrupt", { status: "aborted" });
  });
  adapter.onEvent("session.execution.failed", ({ data: { sessionID, error } }) => {
    if (isRoot(sessionID))
      void tell(sessionID, "stop-failure", { status: "error", cause: error.type, error: error.message });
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
  adapter.onEvent("session.instructions.updated", ({ data }) => tell(data.sessionID, "instructions-change"));
  adapter.onEvent("session.moved", ({ data }) =>
    tell(data.sessionID, "directory-change", { previous: adapter.directory, subject: data.location.directory }),
  );
  adapter.onEvent("session.model.selected", ({ data }) =>
    tell(data.sessionID, "model-change", { previous: sessions.get(data.sessionID)?.model?.id, subject: data.model.id }),
  );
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
        tell(latest()?.id ?? "", "file-change", { subject: path, cause: existsSync(path) ? "change" : "unlink" }),
      );
    }).on("error", () => {});
  };
  adapter.onEvent("session.execution.started", watchIfWanted);

  return () => {
    watcher?.close();
    for (const timer of timers.values()) clearTimeout(timer);
  };
}

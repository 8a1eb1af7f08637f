import { appendFileSync, statSync } from "node:fs";
import { looseEntry, project } from "../../engine/projection.ts";
import { mapValues } from "../../engine/values.ts";
import { runProcess } from "../../processes/run.ts";
import { findShell, shellEnvironment } from "../../processes/shell.ts";
import { textField } from "../host/tool-input.ts";
import type { HookRuntime } from "./runtime.ts";
import type { HookSession } from "./session.ts";

// What hooks add to the environment of the shell tool.

type Variables = Readonly<Record<string, string>>;

interface EnvironmentFile {
  readonly path: string;
  /** The size and time at which `variables` were read. */
  stamp: string;
  variables: Promise<Variables>;
}

const files = new WeakMap<HookSession, EnvironmentFile>();
const sourcingMs = 10_000;

/** A shell script in which start hooks export variables. */
export function environmentFile(session: HookSession, runtime: HookRuntime): string {
  const file = files.get(session) ?? {
    path: runtime.files.pathOf(session.id, "environment.sh"),
    stamp: "",
    variables: Promise.resolve({}),
  };
  files.set(session, file);
  appendFileSync(file.path, "", { mode: 0o600 });
  return file.path;
}

/** The shell's own hook names no session, so a command is known by its text, from the call just before. */
export async function provideEnvironment(runtime: HookRuntime): Promise<void> {
  const { adapter } = runtime;
  const task = "give the shell the variables of hooks";
  let waiting: { readonly command: string; readonly id: string; readonly session: HookSession }[] = [];
  // A call that is refused starts no shell.
  const stillWaiting = (): typeof waiting =>
    waiting.filter(({ id, session }) => session.calls.some(({ hostId }) => hostId === id));
  await adapter.ctx.tool.hook(
    "execute.before",
    adapter.guard(task, async ({ id, tool, input, sessionID }) => {
      const command = tool === "shell" ? textField(input, "command") : undefined;
      const session = command === undefined ? undefined : await runtime.sessionOf(sessionID);
      if (command === undefined || !session) return;
      waiting = [...stillWaiting(), { command, id, session }];
    }),
  );
  await adapter.ctx.shell.hook(
    "create.before",
    adapter.guard(task, async ({ command, env }) => {
      const call = stillWaiting().find((each) => each.command === command);
      if (!call) return;
      waiting = waiting.filter((each) => each !== call);
      const session = call.session.root;
      const facts = looseEntry({ session: session.id, directory: adapter.directory });
      for (const dialect of runtime.roster.dialects)
        Object.assign(env, mapValues(project(dialect.shellEnvironment, facts), String));
      Object.assign(env, await exportedIn(session, adapter.directory));
    }),
  );
}

function exportedIn(session: HookSession, directory: string): Promise<Variables> | undefined {
  const file = files.get(session);
  const stats = file && statSync(file.path, { throwIfNoEntry: false });
  if (!file || !stats?.size) return undefined;
  const stamp = `${stats.size} ${stats.mtimeMs}`;
  if (stamp !== file.stamp) Object.assign(file, { stamp, variables: source(file.path, directory) });
  return file.variables;
}

/** Bash reads it once, so that the variables reach whichever shell the user has. */
async function source(path: string, cwd: string): Promise<Variables> {
  const script =
    'show() { for name in $(compgen -e); do printf "%s=%s\\0" "$name" "${!name}"; done; }; show; printf "\\0"; . "$1" >&2; show';
  const launch = {
    program: findShell(),
    args: ["-c", script, "bash", path],
    cwd,
    env: shellEnvironment(),
    longestOutput: 4 * 1024 * 1024,
  };
  const { stdout } = await runProcess(launch, AbortSignal.timeout(sourcingMs));
  const [before = [], after = []] = stdout.split("\0\0").map((listing) => listing.split("\0"));
  const changed = after.filter((pair) => pair !== "" && !before.includes(pair));
  return Object.fromEntries(
    changed.map((pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)]),
  );
}

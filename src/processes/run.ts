import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { locateProgram } from "./programs.ts";

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly input?: string;
  /** The characters of each stream that are kept, and one more to show that there were more. */
  readonly longestOutput: number;
  /** Takes stdout as it comes, none of which is then kept. */
  readonly onOutput?: (text: string) => void;
  /** Leaves stdin open for as long as it runs, and writes nothing to it. */
  readonly holdsInput?: boolean;
  /** Kills it, and keeps what it has written. */
  readonly deadline?: AbortSignal;
}

export interface Exit {
  /** Null when it was killed. */
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** A process that has left the group can hold the pipes open for ever. */
const drainMs = 500;
/** Output past what is kept is drained so that the writer can finish, but not without end. */
const floodLength = 256 * 1024 * 1024;

/** Runs a plugin's program, and ends whatever it started along with it. Rejects when `signal` aborts. */
export async function runProcess(
  { program, args, cwd, env, input, longestOutput, onOutput, holdsInput, deadline }: Launch,
  signal: AbortSignal,
): Promise<Exit> {
  signal.throwIfAborted();
  const child = spawn(locateProgram(program, env), args, {
    cwd,
    env,
    stdio: [input === undefined && !holdsInput ? "ignore" : "pipe", "pipe", "pipe"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const kill = (): void => killGroup(child);
  // At once, since OpenCode may be about to exit.
  for (const each of [signal, deadline]) each?.addEventListener("abort", kill);
  // It need not read its input.
  child.stdin?.on("error", () => {});
  if (!holdsInput) child.stdin?.end(input);
  if (onOutput) child.stdout?.setEncoding("utf8").on("data", onOutput);
  const stdout = collect(onOutput ? null : child.stdout, longestOutput, kill);
  const stderr = collect(child.stderr, longestOutput, kill);
  const closed = new Promise((resolve) => child.once("close", resolve));

  const [status] = await once(child, "exit", { signal }).finally(async () => {
    for (const each of [signal, deadline]) each?.removeEventListener("abort", kill);
    kill();
    await new Promise((resolve) => {
      const timer = setTimeout(resolve, drainMs);
      void closed.then(() => resolve(clearTimeout(timer)));
    });
    for (const stream of child.stdio) stream?.destroy();
  });
  return { status, stdout: stdout(), stderr: stderr() };
}

function collect(stream: Readable | null, longest: number, onFlood: () => void): () => string {
  let text = "";
  let length = 0;
  stream?.setEncoding("utf8").on("data", (chunk: string) => {
    if (length <= longest) text += chunk;
    length += chunk.length;
    if (length > floodLength) onFlood();
  });
  return () => text.slice(0, longest + 1);
}

function killGroup({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === "win32") {
    const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
    if (exitCode === null) spawn(taskkill, ["/pid", `${pid}`, "/t", "/f"], { windowsHide: true }).on("error", () => {});
    return;
  }
  try {
    process.kill(-pid, "SIGKILL");
  } catch {
    // The group has already ended.
  }
}

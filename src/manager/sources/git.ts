import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { devNull } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Environment } from "../../catalog/places.ts";
import { locateProgram } from "../../processes/programs.ts";
import { redact } from "../../report/redact.ts";
import { clip } from "../../report/text.ts";
import { codeOf } from "../advice.ts";
import type { Caller } from "../caller.ts";

/** Git ran and failed. The message is its own. */
export class GitFailure extends Error {}

export class TooMuchOutput extends Error {}

export interface GitOptions {
  readonly cwd: string;
  readonly config?: readonly string[];
  readonly onProgress?: (line: string) => void;
}

/** The user's config stays in force, for credentials and proxies, except where it would run something unasked. */
const safeConfig = [`core.hooksPath=${devNull}`, "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"];

/** Git sets these for its hooks, and a restore is often run from one. They would aim us at the user's repository. */
const repositoryVariables =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|NAMESPACE|PREFIX|SHALLOW_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|\w+_PATHSPECS)$/;

const progressLine = /^(?:remote: )?(?:[A-Z][a-z]+ (?:objects|deltas)|Total \d)/;
const mostOutput = 32 * 1024 * 1024;
const longestComplaint = 1500;

/** Runs Git and returns its output. */
export async function git(args: readonly string[], options: GitOptions, caller: Caller): Promise<string> {
  const { cwd, config = [], onProgress } = options;
  // In a session of its own, SSH finds no terminal to wait on.
  const detached = !caller.terminal && process.platform !== "win32";
  const child = spawn(locateProgram("git", caller.env), commandLine(args, config), {
    cwd,
    env: gitEnvironment(caller),
    stdio: ["ignore", "pipe", "pipe"],
    signal: caller.signal,
    detached,
    windowsHide: true,
  });
  let complaints = "";
  child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
    complaints = (complaints + chunk).slice(-64 * 1024);
    const line = chunk.split(/[\r\n]/).findLast((part) => progressLine.test(part));
    if (line) onProgress?.(line.replace("remote: ", ""));
  });

  try {
    const [output, [status]] = await Promise.all([readBounded(child.stdout), once(child, "exit")]);
    if (status === 0) return output;
    // A shared SSH connection outlives Git and keeps the stream open.
    if (!child.stderr.closed) await Promise.race([once(child.stderr, "close"), sleep(250)]);
    if (complaints.includes("No space left on device"))
      throw Object.assign(new Error(`Git could not write in ${cwd}`), { code: "ENOSPC" });
    const lines = complaints.split(/[\r\n]+/).filter((line) => !progressLine.test(line));
    throw new GitFailure(clip(redact(lines.join(" ").trim()), longestComplaint) || "Git stopped without a word.");
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw new Error("This source needs Git, which is not on the PATH. Install Git.");
    throw error;
  } finally {
    stop(child, detached);
    child.stdout.destroy();
    child.stderr.destroy();
  }
}

/** The output of a quick, local question. It is empty if Git is absent or fails. */
export function askGit(args: readonly string[], cwd: string, caller: Caller): string {
  const env = gitEnvironment(caller);
  const { status, stdout } = spawnSync(locateProgram("git", env), commandLine(args), {
    cwd,
    env,
    maxBuffer: mostOutput,
    windowsHide: true,
  });
  return status === 0 ? stdout.toString() : "";
}

function commandLine(args: readonly string[], config: readonly string[] = []): string[] {
  return [...[...safeConfig, ...config].flatMap((setting) => ["-c", setting]), ...args];
}

/** Git's transport is a process of its own, which would go on fetching. */
function stop({ pid, exitCode }: ChildProcess, leadsGroup: boolean): void {
  if (pid === undefined || exitCode !== null) return;
  try {
    process.kill(leadsGroup ? -pid : pid);
  } catch {
    // It has just ended.
  }
}

function gitEnvironment({ env, terminal }: Caller): Environment {
  const unattended = { GIT_TERMINAL_PROMPT: "0", GCM_INTERACTIVE: "never", SSH_ASKPASS_REQUIRE: "never" };
  return {
    // Git would wait for ever on a server that has gone silent.
    GIT_HTTP_LOW_SPEED_LIMIT: "1",
    GIT_HTTP_LOW_SPEED_TIME: "120",
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !repositoryVariables.test(name))),
    ...(terminal ? {} : unattended),
    GIT_LITERAL_PATHSPECS: "1",
    // The user's choice for new repositories would keep ours from fetching.
    GIT_DEFAULT_HASH: "sha1",
    // Some of its messages decide what to try next.
    LANGUAGE: "en",
  };
}

async function readBounded(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > mostOutput) throw new TooMuchOutput();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

import { stripVTControlCharacters } from "node:util";
import type { UsableItem } from "../catalog/files/folder.ts";
import { shellWord } from "../catalog/remedies/shell-word.ts";
import { messageOf } from "../engine/errors.ts";
import { type Exit, type Launch, runProcess } from "../processes/run.ts";
import { clip } from "../report/text.ts";
import { canRun } from "./files.ts";

export const defaultTimeoutMs = 30_000;

export interface Script {
  readonly path: string;
  readonly args: readonly string[];
  /** What would do the same in a shell. It is for people, rules and hooks to judge, and is never run. */
  readonly command: string;
}

export interface Bounds extends Pick<Launch, "cwd" | "env" | "longestOutput"> {
  readonly timeoutMs: number;
}

export interface Ending extends Exit {
  readonly timedOut: boolean;
  /** Sentences on why the script did not finish, or why this is not all of its output. */
  readonly fault?: string;
}

/** Throws on a file that is not executable. */
export function scriptAt(file: UsableItem, args: readonly string[]): Script {
  const path = file.realPath;
  if (!canRun(file)) {
    throw new Error(`${file.name} is not executable. Start it with its interpreter, from a shell: it is at ${path}.`);
  }
  if (args.some((arg) => arg.includes("\0"))) throw new Error("An argument cannot hold a NUL character.");
  return { path, args, command: [path, ...args].map((word) => shellWord(word)).join(" ") };
}

/** Runs a script with no shell and no input. Rejects when it cannot start, or when `signal` aborts. */
export async function runScript(script: Script, bounds: Bounds, signal: AbortSignal): Promise<Ending> {
  const { timeoutMs, longestOutput } = bounds;
  const deadline = AbortSignal.timeout(timeoutMs);
  const launch = { ...bounds, program: script.path, args: script.args, deadline };
  const { status, stdout, stderr } = await runProcess(launch, signal).catch((error: NodeJS.ErrnoException) => {
    if (signal.aborted) throw new Error("The script was interrupted.");
    const noInterpreter = "the interpreter on its #! line is not installed, or that line ends in CRLF";
    throw new Error(`${script.path} cannot start: ${error.code === "ENOENT" ? noInterpreter : messageOf(error)}.`);
  });

  const timedOut = status === null && deadline.aborted;
  const faults = [
    timedOut ? `The script timed out after ${timeoutMs / 1000} s, and was stopped.` : "",
    status === null && !timedOut ? "The script was killed." : "",
    Math.max(stdout.length, stderr.length) > longestOutput
      ? `Its output was too large, and is truncated at the limit of ${longestOutput} characters.`
      : "",
  ];
  const kept = (text: string): string => stripVTControlCharacters(clip(text, longestOutput));
  const fault = faults.filter(Boolean).join(" ") || undefined;
  return { status, stdout: kept(stdout), stderr: kept(stderr), timedOut, fault };
}

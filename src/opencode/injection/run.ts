import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import type { Injection } from "../../prompt/render.ts";
import { clip } from "../../report/text.ts";
import { findShell, shellEnvironment } from "./shell.ts";

const timeLimitMs = 120_000;
const longestOutput = 100_000;
/** A process that has left the group can hold the pipes open for ever. */
const drainMs = 500;

/** Programs whose status 1 is an answer: nothing found, or the files differ. */
const answersWithOne = /^(?:(?:\S*\/)?(?:[ef]?grep|rg|find|diff|cmp|test|\[)|git (?:grep|diff))(?: |$)/;

/** Runs a script that the user's rules have permitted, and returns the text that takes its place. */
export async function runInjection(injection: Injection, directory: string, cancel: AbortSignal): Promise<string> {
  const name = clip(injection.source, 200);
  if (cancel.aborted) throw new Error(`${name} was interrupted.`);
  const child = spawn(findShell(), ["-c", injection.script], {
    cwd: directory,
    env: { ...shellEnvironment(), ...injection.environment },
    stdio: ["ignore", "pipe", "pipe"],
    detached: process.platform !== "win32",
    windowsHide: true,
  });
  const streams = [child.stdout, child.stderr].map(collect);
  const closed = new Promise((resolve) => child.once("close", resolve));
  const signal = AbortSignal.any([cancel, AbortSignal.timeout(timeLimitMs)]);

  const [status] = await once(child, "exit", { signal })
    .catch((error: unknown) => {
      if (!signal.aborted) throw error;
      throw new Error(`${name} ${cancel.aborted ? "was interrupted" : "ran for more than 2 minutes"}.`);
    })
    .finally(async () => {
      killGroup(child);
      await Promise.race([closed, sleep(drainMs)]);
      child.stdout.destroy();
      child.stderr.destroy();
    });

  const output = streams
    .map((read) => read())
    .filter(Boolean)
    .join("\n");
  if (status === 0 || (status === 1 && answersWithOne.test(injection.commands.at(-1) ?? ""))) {
    return output || "(Bash completed with no output)";
  }
  const outcome = status === null ? "was killed" : `failed with exit code ${status}`;
  throw new Error(`${name} ${outcome}${output ? `: ${clip(output, 500)}` : "."}`);
}

/** Keeps the start of a stream, and drains the rest so that the writer can finish. */
function collect(stream: Readable): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    if (text.length <= longestOutput) text += chunk;
  });
  return () => {
    const kept = stripVTControlCharacters(clip(text, longestOutput)).trim();
    return text.length > longestOutput ? `${kept}\n[Output cut at ${longestOutput} characters.]` : kept;
  };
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

import { stripVTControlCharacters } from "node:util";
import { runProcess } from "../../processes/run.ts";
import { findShell, shellEnvironment } from "../../processes/shell.ts";
import type { Injection } from "../../prompt/render.ts";
import { clip } from "../../report/text.ts";
import type { Adapter } from "../adapter.ts";
import { addExecutables } from "../executables.ts";

const timeLimitMs = 120_000;
const longestOutput = 100_000;

/** Programs whose status 1 is an answer: nothing found, or the files differ. */
const answersWithOne = /^(?:(?:\S*\/)?(?:[ef]?grep|rg|find|diff|cmp|test|\[)|git (?:grep|diff))(?: |$)/;

/** Runs a script that the user's rules have permitted, and returns the text that takes its place. */
export async function runInjection(injection: Injection, adapter: Adapter, cancel: AbortSignal): Promise<string> {
  const name = clip(injection.source, 200);
  const env = { ...shellEnvironment(), ...injection.environment };
  addExecutables(env, adapter);
  const launch = { program: findShell(), args: ["-c", injection.script], cwd: adapter.directory, env, longestOutput };
  const signal = AbortSignal.any([cancel, AbortSignal.timeout(timeLimitMs)]);
  const { status, stdout, stderr } = await runProcess(launch, signal).catch((error: unknown) => {
    if (!signal.aborted) throw error;
    throw new Error(`${name} ${cancel.aborted ? "was interrupted" : "ran for more than 2 minutes"}.`);
  });

  const output = [stdout, stderr].map(readable).filter(Boolean).join("\n");
  if (status === 0 || (status === 1 && answersWithOne.test(injection.commands.at(-1) ?? ""))) {
    return output || "(Bash completed with no output)";
  }
  const outcome = status === null ? "was killed" : `failed with exit code ${status}`;
  throw new Error(`${name} ${outcome}${output ? `: ${clip(output, 500)}` : "."}`);
}

function readable(text: string): string {
  const kept = stripVTControlCharacters(clip(text, longestOutput)).trim();
  return text.length > longestOutput ? `${kept}\n[Output cut at ${longestOutput} characters.]` : kept;
}

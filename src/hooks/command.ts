import { mkdirSync } from "node:fs";
import { looseEntry, project } from "../engine/projection.ts";
import { mapValues } from "../engine/values.ts";
import type { Facts } from "../generated/dialect.ts";
import { type Exit, runProcess } from "../processes/run.ts";
import { type Program, scriptProgram } from "../processes/script.ts";
import { shellEnvironment } from "../processes/shell.ts";
import type { ActiveHook } from "./roster.ts";

/** A reply may carry a whole file as a call's new input. */
export const longestReply = 8 * 1024 * 1024;

const programs = new WeakMap<ActiveHook, Program>();

export function runCommand(
  hook: ActiveHook,
  facts: Facts,
  payload: string,
  added: Readonly<Record<string, string>>,
  signal: AbortSignal,
): Promise<Exit> {
  const { launch, speaks, contract, plugin } = hook;
  const program = programs.get(hook) ?? programOf(hook);
  programs.set(hook, program);
  mkdirSync(plugin.dataDirectory, { recursive: true, mode: 0o700 });
  const told = mapValues(project({ ...speaks.environment, ...contract.environment }, looseEntry(facts)), String);
  const env = { ...program.env, ...added, ...told };
  return runProcess(
    { ...program, env, cwd: launch.directory, input: `${payload}\n`, longestOutput: longestReply },
    signal,
  );
}

function programOf({ launch }: ActiveHook): Program {
  const { script, fields, variables, environment } = launch;
  const program =
    script === undefined
      ? { program: fields.command ?? "", args: fields.args ?? [], env: shellEnvironment() }
      : scriptProgram(script, variables);
  return { ...program, env: { ...program.env, ...environment } };
}

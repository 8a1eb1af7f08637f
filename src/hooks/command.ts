import { mkdirSync } from "node:fs";
import { looseEntry, project } from "../engine/projection.ts";
import { mapValues } from "../engine/values.ts";
import type { Facts } from "../generated/dialect.ts";
import { type Exit, type Launch, runProcess } from "../processes/run.ts";
import { findShell, shellEnvironment } from "../processes/shell.ts";
import { compileScript } from "../prompt/shell/compile.ts";
import { templateOf } from "../prompt/shell/template.ts";
import type { ActiveHook } from "./roster.ts";

type Program = Pick<Launch, "program" | "args" | "env">;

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
  const env = { ...shellEnvironment(), ...environment };
  if (script === undefined) return { program: fields.command ?? "", args: fields.args ?? [], env };

  // As data, a path with a space in it works even where the plugin does not quote it.
  const compiled = compileScript(templateOf({ text: script, slots: [] }, new Map(Object.entries(variables))));
  // What cannot be taken apart runs as written, and the shell finds the plugin's paths in its environment.
  const code = compiled.refusal === undefined ? compiled.script : script;
  const shell = findShell();
  // Bash takes the socket on its stdin for a remote login, and would read the user's start-up file.
  return {
    program: shell,
    args: [...(shell.includes("bash") ? ["--norc"] : []), "-c", code],
    env: { ...env, ...compiled.environment },
  };
}

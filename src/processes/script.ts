import { compileScript } from "../prompt/shell/compile.ts";
import { templateOf } from "../prompt/shell/template.ts";
import type { Launch } from "./run.ts";
import { findShell, shellEnvironment } from "./shell.ts";

export type Program = Pick<Launch, "program" | "args" | "env">;

/** A plugin's shell command. Its `${variables}` reach it as data, so a path with a space in it needs no quotes. */
export function scriptProgram(script: string, variables: Readonly<Record<string, string>>): Program {
  const compiled = compileScript(templateOf({ text: script, slots: [] }, new Map(Object.entries(variables))));
  // What cannot be taken apart runs as written, and the shell finds its variables in the environment.
  const [code, values] = compiled.refusal === undefined ? [compiled.script, compiled.environment] : [script, variables];
  const program = findShell();
  // Bash takes a socket on its stdin for a remote login, and would read the user's start-up file.
  const args = [...(program.includes("bash") ? ["--norc"] : []), "-c", code];
  return { program, args, env: { ...shellEnvironment(), ...values } };
}

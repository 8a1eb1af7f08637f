import { matchesCommand } from "../../prompt/render.ts";
import { compileScript } from "../../prompt/shell/compile.ts";
import { readScript } from "../../prompt/shell/read-commands.ts";
import type { Command, Template } from "../../prompt/shell/syntax.ts";
import type { Scope } from "./limit.ts";

const unevaluated =
  /^(?:cd|chdir|pushd|popd|(?:set|push|pop)-location|declare|export|local|readonly|typeset|unset(?:env)?|\[)$/i;

/** Whether each command of a script is in scope: chained, substituted, or started by another such as `env`. */
export function allowsScript(scope: Scope, code: string): boolean {
  if (scope.only?.includes(code.trim()) && scope.except.length === 0) return true;
  const script = { code, values: [] };
  const { commands, refusal } = compileScript(script);
  if (refusal !== undefined || !commands.every((command) => allowsCommand(scope, command))) return false;

  // A pattern allows a program. It does not allow writing any file, or a variable that makes the program run another.
  if (scope.only)
    return simpleCommands(script).every(({ outputs, assignments }) => outputs.length + assignments.length === 0);
  // A program's name that is only known at run time could be a denied one.
  return simpleCommands(script).every(({ words: [program] }) => !program || program.expansions === "none");
}

export function allowsCommand({ only, except }: Scope, command: string): boolean {
  const withoutFolder = command.replace(/^\S*\//, "");
  if (except.some((pattern) => matchesCommand(pattern, command) || matchesCommand(pattern, withoutFolder)))
    return false;
  // The tool's own `workdir` does as much as `cd`.
  return !only || [...only, "cd *"].some((pattern) => matchesCommand(pattern, command));
}

/** OpenCode evaluates no permission for a script of built-ins alone, although it can still redirect into a file. */
export function writesUnasked(code: string): boolean {
  const commands = simpleCommands({ code, values: [] });
  return (
    commands.some(({ outputs }) => outputs.length > 0) &&
    commands.every(({ words: [program] }) => !program || unevaluated.test(program.text))
  );
}

function simpleCommands(script: Template): Command[] {
  const { commands, nested } = readScript(script);
  return [...commands, ...nested.flatMap(simpleCommands)];
}

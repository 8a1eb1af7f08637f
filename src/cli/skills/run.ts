import { limits, longestTimeoutMs } from "../../engine/limits.ts";
import type { Caller } from "../../manager/caller.ts";
import { shellEnvironment } from "../../processes/shell.ts";
import { printable, printableLines } from "../../report/text.ts";
import { defaultTimeoutMs, runScript, type Script, scriptAt } from "../../skills/script.ts";
import type { Input, Outcome } from "../command.ts";
import { openSkillFile } from "./open.ts";

export async function runSkillScript(input: Input, caller: Caller): Promise<Outcome> {
  // Only OpenCode hands over options. There a script would run in the server, past the shell permission.
  if (caller.options !== undefined) {
    throw new Error("skills run works only in a terminal. In OpenCode, ask the model to run the script.");
  }
  const timeoutMs = timeoutOf(input);
  const { skill, file } = openSkillFile(input, caller);
  const script = scriptAt(file, input.operands.slice(2));
  if (!input.flags.has("yes")) await askToRun(script, caller);

  const bounds = {
    cwd: caller.directory,
    env: shellEnvironment(caller.env),
    timeoutMs,
    longestOutput: limits.fileBytes,
  };
  const signal = caller.signal ?? new AbortController().signal;
  const { status, stdout, stderr, fault } = await runScript(script, bounds, signal);
  return {
    data: { id: skill.id, script: script.path, exitCode: status, stdout, stderr },
    render: () => printableLines(stdout),
    relayed: { stderr: printableLines(stderr), exitCode: status ?? 1 },
    error: fault,
  };
}

function timeoutOf({ flags }: Input): number {
  const [typed = `${defaultTimeoutMs}`] = flags.get("timeout") ?? [];
  if (/^0*[1-9]\d*$/.test(typed) && Number(typed) <= longestTimeoutMs) return Number(typed);
  throw new Error(`--timeout must be a whole number of milliseconds, from 1 to ${longestTimeoutMs}.`);
}

async function askToRun({ command }: Script, { terminal, signal }: Caller): Promise<void> {
  if (!terminal) throw new Error(`There is no terminal to ask on, so nothing was run. Add --yes to run: ${command}`);
  if (!(await terminal.confirm(`${printable(command)}\nRun this script?`, signal))) throw new Error("Nothing was run.");
}

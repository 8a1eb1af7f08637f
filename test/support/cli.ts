import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { builtCli } from "../../scripts/host/checkout.ts";
import { cleanEnvironment, type Environment } from "../../scripts/host/environment.ts";
import { tempDir } from "./files.ts";

export interface CliOptions {
  /** Defaults to the home. */
  readonly cwd?: string;
  /** Defaults to a new, empty folder. */
  readonly home?: string;
  /** Added to the clean environment. */
  readonly env?: Environment;
}

export interface Finished {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs the built CLI with no terminal, in a clean environment. A failure is a result, not an exception. */
export function runCli(
  args: readonly string[],
  { home = tempDir(), cwd = home, env }: CliOptions = {},
): Promise<Finished> {
  return run(process.execPath, [builtCli, ...args], cwd, { ...cleanEnvironment(home), ...env });
}

export async function run(program: string, args: readonly string[], cwd: string, env: Environment): Promise<Finished> {
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status, stdout, stderr };
}

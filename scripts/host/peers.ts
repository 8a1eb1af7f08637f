import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { cleanEnvironment, type Environment } from "./environment.ts";
import { installClaudeCode, installCodex, installPluginsCli } from "./install.ts";

export interface PeerOptions {
  /** A throwaway folder that stands for the user's home. */
  readonly home: string;
  /** Defaults to the home. */
  readonly cwd?: string;
  /** Added to the clean environment. */
  readonly env?: Environment;
}

/** Runs Claude Code with updates and telemetry off. Returns its stdout, and rejects when it fails. */
export function runClaudeCode(args: readonly string[], options: PeerOptions): Promise<string> {
  const quiet = {
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
    DISABLE_AUTOUPDATER: "1",
    DISABLE_TELEMETRY: "1",
  };
  return run(installClaudeCode(), args, { ...options, env: { ...quiet, ...options.env } });
}

/** Runs Codex with updates and telemetry off. Returns its stdout, and rejects when it fails. */
export function runCodex(args: readonly string[], options: PeerOptions): Promise<string> {
  const quiet = ["check_for_update_on_startup=false", "analytics.enabled=false", "feedback.enabled=false"];
  return run(process.execPath, [installCodex(), ...quiet.flatMap((setting) => ["-c", setting]), ...args], options);
}

/** Runs the `plugins` installer with telemetry off. Returns its stdout, and rejects when it fails. */
export function runPluginsCli(args: readonly string[], options: PeerOptions): Promise<string> {
  const quiet = { DISABLE_TELEMETRY: "1", DO_NOT_TRACK: "1" };
  return run(process.execPath, [installPluginsCli(), ...args], { ...options, env: { ...options.env, ...quiet } });
}

async function run(program: string, args: readonly string[], { home, cwd = home, env }: PeerOptions): Promise<string> {
  const running = promisify(execFile)(program, args, { cwd, env: { ...cleanEnvironment(home), ...env } });
  // Claude Code and Codex read a prompt from stdin until it ends.
  running.child.stdin?.end();
  return (await running).stdout;
}

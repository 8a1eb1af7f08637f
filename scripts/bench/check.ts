import { execFile } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { builtCli, checkout } from "../host/checkout.ts";
import { cleanEnvironment } from "../host/environment.ts";
import { runClaudeCode } from "../host/peers.ts";
import { throwawayFolder } from "../host/profile.ts";
import { madeUpPackage } from "./plugins.ts";
import { medians, timed } from "./timing.ts";

/** Both programs on the same sound plugins, a new process each time. A failure of either ends the run. */
export async function compareCheck(): Promise<Record<string, Record<string, number>>> {
  const home = throwawayFolder();
  const ours = (...args: string[]): Promise<unknown> =>
    promisify(execFile)(process.execPath, [builtCli, ...args], { cwd: home, env: cleanEnvironment(home) });
  const hello = throwawayFolder();
  cpSync(join(checkout, "docs", "examples", "hello"), hello, { recursive: true });
  await ours("build", hello);

  const plugins = { "the hello example": hello, "200 files, 2 MB": madeUpPackage("big", 200, throwawayFolder()) };
  const rows: Record<string, Record<string, number>> = {};
  for (const [label, folder] of Object.entries(plugins)) {
    const { check, validate } = await medians({
      check: () => timed(() => ours("check", folder)),
      validate: () => timed(() => runClaudeCode(["plugin", "validate", folder], { home })),
    });
    rows[label] = { ms: Math.round(check), "claude plugin validate, ms": Math.round(validate) };
  }
  return rows;
}

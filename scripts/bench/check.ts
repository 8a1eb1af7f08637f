import { cpSync } from "node:fs";
import { join } from "node:path";
import { checkout } from "../host/checkout.ts";
import { runClaudeCode } from "../host/peers.ts";
import { throwawayFolder } from "../host/profile.ts";
import { runCli } from "./cli.ts";
import { madeUpPackage } from "./plugins.ts";
import { medians, timed } from "./timing.ts";

/** Both programs on the same sound plugins, a new process each time. A failure of either ends the run. */
export async function compareCheck(): Promise<Record<string, Record<string, number>>> {
  const home = throwawayFolder();
  const hello = throwawayFolder();
  cpSync(join(checkout, "docs", "examples", "hello"), hello, { recursive: true });
  await runCli(["build", hello], home);

  const plugins = { "the hello example": hello, "200 files, 2 MB": madeUpPackage("big", 200, throwawayFolder()) };
  const rows: Record<string, Record<string, number>> = {};
  for (const [label, folder] of Object.entries(plugins)) {
    const { check, validate } = await medians({
      check: () => timed(() => runCli(["check", folder], home)),
      validate: () => timed(() => runClaudeCode(["plugin", "validate", folder], { home })),
    });
    rows[label] = { ms: Math.round(check), "claude plugin validate, ms": Math.round(validate) };
  }
  return rows;
}

import { execFile, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { builtCli } from "../host/checkout.ts";
import { cleanEnvironment } from "../host/environment.ts";

export interface Cost {
  readonly ms: number;
  readonly peakMb: number;
}

const reportPeak = fileURLToPath(new URL("peak.cjs", import.meta.url));

/** Runs the built CLI in a throwaway home, just as a peer is run. It rejects when that fails. */
export function runCli(words: readonly string[], home: string): Promise<unknown> {
  return promisify(execFile)(process.execPath, [builtCli, ...words], { cwd: home, env: cleanEnvironment(home) });
}

/** The same with its memory too. A failure would make its time meaningless, so it throws. */
export function costOf(words: readonly string[], home: string): Cost {
  const start = performance.now();
  const { status, stderr, output } = spawnSync(process.execPath, ["--require", reportPeak, builtCli, ...words], {
    cwd: home,
    env: cleanEnvironment(home),
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
  });
  const ms = performance.now() - start;
  // A report of errors in plugins has status 1 too, but goes to stdout.
  if (status === null || stderr !== "") throw new Error(`"${words.join(" ")}" failed: ${stderr}`);
  return { ms, peakMb: Number(output[3]) / 1024 };
}

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeCacheName, loadBundle } from "../../src/cli/bundle.ts";
import { checkout } from "../host/checkout.ts";
import { cleanEnvironment } from "../host/environment.ts";
import { throwawayFolder } from "../host/profile.ts";

/** Saves the CLI's bytecode. V8 compiles a function when it first runs, so the common commands are run first. */
export async function writeCodeCache(dist: string): Promise<void> {
  const { script, exports } = loadBundle(dist);
  const directory = throwawayFolder();
  for (const words of [
    ["install", join(checkout, "docs", "examples"), "--all", "--global"],
    ["list", "--global"],
    ["inspect"],
  ]) {
    const { exitCode, text } = await exports.execute(words, { directory, env: cleanEnvironment(directory) }, {});
    if (exitCode !== 0) throw new Error(`The built CLI failed at "${words.join(" ")}": ${text}`);
  }
  writeFileSync(join(dist, codeCacheName), script.createCachedData());
}

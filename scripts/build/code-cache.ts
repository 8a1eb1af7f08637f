import { cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeCacheFolder, codeCaches, loadBundle } from "../../src/cli/bundle.ts";
import { checkout } from "../host/checkout.ts";
import { cleanEnvironment } from "../host/environment.ts";
import { throwawayFolder } from "../host/profile.ts";

/** Each file holds the bytecode of its own command lines, and of those before. */
const rehearsals = {
  [codeCaches.light]: ["list --global", "list --json", "help", "version"],
  [codeCaches.full]: [
    "marketplace add examples",
    "install review@examples --global",
    "install examples --all --global",
    "list --global",
    // The second finds the cache that the first has left.
    "inspect examples",
    "inspect examples",
  ],
  [codeCaches.check]: ["check examples/hello", "check examples/review"],
};

/** Saves the CLI's bytecode. V8 compiles a function when it first runs, so the common commands are run first. */
export async function writeCodeCaches(dist: string): Promise<void> {
  const { script, exports } = loadBundle(dist, codeCaches.full);
  const folder = codeCacheFolder(dist);
  mkdirSync(folder, { recursive: true });
  const directory = throwawayFolder();
  copyAsMarketplace(join(checkout, "docs", "examples"), join(directory, "examples"));
  for (const [file, lines] of Object.entries(rehearsals)) {
    for (const line of lines) {
      const { exitCode, text } = await exports.execute(
        line.split(" "),
        { directory, env: cleanEnvironment(directory) },
        {},
      );
      if (exitCode !== 0) throw new Error(`The built CLI failed at "${line}": ${text}`);
    }
    writeFileSync(join(folder, file), script.createCachedData());
  }
}

function copyAsMarketplace(folder: string, market: string): void {
  const plugins = readdirSync(folder).map((name) => ({ name, source: `./${name}` }));
  cpSync(folder, market, { recursive: true });
  mkdirSync(join(market, ".claude-plugin"));
  writeFileSync(join(market, ".claude-plugin", "marketplace.json"), JSON.stringify({ name: "examples", plugins }));
}

import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Settings } from "../../src/generated/settings.ts";
import { checkout } from "./checkout.ts";
import { Location } from "./location.ts";
import type { Server } from "./server.ts";

let scratch: string | undefined;

/** A new folder that lasts until this script ends. */
export function throwawayFolder(): string {
  if (scratch === undefined) {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "oc-agent-plugins-")));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
    process.once("SIGINT", () => process.exit(130));
    scratch = folder;
  }
  return mkdtempSync(join(scratch, "folder-"));
}

/** npm runs a script in the package's root, and keeps the user's own directory in INIT_CWD. */
export function typedPath(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", path);
}

/** The config entry that loads other people's plugins without starting any of their servers. */
export function adapterWithoutServers(paths: readonly string[], options: Settings = {}): object {
  return { package: checkout, options: { ...options, discovery: { paths }, components: { mcp: false } } };
}

/** A new project directory with this config. OpenCode loads it on first use. */
export function newProject(server: Server, config: object): Location {
  const directory = throwawayFolder();
  writeFileSync(join(directory, "opencode.json"), JSON.stringify(config));
  return new Location(server, directory);
}

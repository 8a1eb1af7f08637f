import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** The repository's root. Once built, it is also a folder that OpenCode can load the adapter from. */
export const checkout = dirname(fileURLToPath(new URL("../../package.json", import.meta.url)));

export const builtCli = join(checkout, "dist", "cli.cjs");

export const adapterId = "oc-agent-plugins";

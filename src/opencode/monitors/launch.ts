import { mkdirSync } from "node:fs";
import type { Monitor } from "../../generated/catalog.ts";
import type { Launch } from "../../processes/run.ts";
import { scriptProgram } from "../../processes/script.ts";
import { tethered } from "../../processes/tether.ts";
import type { Owned } from "../findings.ts";

const longestComplaint = 500;

export function prepareLaunch({ command, variables, plugin }: Owned<Monitor>, cwd: string): Launch {
  if (Object.values(variables).includes(plugin.dataDirectory)) {
    mkdirSync(plugin.dataDirectory, { recursive: true, mode: 0o700 });
  }
  return tethered({ ...scriptProgram(command, variables), cwd, longestOutput: longestComplaint });
}

import { mkdirSync } from "node:fs";
import type { Monitor } from "../../generated/catalog.ts";
import type { Launch } from "../../processes/run.ts";
import { findShell, shellEnvironment } from "../../processes/shell.ts";
import { tethered } from "../../processes/tether.ts";
import { compileScript } from "../../prompt/shell/compile.ts";
import { templateOf } from "../../prompt/shell/template.ts";
import type { Owned } from "../findings.ts";

const longestComplaint = 500;

export function prepareLaunch({ command, variables, plugin }: Owned<Monitor>, cwd: string): Launch {
  if (Object.values(variables).includes(plugin.dataDirectory)) {
    mkdirSync(plugin.dataDirectory, { recursive: true, mode: 0o700 });
  }
  const template = templateOf({ text: command, slots: [] }, new Map(Object.entries(variables)));
  const { script, environment, refusal } = compileScript(template);
  return tethered({
    program: findShell(),
    // What cannot be taken apart runs as written, and finds its variables in the environment.
    args: ["-c", refusal === undefined ? script : command],
    env: { ...shellEnvironment(), ...variables, ...environment },
    cwd,
    longestOutput: longestComplaint,
  });
}

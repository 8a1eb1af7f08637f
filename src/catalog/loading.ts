import { type Findings, noFindings, refuse } from "../engine/entry.ts";
import { messageOf } from "../engine/errors.ts";
import type { Format } from "../engine/mapping.ts";
import type { Settings } from "../generated/settings.ts";
import type { Cache } from "./cache/index.ts";
import { PackageTooLarge } from "./files/folder.ts";
import type { Environment } from "./places.ts";
import type { Tracer } from "./tracer.ts";

/** What every step of one load shares. */
export interface Loading {
  /** The session's directory. */
  readonly directory: string;
  readonly env: Environment;
  readonly platform: NodeJS.Platform;
  readonly settings: Settings;
  /** The folder that holds the plugins' data directories. */
  readonly dataRoot: string;
  /** The folder of stored consent. Absent, only settings give any. */
  readonly consentStore?: string;
  readonly cache?: Cache;
  readonly findings: Findings;
  readonly tracer?: Tracer;
  isEnabled(format: Format): boolean;
}

/** Reads plugins under no one's settings, so that a source gives the same package to everyone on a team. */
export function impartialLoading(directory: string): Loading {
  const { platform } = process;
  return {
    directory,
    env: {},
    platform,
    settings: {},
    dataRoot: directory,
    findings: noFindings(),
    isEnabled: () => true,
  };
}

/** Runs work on one package, so that a limit or an unforeseen fault costs that package alone. */
export function guarded<Result>(path: string, findings: Findings, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof PackageTooLarge) {
      const message = `This package is over the limit of ${error.message}, so it is refused.`;
      return refuse(
        findings,
        "files/package-too-large",
        { file: path },
        message,
        "Remove what the plugin does not need.",
      );
    }
    const message = `Reading this package failed: ${messageOf(error)}`;
    return refuse(findings, "loader/failure", { file: path }, message, "Report this as a bug in oc-agent-plugins.");
  }
}

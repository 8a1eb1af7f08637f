import { existsSync } from "node:fs";
import { join } from "node:path";
import { configDirectory, type Environment, projectFolders } from "../places.ts";

/** A folder of managed packages, and what the manager keeps beside it. */
export interface Scope {
  readonly kind: "project" | "global";
  /** Where a relative source starts. */
  readonly base: string;
  readonly enabled: string;
  readonly disabled: string;
  readonly manager: string;
  readonly lockfile: string;
}

export const scopeNames = {
  host: ".opencode",
  enabled: "agent-plugins",
  disabled: ".agent-plugins-disabled",
  manager: ".agent-plugins-manager",
  lockfile: "agent-plugins.lock.json",
} as const;

export function globalScope(env: Environment): Scope {
  const config = configDirectory(env);
  return scopeIn(config, "global", config);
}

export function projectScope(project: string): Scope {
  return scopeIn(join(project, scopeNames.host), "project", project);
}

/** The nearest project folder that OpenCode is set up in, else the outermost. */
export function nearestProjectScope(directory: string): Scope {
  const folders = projectFolders(directory);
  const configured = folders.find((folder) => existsSync(join(folder, scopeNames.host)));
  return projectScope(configured ?? folders.at(-1) ?? directory);
}

/** What a command line needs in order to reach the scope. */
export function scopeFlag({ kind }: Scope): string {
  return kind === "global" ? " --global" : "";
}

function scopeIn(parent: string, kind: Scope["kind"], base: string): Scope {
  return {
    kind,
    base,
    enabled: join(parent, scopeNames.enabled),
    disabled: join(parent, scopeNames.disabled),
    manager: join(parent, scopeNames.manager),
    lockfile: join(parent, scopeNames.lockfile),
  };
}

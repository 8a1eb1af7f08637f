import { existsSync } from "node:fs";
import { join } from "node:path";
import { configDirectory, type Environment, projectFolders } from "../places.ts";
import { shellWord } from "../remedies/shell-word.ts";

/** A folder of managed packages, and what the manager keeps beside it. */
export interface Scope {
  readonly kind: "project" | "global";
  /** A command with no flag works on this one. */
  readonly isDefault?: boolean;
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

/** The scope of each project folder. The default is the nearest that OpenCode is set up in, else the outermost. */
export function projectScopes(folders: readonly string[]): Scope[] {
  const nearest = folders.find((folder) => existsSync(join(folder, scopeNames.host))) ?? folders.at(-1);
  return folders.map((folder) => ({ ...projectScope(folder), isDefault: folder === nearest }));
}

export function nearestProjectScope(directory: string): Scope {
  return projectScopes(projectFolders(directory)).find(({ isDefault }) => isDefault) ?? projectScope(directory);
}

/** What a command line needs in order to reach the scope. */
export function scopeFlag({ kind, isDefault, base }: Scope): string {
  if (isDefault) return "";
  return kind === "global" ? " --global" : ` --project ${shellWord(base)}`;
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

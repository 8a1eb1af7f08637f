import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { canonical, realPathOf, resolvesInside } from "./files/containment.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

// `||` throughout: an empty variable counts as unset.

export function homeDirectory(env: Environment): string {
  return (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
}

export function configDirectory(env: Environment): string {
  return resolve(
    env.OPENCODE_CONFIG_DIR || join(env.XDG_CONFIG_HOME || join(homeDirectory(env), ".config"), "opencode"),
  );
}

/** OpenCode's own data folder, which holds ours. */
export function hostDataDirectory(env: Environment): string {
  return resolve(env.XDG_DATA_HOME || join(homeDirectory(env), ".local", "share"), "opencode");
}

export function defaultDataDirectory(env: Environment): string {
  return join(hostDataDirectory(env), "agent-plugins");
}

export function cacheDirectory(env: Environment): string {
  return resolve(env.XDG_CACHE_HOME || join(homeDirectory(env), ".cache"), "oc-agent-plugins");
}

/** Whether the environment has put a folder of ours in the project. A project around the home has them all anyway. */
export function isAmongProjectFiles(folder: string, directory: string, env: Environment): boolean {
  const project = projectRoot(directory);
  return resolvesInside(project, folder) && !resolvesInside(project, homeDirectory(env));
}

/** The root of the repository around `directory`; outside Git, `directory` itself. */
export function projectRoot(directory: string): string {
  return projectFolders(directory).at(-1) ?? directory;
}

/** Each folder from `directory` up to its repository's root, nearest first; outside Git, `directory` alone. */
export function projectFolders(directory: string): string[] {
  const real = canonical(directory);
  const written = foldersToRepository(directory);
  // OpenCode keeps a path as it was given, and what lies above a link is not what lies above its target.
  const actual = real === directory ? undefined : foldersToRepository(real);
  const isAstray = actual?.some((folder, level) => !written?.[level] || realPathOf(written[level]) !== folder);
  return (isAstray ? actual : written) ?? [directory];
}

function foldersToRepository(directory: string): string[] | undefined {
  const folders: string[] = [];
  for (let folder = directory; ; folder = dirname(folder)) {
    folders.push(folder);
    if (existsSync(join(folder, ".git"))) return folders;
    if (dirname(folder) === folder) return undefined;
  }
}

/** Resolves a path as a user writes it in settings, where `~` is their home. */
export function resolveUserPath(path: string, base: string, env: Environment): string {
  return /^~(?:[/\\]|$)/.test(path) ? join(homeDirectory(env), path.slice(1)) : resolve(base, path);
}

import { readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { canonical } from "../files/containment.ts";
import { configDirectory, type Environment } from "../places.ts";

/** Where OpenCode looks for plugins. Each list is in its order of reading. */
export interface ConfigLocations {
  /** The directory and all that is above it. */
  readonly projectFolders: readonly string[];
  /** The global folder, each `.opencode` and an administrator's. */
  readonly configFolders: readonly string[];
  /** Folders whose children load with no entry. */
  readonly pluginFolders: readonly string[];
  readonly files: readonly string[];
  /** An administrator's files, which come after `OPENCODE_CONFIG_CONTENT`. */
  readonly systemFiles: readonly string[];
}

export function configFilesIn(folder: string): [json: string, jsonc: string] {
  return [join(folder, "opencode.json"), join(folder, "opencode.jsonc")];
}

export function pluginFoldersIn(folder: string): string[] {
  return [join(folder, "plugin"), join(folder, "plugins")];
}

export function configLocations(directory: string, env: Environment): ConfigLocations {
  const global = configDirectory(env);
  const system = systemDirectory(env);
  const shared = new Set([global, system, ...configFilesIn(global), ...configFilesIn(system)].map(canonical));
  const isProjects = (path: string): boolean => !shared.has(canonical(path));

  // Unlike plugin discovery, this search does not stop at the repository's root.
  const folders = readsProject(env) && isProjects(directory) ? foldersDownTo(resolve(directory)) : [];
  const dotFolders = folders.map((folder) => join(folder, ".opencode")).filter(isProjects);
  const configFolders = [global, ...dotFolders, system];
  return {
    projectFolders: folders,
    configFolders,
    pluginFolders: configFolders.flatMap(pluginFoldersIn),
    files: [
      ...configFilesIn(global),
      ...(env.OPENCODE_CONFIG ? [resolve(env.OPENCODE_CONFIG)] : []),
      ...folders.flatMap(configFilesIn).filter(isProjects),
      ...dotFolders.flatMap(configFilesIn),
    ],
    systemFiles: configFilesIn(system),
  };
}

/** The paths in a folder, sorted. None if it cannot be listed. */
export function childrenOf(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
  } catch {
    return [];
  }
}

export function isSwitchedOn(variable = ""): boolean {
  return /^(?:1|true)$/i.test(variable);
}

function readsProject(env: Environment): boolean {
  return !isSwitchedOn(env.OPENCODE_CONFIG_PROJECT_DISABLE ?? env.OPENCODE_DISABLE_PROJECT_CONFIG);
}

function foldersDownTo(folder: string): string[] {
  return dirname(folder) === folder ? [folder] : [...foldersDownTo(dirname(folder)), folder];
}

function systemDirectory(env: Environment): string {
  if (process.platform === "win32") return join(env.ProgramData || "C:\\ProgramData", "opencode");
  return process.platform === "darwin" ? "/Library/Application Support/opencode" : "/etc/opencode";
}

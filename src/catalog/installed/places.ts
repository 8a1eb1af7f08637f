import { isAbsolute, join, normalize } from "node:path";
import type { Installed } from "../../engine/mapping.ts";
import { type Environment, homeDirectory, resolveUserPath } from "../places.ts";

/** The folders that a mapping's places can start from, beside the tool's own. */
export const projectPlaces = ["project", "trusted-project", "repository"] as const;

/** What each start of a place stands for, by its spelling: `~` or `<name>`. */
export type Starts = ReadonlyMap<string, readonly string[]>;

export interface Place {
  readonly path: string;
  /** It counts only if the tool trusts this project folder. */
  readonly needsTrustOf?: string;
}

/** A tool's own folders, as its variables move them. */
export function toolFolders({ folders }: Installed, directory: string, env: Environment): Starts {
  const starts = new Map([["~", [homeDirectory(env)]]]);
  for (const [name, { variable, default: usual }] of Object.entries(folders)) {
    const moved = variable && env[variable];
    const paths = moved ? [resolveUserPath(moved, directory, env)] : expand(usual, starts).map(({ path }) => path);
    starts.set(`<${name}>`, paths);
  }
  return starts;
}

/** `projects` is nearest first. Places list them outermost first, since a later file wins. */
export function projectStarts(projects: readonly string[], repository: string): Starts {
  return new Map(
    projectPlaces.map((name) => [`<${name}>`, name === "repository" ? [repository] : projects.toReversed()]),
  );
}

export function expand(written: string, starts: Starts): Place[] {
  const [start = "", ...rest] = written.split("/");
  const folders = starts.get(start);
  // What is absolute only on another system is no place on this one.
  if (!folders)
    return isAbsolute(written) && (start !== "" || process.platform !== "win32") ? [{ path: normalize(written) }] : [];
  return folders.map((folder) => ({
    path: join(folder, ...rest),
    needsTrustOf: start === "<trusted-project>" ? folder : undefined,
  }));
}

import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Settings } from "../../generated/settings.ts";
import { globalScope, projectScopes, type Scope } from "../packages/scope.ts";
import { type Environment, homeDirectory, resolveUserPath } from "../places.ts";

export interface SearchPath {
  readonly path: string;
  /** Who named it. A standard path need not exist, and is never a plugin without a manifest. */
  readonly source: "standard" | "settings" | "request";
  /** The package manager installs here. */
  readonly scope?: Scope;
}

/** The search paths in order. `projects` is nearest first. */
export function searchPaths(projects: readonly string[], settings: Settings, env: Environment): SearchPath[] {
  const configured = (settings.discovery?.paths ?? []).flatMap((written) => {
    const paths = projects.map((project) => resolveUserPath(written, project, env));
    const present = paths.filter((path) => existsSync(path));
    return present.length > 0 ? present : paths.slice(0, 1);
  });
  return distinct([
    ...standardPaths(projects, env),
    ...configured.map((path): SearchPath => ({ path, source: "settings" })),
  ]);
}

export function requestedPaths(
  paths: readonly string[],
  directory: string,
  projects: readonly string[],
  env: Environment,
): SearchPath[] {
  const standard = standardPaths(projects, env).filter(({ path }) => existsSync(path));
  const resolved = paths.map((path) => resolve(directory, path));
  return distinct(
    resolved.map((path) => standard.find((search) => search.path === path) ?? { path, source: "request" }),
  );
}

function standardPaths(projects: readonly string[], env: Environment): SearchPath[] {
  const shared = (folder: string): SearchPath => ({ path: join(folder, ".agents", "plugins"), source: "standard" });
  const managed = (scope: Scope): SearchPath => ({ path: scope.enabled, source: "standard", scope });
  return [
    shared(homeDirectory(env)),
    managed(globalScope(env)),
    ...projects.map(shared),
    ...projectScopes(projects).map(managed),
  ];
}

function distinct(paths: readonly SearchPath[]): SearchPath[] {
  return paths.filter(({ path }, index) => paths.findIndex((other) => other.path === path) === index);
}

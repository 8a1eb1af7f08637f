import { existsSync, readdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isSearchable } from "../../src/catalog/discovery/bare.ts";
import { loadCatalog } from "../../src/catalog/load.ts";
import type { Diagnostic, Plugin } from "../../src/generated/catalog.ts";
import { formats } from "../../src/generated/formats.ts";

export interface Surveyed {
  readonly plugin: Plugin;
  readonly diagnostics: readonly Diagnostic[];
}

export interface Survey {
  readonly plugins: readonly Surveyed[];
  /** What was said about marketplaces and folders, rather than about one plugin. */
  readonly other: readonly Diagnostic[];
}

const manifests = formats.flatMap(({ manifest }) => manifest?.paths ?? []);

/**
 * Every plugin under a folder of repositories, with default settings and an empty environment. Each repository
 * loads alone, and then each manifest that it did not reach, so that none is hidden by a namesake.
 */
export function survey(folder: string): Survey {
  const plugins: Surveyed[] = [];
  const other: Diagnostic[] = [];
  const roots = new Set<string>();
  const add = (path: string): void => {
    const catalog = loadCatalog({ directory: tmpdir(), env: {}, options: {}, paths: [path] });
    const said = catalog.diagnostics.filter(({ rule }) => rule !== "discovery/shadowed");
    for (const plugin of catalog.plugins.filter(({ root }) => !roots.has(root))) {
      plugins.push({ plugin, diagnostics: said.filter((diagnostic) => diagnostic.plugin === plugin.name) });
    }
    for (const { root } of catalog.plugins) roots.add(root);
    other.push(...said.filter(({ plugin }) => plugin === undefined));
  };

  const repositories = repositoriesIn(realpathSync(folder));
  for (const repository of repositories) add(repository);
  for (const repository of repositories) {
    for (const root of manifestFolders(repository)) if (root !== repository && !roots.has(root)) add(root);
  }
  return { plugins, other };
}

function repositoriesIn(folder: string): string[] {
  const marketplaces = formats.flatMap(({ tables }) => tables.marketplace?.locate.default ?? []);
  return holdsAny(folder, [...manifests, ...marketplaces]) ? [folder] : subfolders(folder);
}

function manifestFolders(folder: string): string[] {
  return [...(holdsAny(folder, manifests) ? [folder] : []), ...subfolders(folder).flatMap(manifestFolders)];
}

function holdsAny(folder: string, paths: readonly string[]): boolean {
  return paths.some((path) => existsSync(join(folder, path)));
}

function subfolders(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && isSearchable(entry.name))
    .map(({ name }) => join(folder, name))
    .sort();
}

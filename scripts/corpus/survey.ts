import { existsSync, readdirSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isSearchable } from "../../src/catalog/discovery/bare.ts";
import { loadCatalog } from "../../src/catalog/load.ts";
import type { Format } from "../../src/engine/mapping.ts";
import type { Catalog, Diagnostic, Plugin } from "../../src/generated/catalog.ts";
import { formats } from "../../src/generated/formats.ts";
import type { Settings } from "../../src/generated/settings.ts";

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
 * Every plugin under a folder of repositories, with an empty environment. Each repository loads alone, and then
 * each manifest that it did not reach, so that none is hidden by a namesake.
 */
export function survey(folder: string, options: Settings = {}): Survey {
  const plugins: Surveyed[] = [];
  const other: Diagnostic[] = [];
  const roots = new Set<string>();
  const load = (path: string, settings = options): Catalog =>
    loadCatalog({ directory: tmpdir(), env: {}, options: settings, paths: [path] });
  const add = (catalog: Catalog): void => {
    const said = catalog.diagnostics.filter(({ rule }) => rule !== "discovery/shadowed");
    for (const plugin of catalog.plugins.filter(({ root }) => !roots.has(root))) {
      plugins.push({ plugin, diagnostics: said.filter((diagnostic) => diagnostic.plugin === plugin.name) });
    }
    for (const { root } of catalog.plugins) roots.add(root);
    other.push(...said.filter(({ plugin }) => plugin === undefined));
  };

  const repositories = repositoriesIn(realpathSync(folder));
  for (const repository of repositories) add(load(repository));
  for (const repository of repositories) {
    // A manifest that names no format is read only by way of its marketplace, so that one's namesakes step aside.
    for (const format of formats.filter((each) => each.manifest?.lastResort && holdsAny(repository, listsOf(each)))) {
      const rivals = formats.filter((other) => other !== format && other.tables.marketplace);
      const off = Object.fromEntries(rivals.map(({ name }) => [name, false]));
      const {
        plugins: found,
        diagnostics,
        ...rest
      } = load(repository, { ...options, formats: { ...options.formats, ...off } });
      const own = found.filter((plugin) => plugin.format === format.name);
      add({ ...rest, plugins: own, diagnostics: diagnostics.filter(({ plugin }) => plugin !== undefined) });
    }
    for (const root of manifestFolders(repository)) if (root !== repository && !roots.has(root)) add(load(root));
  }
  return { plugins, other };
}

function repositoriesIn(folder: string): string[] {
  return holdsAny(folder, [...manifests, ...formats.flatMap(listsOf)]) ? [folder] : subfolders(folder);
}

function listsOf({ tables }: Format): readonly string[] {
  return tables.marketplace?.locate.default ?? [];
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

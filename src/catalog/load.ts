import { resolve } from "node:path";
import { noFindings } from "../engine/entry.ts";
import { compact, own } from "../engine/values.ts";
import type { Catalog } from "../generated/catalog.ts";
import { Cache } from "./cache/index.ts";
import { candidatesIn } from "./discovery/search.ts";
import { requestedPaths, searchPaths } from "./discovery/search-paths.ts";
import { installedCandidates, installedTools } from "./installed/index.ts";
import { guarded, type Loading } from "./loading.ts";
import { defaultDataDirectory, type Environment, projectFolders, resolveUserPath } from "./places.ts";
import { loadPlugins } from "./plugins/roster.ts";
import { readSettings } from "./settings.ts";
import type { Tracer } from "./tracer.ts";
import { consentStoreFor } from "./trust/store.ts";

export interface LoadRequest {
  /** The session's directory. */
  readonly directory: string;
  /** Takes `directory` alone as the project, without its parents. */
  readonly exactProject?: boolean;
  readonly env: Environment;
  /** The adapter's options as the host gave them. Absent, they are read from OpenCode's config files. */
  readonly options?: unknown;
  /** Searches these paths instead of the usual ones and other tools' plugins. */
  readonly paths?: readonly string[];
  /** Reads just the plugins of these names. */
  readonly only?: readonly string[];
  /** Formats to switch off, beyond those that the settings do. */
  readonly withoutFormats?: readonly string[];
  /** Keeps every entry as it was written, which only `explain` needs. */
  readonly tracer?: Tracer;
  /** Uses the cache, and brings it up to date. The catalog is the same either way. */
  readonly isCached?: boolean;
}

/** Finds and reads every plugin. It runs nothing and writes only the cache; each fault becomes a diagnostic. */
export function loadCatalog(request: LoadRequest): Catalog {
  const { env, paths, withoutFormats = [] } = request;
  const directory = resolve(request.directory);
  const findings = noFindings();
  const settings = readSettings(request.options, directory, env, findings);
  if (!settings) return { plugins: [], searched: [], diagnostics: findings.diagnostics.map(compact), trace: [] };

  const projects = request.exactProject ? [directory] : projectFolders(directory);
  const dataDir = settings.storage?.dataDir;
  const loading: Loading = {
    directory,
    env,
    platform: process.platform,
    settings,
    dataRoot: dataDir ? resolveUserPath(dataDir, projects.at(-1) ?? directory, env) : defaultDataDirectory(env),
    consentStore: consentStoreFor(directory, env),
    findings,
    tracer: request.tracer,
    isEnabled: ({ name }) => own(settings.formats, name) !== false && !withoutFormats.includes(name),
  };

  const searched = paths?.length
    ? requestedPaths(paths, directory, projects, env)
    : searchPaths(projects, settings, env);
  const tools = paths?.length ? [] : installedTools(projects, loading);
  const candidates = [
    ...searched.flatMap((search) => guarded(search.path, findings, () => candidatesIn(search, loading)) ?? []),
    ...tools.flatMap((tool) => guarded(tool.home, findings, () => installedCandidates(tool)) ?? []),
  ];
  // A load of some plugins would drop the others' results, and a tracer must see each entry being mapped.
  const isCached = request.isCached && !request.only && !request.tracer;
  const cache = isCached ? Cache.open(directory, env, candidates) : undefined;
  const plugins = loadPlugins(candidates, { ...loading, cache }, request.only);
  cache?.save();
  return {
    plugins,
    searched: [...searched.map(({ path }) => path), ...tools.map(({ home }) => home)],
    diagnostics: findings.diagnostics.map(compact),
    trace: findings.trace,
  };
}

import { realPathOf } from "../catalog/files/containment.ts";
import { type LoadRequest, loadCatalog } from "../catalog/load.ts";
import { hasReceipt } from "../catalog/packages/receipt.ts";
import type { Catalog, Diagnostic, Plugin } from "../generated/catalog.ts";
import type { Job } from "./caller.ts";
import { findInstalled } from "./entries.ts";
import type { Placed } from "./placing/place.ts";

/** What OpenCode would load in the job's project. */
export function catalogFor(
  job: Job,
  request: Pick<LoadRequest, "paths" | "only" | "withoutFormats" | "tracer" | "isCached"> = {},
): Catalog {
  const { directory, project, env, options } = job;
  return loadCatalog({
    directory: project ?? directory,
    exactProject: project !== undefined,
    env,
    options,
    isCached: true,
    ...request,
  });
}

/** Throws when a bad setting has kept every plugin out of the catalog. */
export function requireSettings(catalog: Catalog): Catalog {
  const fault = catalog.diagnostics.find(({ rule, severity }) => rule.startsWith("settings/") && severity === "error");
  if (fault) throw new Error(`${fault.message} ${fault.remedy}`);
  return catalog;
}

/** The part of a catalog that is about these packages, with what the manager has to say about them. */
export function catalogOf(
  packages: readonly Placed[],
  notes: readonly Diagnostic[],
  job: Job,
  catalog = catalogFor(job, { only: packages.map(({ name }) => name) }),
): Catalog {
  const names = new Set<string | undefined>(packages.map(({ name }) => name));
  const directories = new Set(packages.map(({ directory }) => realPathOf(directory)));
  const isRelevant = ({ rule, plugin, severity }: Diagnostic): boolean =>
    severity !== "info" && (names.has(plugin) || rule.startsWith("settings/"));
  return {
    ...catalog,
    plugins: catalog.plugins.filter(({ root }) => directories.has(realPathOf(root))),
    diagnostics: [...catalog.diagnostics.filter(isRelevant), ...packages.flatMap(({ warnings }) => warnings), ...notes],
  };
}

/** A plugin that the user put somewhere, by its own name or by that of its folder in the scope. */
export function unmanagedPlugin(name: string, job: Job): Plugin | undefined {
  const inScope = findInstalled(job.scope, name);
  if (inScope) return catalogFor(job, { paths: [inScope.directory] }).plugins[0];
  return catalogFor(job, { only: [name] }).plugins.find(({ root }) => !hasReceipt(root));
}

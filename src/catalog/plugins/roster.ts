import type { Plugin } from "../../generated/catalog.ts";
import { chooseStyle } from "../components/style-choice.ts";
import type { Candidate } from "../discovery/candidate.ts";
import { guarded, type Loading } from "../loading.ts";
import { safePluginName } from "../names.ts";
import { type Identity, identify } from "./identity.ts";
import { isEmpty, loadPlugin } from "./plugin.ts";

/** Decides which candidates are plugins, and loads those in order. `only` names the ones worth reading. */
export function loadPlugins(candidates: readonly Candidate[], loading: Loading, only?: readonly string[]): Plugin[] {
  const { findings } = loading;
  const identities = identifyAll(candidates, loading);
  const wanted = only && new Set(only);
  const unread = new Set(identities.map(({ name }) => name).filter((name) => wanted && !wanted.has(name)));
  const holders = new Map<string, Plugin>();
  const serverNames = new Map<string, string>();
  const loaded: [Plugin, Identity][] = [];

  for (const identity of identities.filter(({ name }) => !unread.has(name))) {
    const { name, candidate, owner } = identity;
    const holder = holders.get(name);
    if (holder && !owner.isBroken) {
      if (!candidate.isUnlistedRoot) reportShadowed(identity, holder, loading);
      continue;
    }
    const plugin = loadPlugin(identity, { ...loading, findings: identity.findings }, serverNames);
    if (candidate.isUnlistedRoot && plugin.status === "ready" && isEmpty(plugin)) continue;
    // A broken copy must not cost a working one its place.
    if (plugin.status !== "rejected") holders.set(name, plugin);
    loaded.push([plugin, identity]);
  }

  const isLoaded = (name: string): boolean =>
    unread.has(name) || (holders.get(name)?.status ?? "disabled") !== "disabled";
  const plugins = loaded.map(([plugin, identity]) => {
    if (plugin.status !== "disabled") reportUnmetDependencies(identity, isLoaded);
    for (const diagnostic of identity.findings.diagnostics)
      findings.diagnostics.push({ ...diagnostic, plugin: plugin.name });
    for (const step of identity.findings.trace) findings.trace.push(step);
    return plugin;
  });
  chooseStyle(plugins, loading, unread);
  return plugins;
}

/** The distinct plugins among the candidates, with their names. */
export function identifyAll(candidates: readonly Candidate[], loading: Loading): Identity[] {
  return distinct(
    candidates.flatMap(
      (candidate) => guarded(candidate.folder.path, loading.findings, () => identify(candidate, loading)) ?? [],
    ),
  );
}

/** A plugin is a real folder plus the entry, if any, that defines its components. */
function distinct(identities: readonly Identity[]): Identity[] {
  const byFolder = new Map<string, Map<string | undefined, Identity>>();
  for (const identity of identities) {
    const { folder, listing } = identity.candidate;
    const variants = byFolder.get(folder.path) ?? new Map<string | undefined, Identity>();
    const entry = definesComponents(identity) ? listing?.name : undefined;
    byFolder.set(folder.path, variants.has(entry) ? variants : variants.set(entry, identity));
  }
  return identities.flatMap((identity) => {
    const { folder, listing } = identity.candidate;
    const variants = byFolder.get(folder.path) ?? new Map();
    const entry = definesComponents(identity) ? listing?.name : undefined;
    if (variants.get(entry) !== identity) return [];
    // Entries that share a folder would share its manifest's name too, and shadow one another.
    const isOneOfSeveral = entry !== undefined && variants.size - Number(variants.has(undefined)) > 1;
    return [isOneOfSeveral ? { ...identity, name: safePluginName(entry) } : identity];
  });
}

function definesComponents({ owner }: Identity): boolean {
  return owner.listed?.fields.declares !== undefined;
}

function reportShadowed({ name, candidate }: Identity, holder: Plugin, { findings }: Loading): void {
  if (holder.root === candidate.folder.path) return;
  findings.diagnostics.push({
    rule: "discovery/shadowed",
    // One plugin installed in several tools is no mistake.
    severity: candidate.installation ? "info" : "warning",
    plugin: name,
    file: candidate.folder.path,
    message: "This copy is shadowed by an earlier plugin of the same name, and does not load.",
    remedy: candidate.installation
      ? `To use this copy, uninstall the one at ${holder.root}.`
      : `Remove this copy, or the one at ${holder.root}.`,
  });
}

function reportUnmetDependencies({ owner, findings }: Identity, isLoaded: (name: string) => boolean): void {
  const manifest = [owner.manifest, owner.listed].find((candidate) => candidate?.fields.dependencies);
  for (const dependency of manifest?.fields.dependencies ?? []) {
    if (isLoaded(dependency.split("@")[0] ?? "")) continue;
    findings.diagnostics.push({
      rule: "manifest/dependency",
      severity: "warning",
      file: manifest?.file,
      line: manifest?.trace.find(({ target }) => target === "dependencies")?.line,
      message: `It depends on ${dependency}, which is not loaded.`,
      remedy: `Install ${dependency}, or enable it.`,
    });
  }
}

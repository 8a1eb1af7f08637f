import { join } from "node:path";
import { bareFormats } from "../../catalog/discovery/bare.ts";
import type { Candidate } from "../../catalog/discovery/candidate.ts";
import { isMarketplace, listedCandidates } from "../../catalog/discovery/marketplaces.ts";
import { readJson } from "../../catalog/files/read.ts";
import { guarded, type Loading } from "../../catalog/loading.ts";
import type { Identity } from "../../catalog/plugins/identity.ts";
import { identifyAll } from "../../catalog/plugins/roster.ts";
import { sharingFrontmatter } from "../../documents/markdown.ts";
import { refuse } from "../../engine/entry.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import { formats } from "../../generated/formats.ts";
import type { Settings } from "../../generated/settings.ts";
import { buildAdvice, placeOf, sections } from "../formats.ts";
import { objectionsTo, toDiagnostic } from "../host-rules.ts";
import { pluginsIn } from "../repository.ts";
import { distinct, neutralLoading } from "../workspace.ts";
import { credentialsIn } from "./credentials.ts";
import { openCodeView, type Verdict, type View, verdictOf } from "./hosts.ts";
import { staleCopies, staleMarketplaces } from "./stale.ts";
import { vendorView } from "./vendor-view.ts";

export interface Checked {
  readonly name: string;
  readonly format: string;
  readonly root: string;
  readonly hosts: readonly Verdict[];
}

export interface Checkup {
  readonly plugins: readonly Checked[];
  readonly diagnostics: readonly Diagnostic[];
}

/** Checks a plugin, or a repository with its marketplaces and each of its plugins. It runs and writes nothing. */
export function checkFolder(root: Candidate, policy: Settings["policy"]): Checkup {
  const { folder } = root;
  const loading = neutralLoading(folder.path, policy);
  const { findings } = loading;
  const identities = identifyAll(guarded(folder.path, findings, () => candidatesIn(root, loading)) ?? [], loading);
  const roots = [...new Set(identities.map(({ candidate }) => candidate.folder.path))];
  const plugins = identities.flatMap(
    (identity) =>
      guarded(identity.candidate.folder.path, findings, () =>
        sharingFrontmatter(() => checkPlugin(identity, roots, loading)),
      ) ?? [],
  );
  guarded(folder.path, findings, () => checkMarketplaces(root, loading));
  if (identities.length === 0 && !isMarketplace(folder)) {
    const remedy = `Name a plugin's folder, or start a plugin here with "oc-agent-plugins init".`;
    refuse(findings, "check/no-plugin", { file: folder.path }, "This folder holds no plugin.", remedy);
  }
  return { plugins, diagnostics: distinct(findings.diagnostics).filter(({ severity }) => severity !== "info") };
}

function candidatesIn(root: Candidate, loading: Loading): Candidate[] {
  const { folder, manifests } = root;
  if (isMarketplace(folder)) return [...listedCandidates(folder, loading), ...pluginsIn(root)];
  const found = manifests.length > 0 ? [root] : pluginsIn(root);
  return found.length === 0 && bareFormats(folder).length > 0 ? [root] : found;
}

function checkPlugin(identity: Identity, roots: readonly string[], loading: Loading): Checked {
  const { name, candidate, owner } = identity;
  const { folder } = candidate;
  const vendors = sections("host").map((host): [View, string | undefined] => [
    vendorView(host, identity),
    buildAdvice(host.format, owner.format),
  ]);
  const home = openCodeView(identity, loading);
  const views = [home, ...vendors.map(([view]) => view)];

  const configs = [
    ...views.flatMap(({ files, diagnostics }) => [...files, ...diagnostics.map(({ file }) => file)]),
    ...formats.map((format) => join(folder.path, placeOf("mcp", format))),
  ];
  const diagnostics = [
    ...views.flatMap((view) => (view.isIntended ? view.diagnostics : [])),
    ...staleCopies(candidate),
    // A plugin that lies inside this one is searched in its own turn.
    ...credentialsIn(folder, new Set(configs), new Set(roots.filter((path) => path !== folder.path))),
  ];
  for (const diagnostic of diagnostics) loading.findings.diagnostics.push({ ...diagnostic, plugin: name });

  const shipped = new Set(views.flatMap(({ found }) => found));
  const hosts = [verdictOf(home, shipped), ...vendors.map(([view, advice]) => verdictOf(view, shipped, advice))];
  return { name, format: owner.format.name, root: folder.path, hosts };
}

function checkMarketplaces(root: Candidate, { findings }: Loading): void {
  for (const host of sections("host")) {
    const item = host.format.tables.marketplace && root.folder.find(placeOf("marketplace", host.format));
    const document = item && readJson(root.folder, item, findings);
    if (document) findings.diagnostics.push(...objectionsTo(document, "marketplace", host).map(toDiagnostic));
  }
  findings.diagnostics.push(...staleMarketplaces(root));
}

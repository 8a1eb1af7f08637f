import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { refuse } from "../../engine/entry.ts";
import { formats } from "../../generated/formats.ts";
import { defaultLocations } from "../entries/locations.ts";
import { reportFault } from "../files/faults.ts";
import { type Folder, unlistable } from "../files/folder.ts";
import { guarded, type Loading } from "../loading.ts";
import { hasReceipt } from "../packages/receipt.ts";
import { bareFormats, isSearchable, pluginBeneath } from "./bare.ts";
import { type Candidate, soleCandidate } from "./candidate.ts";
import { isMarketplace, listedCandidates } from "./marketplaces.ts";
import type { SearchPath } from "./search-paths.ts";
import { disabledSnapshots, reportMissingPackages, snapshotCandidates } from "./snapshots.ts";
import { reportUnfetched } from "./submodules.ts";

/** The candidates in one search path: itself, what it lists, or the same of its children. */
export function candidatesIn(search: SearchPath, loading: Loading): Candidate[] {
  const { scope } = search;
  const present = presentIn(search, loading);
  if (!scope) return present;
  reportMissingPackages(scope, loading.findings);
  return [...present, ...disabledSnapshots(scope, loading.findings)];
}

function presentIn({ path, source }: SearchPath, loading: Loading): Candidate[] {
  const place = soleCandidate(path, path);
  if (!place) {
    if (source !== "standard") reportAbsent(path, source, loading);
    return [];
  }
  if (isMarked(place)) return markedCandidates(place, loading);

  const children = childrenOf(place, loading);
  if (children.length === 0 && reportUnfetched(place, loading.findings)) return [];
  if (source !== "standard" && isOnePlugin(place, children)) return [place];
  if (source !== "standard" && children.length === 0) reportEmpty(place, loading);
  return children.flatMap(
    (child) => guarded(child.folder.path, loading.findings, () => childCandidates(child, loading)) ?? [],
  );
}

function isMarked({ folder, manifests }: Candidate): boolean {
  return manifests.length > 0 || isMarketplace(folder) || hasReceipt(folder.path);
}

/** The user put these children here, so unlike a plugin's own links, theirs may lead anywhere. */
function childrenOf({ folder, origin }: Candidate, { findings }: Loading): Candidate[] {
  return [...folder.children()].flatMap((item) => {
    const isBroken = item.type === "fault" && (item.name === unlistable || !existsSync(item.path));
    if (isBroken) return reportFault(findings, item.fault, { file: item.path, line: 1 }) ?? [];
    return (isSearchable(item.name) && guarded(item.path, findings, () => soleCandidate(item.path, origin))) || [];
  });
}

/** Whether an unmarked search path is itself a plugin, rather than a folder of them. */
function isOnePlugin({ folder }: Candidate, children: readonly Candidate[]): boolean {
  if (children.some(isMarked) || pluginBeneath(folder)) return false;
  const [format] = bareFormats(folder);
  // A format that finds its entries at any depth also finds those of plugins that have no manifest.
  return format !== undefined && !children.some((child) => outranks(child.folder, folder, format.priority));
}

function outranks(child: Folder, parent: Folder, priority: number): boolean {
  const [format] = bareFormats(child);
  if (!format || format.priority >= priority) return false;
  const tables = Object.values(format.tables);
  const isEntryItself = tables.some(({ locate }) => locate.fallback && child.find(locate.fallback));
  return !isEntryItself && !tables.some((table) => defaultLocations(parent, table).length > 0);
}

function childCandidates(child: Candidate, loading: Loading): Candidate[] {
  if (isMarked(child)) return markedCandidates(child, loading);
  const beneath = pluginBeneath(child.folder);
  if (!beneath && bareFormats(child.folder).length > 0) return [child];
  if (!reportUnfetched(child, loading.findings)) reportEmpty(child, loading, beneath && dirname(beneath.path));
  return [];
}

function markedCandidates(place: Candidate, loading: Loading): Candidate[] {
  if (hasReceipt(place.folder.path)) return snapshotCandidates(place, loading.findings);
  if (!isMarketplace(place.folder)) return [place];
  const listed = listedCandidates(place.folder, loading);
  const isRootUnlisted = place.manifests.length > 0 && !listed.some(({ listing }) => listing?.isMarketplaceRoot);
  const present = listed.filter((candidate) => !reportUnfetched(candidate, loading.findings));
  return isRootUnlisted ? [...present, { ...place, isUnlistedRoot: true }] : present;
}

function reportAbsent(path: string, source: SearchPath["source"], { findings }: Loading): void {
  const message = "This search path is not a folder.";
  if (source === "request")
    refuse(
      findings,
      "discovery/absent",
      { file: path },
      message,
      "Give the folder of a plugin, a marketplace or several plugins.",
    );
  else
    findings.diagnostics.push({
      rule: "discovery/absent",
      severity: "warning",
      file: path,
      message,
      remedy: "Correct or remove it in `discovery.paths`.",
    });
}

function reportEmpty({ folder }: Candidate, { findings }: Loading, deeper?: string): void {
  const manifests = formats.flatMap(({ manifest }) => manifest?.paths ?? []);
  findings.diagnostics.push({
    rule: "discovery/no-plugin",
    file: folder.path,
    ...(deeper
      ? {
          severity: "warning",
          message: "The plugins in this folder lie too deep to be found.",
          remedy: `Add ${deeper} to \`discovery.paths\`.`,
        }
      : {
          severity: "info",
          message: "This folder holds no plugin.",
          remedy: `A plugin has skills, or one of ${manifests.join(", ")}.`,
        }),
  });
}

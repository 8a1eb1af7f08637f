import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { refuse } from "../../engine/entry.ts";
import { formats } from "../../generated/formats.ts";
import { defaultLocations } from "../entries/locations.ts";
import { reportFault } from "../files/faults.ts";
import { Folder, unlistable } from "../files/folder.ts";
import { guarded, type Loading } from "../loading.ts";
import { bareFormats, isSearchable, pluginBeneath } from "./bare.ts";
import { type ManifestFile, manifestsIn } from "./manifests.ts";
import { isMarketplace, type Listing, listingsIn } from "./marketplaces.ts";
import type { SearchPath } from "./search-paths.ts";

/** A folder that may be a plugin, with the way that led to it. */
export interface Candidate {
  readonly folder: Folder;
  /** Its name as the user sees it, which for a link is the link's. */
  readonly folderName: string;
  readonly origin: string;
  readonly manifests: readonly ManifestFile[];
  readonly listing?: Listing;
  /** A marketplace's own root that no entry lists: a plugin only if it has components. */
  readonly isUnlistedRoot?: boolean;
}

type Place = Omit<Candidate, "listing" | "isUnlistedRoot">;

/** The candidates in one search path: itself, what it lists, or the same of its children. */
export function candidatesIn({ path, source }: SearchPath, loading: Loading): Candidate[] {
  const place = placeAt(path, path);
  if (!place) {
    if (source !== "standard") reportAbsent(path, source, loading);
    return [];
  }
  if (isMarked(place)) return markedCandidates(place, loading);

  const children = childrenOf(place, loading);
  if (source !== "standard" && isOnePlugin(place, children)) return [place];
  if (source !== "standard" && children.length === 0) reportEmpty(place, loading);
  return children.flatMap(
    (child) => guarded(child.folder.path, loading.findings, () => childCandidates(child, loading)) ?? [],
  );
}

function placeAt(path: string, origin: string): Place | undefined {
  const folder = Folder.open(path);
  return folder && { folder, folderName: basename(path), origin, manifests: manifestsIn(folder) };
}

function isMarked({ folder, manifests }: Place): boolean {
  return manifests.length > 0 || isMarketplace(folder);
}

/** The user put these children here, so unlike a plugin's own links, theirs may lead anywhere. */
function childrenOf({ folder, origin }: Place, { findings }: Loading): Place[] {
  return [...folder.children()].flatMap((item) => {
    const isBroken = item.type === "fault" && (item.name === unlistable || !existsSync(item.path));
    if (isBroken) return reportFault(findings, item.fault, { file: item.path, line: 1 }) ?? [];
    return (isSearchable(item.name) && guarded(item.path, findings, () => placeAt(item.path, origin))) || [];
  });
}

/** Whether an unmarked search path is itself a plugin, rather than a folder of them. */
function isOnePlugin({ folder }: Place, children: readonly Place[]): boolean {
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

function childCandidates(child: Place, loading: Loading): Candidate[] {
  if (isMarked(child)) return markedCandidates(child, loading);
  const beneath = pluginBeneath(child.folder);
  if (!beneath && bareFormats(child.folder).length > 0) return [child];
  reportEmpty(child, loading, beneath && dirname(beneath.path));
  return [];
}

function markedCandidates(place: Place, loading: Loading): Candidate[] {
  if (!isMarketplace(place.folder)) return [place];
  const listed = listingsIn(place.folder, loading).flatMap((listing): Candidate[] => {
    const { directory, entry } = listing;
    const found = guarded(directory.path, loading.findings, () => placeAt(directory.path, entry.file));
    return found ? [{ ...found, listing }] : [];
  });
  const isRootUnlisted = place.manifests.length > 0 && !listed.some(({ listing }) => listing?.isMarketplaceRoot);
  return isRootUnlisted ? [...listed, { ...place, isUnlistedRoot: true }] : listed;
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

function reportEmpty({ folder }: Place, { findings }: Loading, deeper?: string): void {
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

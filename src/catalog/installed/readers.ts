import { isAbsolute, join } from "node:path";
import { entryAt, noFindings } from "../../engine/entry.ts";
import type { Format } from "../../engine/mapping.ts";
import type { CopyRecord, MarketplaceRecord } from "../../generated/catalog.ts";
import type { Reader } from "../../generated/mapping.ts";
import { isSearchable } from "../discovery/bare.ts";
import { type Candidate, soleCandidate } from "../discovery/candidate.ts";
import {
  entriesIn,
  isRemote,
  type Listed,
  type Listing,
  listingOf,
  localCandidate,
} from "../discovery/marketplaces.ts";
import { candidatesIn } from "../discovery/search.ts";
import { Folder } from "../files/folder.ts";
import { guarded } from "../loading.ts";
import { readAs } from "../plugins/reading.ts";
import { Installation } from "./installation.ts";
import { repositoryOf } from "./repository.ts";
import type { StateRecord, ToolState } from "./state.ts";
import type { Switch } from "./switches.ts";
import { compareVersions } from "./versions.ts";

/** A reader finds the folder of a plugin that is switched on, or lists the plugins that need no switch. */
interface Way {
  find?(plugin: Switch, reader: Reader, state: ToolState): Candidate | undefined;
  list?(reader: Reader, state: ToolState, switches: ReadonlyMap<string, Switch>): Candidate[];
}

/** The functions that a mapping's `readers` select. */
export const readers: Readonly<Record<Reader["use"], Way>> = {
  "local-marketplace": { find: inLocalMarketplace },
  "recorded-copy": { find: recordedCopy },
  "newest-version": { find: newestVersion },
  "manifest-folders": { list: manifestFolders },
  "search-path": { list: searchPath },
};

function inLocalMarketplace(plugin: Switch, _: Reader, state: ToolState): Candidate | undefined {
  const marketplace = marketplaceOf(plugin, state);
  const found = marketplace?.isLocal ? entryIn(marketplace, plugin, state) : undefined;
  return found && !isRemote(found.listed)
    ? localCandidate(found.listed, found.folder, state.loading.findings)
    : undefined;
}

/** The first record that applies wins, whatever its scope or version, as in the tool itself. */
function recordedCopy(plugin: Switch, _: Reader, state: ToolState): Candidate | undefined {
  for (const copy of state.records("copies")) {
    const { plugin: id, path, project } = copy.fields;
    if (id !== plugin.id || copy.isBroken || !isAbsolute(path)) continue;
    if (project !== undefined && repositoryOf(project) !== state.repository) continue;
    const candidate = soleCandidate(path, state.home);
    if (candidate) return { ...candidate, listing: listingFor(copy, plugin, state) };
  }
  return undefined;
}

function newestVersion({ name, marketplace }: Switch, reader: Reader, state: ToolState): Candidate | undefined {
  const versions = state
    .places(reader.in)
    .filter((place) => state.counts(place))
    .flatMap(({ path }) => foldersIn(join(path, marketplace, name), state))
    .sort((a, b) => compareVersions(b.folderName, a.folderName));
  return versions.find(({ folderName }) => folderName === reader.prefer) ?? versions[0];
}

function manifestFolders(reader: Reader, state: ToolState, switches: ReadonlyMap<string, Switch>): Candidate[] {
  const { format, loading } = state;
  return state.places(reader.in).flatMap((place) =>
    foldersIn(place.path, state).flatMap((candidate) => {
      if (!candidate.manifests.some((manifest) => manifest.format.name === format.name) || !state.counts(place))
        return [];
      const name = readAs(format, candidate, loading, noFindings()).name ?? candidate.folderName;
      const id = `${name}@${reader.marketplace}`;
      const isOn = switches.get(id)?.isOn;
      return isOn === false
        ? []
        : [{ ...candidate, origin: place.path, installation: new Installation(state, id, isOn) }];
    }),
  );
}

function searchPath(reader: Reader, state: ToolState): Candidate[] {
  return state
    .places(reader.in)
    .filter((place) => state.counts(place))
    .flatMap(({ path }) => candidatesIn({ path, source: "standard" }, state.loading))
    .map((candidate) => ({ ...candidate, installation: new Installation(state) }));
}

function foldersIn(path: string, { home, loading }: ToolState): Candidate[] {
  return [...(Folder.open(path)?.children() ?? [])].flatMap(
    (item) =>
      (isSearchable(item.name) && guarded(item.path, loading.findings, () => soleCandidate(item.path, home))) || [],
  );
}

/** A record from an older release of the tool keeps no entry, so the marketplace's stands in. */
function listingFor({ fields, source, trace }: StateRecord<CopyRecord>, plugin: Switch, state: ToolState): Listing {
  const found = fields.entry ? undefined : entryIn(marketplaceOf(plugin, state), plugin, state);
  if (found) return listingOf(found.listed, /^\.\/?$/.test(found.listed.fields.source ?? ""));
  const keys = trace.find(({ target }) => target === "entry")?.field.split(".") ?? [];
  const entry = entryAt(source, keys, fields.entry ?? {});
  return { name: plugin.name, format: state.format, entry, isMarketplaceRoot: fields.isMarketplaceRoot ?? false };
}

function marketplaceOf({ marketplace }: Switch, state: ToolState): MarketplaceRecord | undefined {
  return state.records("marketplaces").findLast(({ fields, isBroken }) => fields.name === marketplace && !isBroken)
    ?.fields;
}

const marketplaceEntries = new WeakMap<MarketplaceRecord, readonly Listed[]>();

function entryIn(
  marketplace: MarketplaceRecord | undefined,
  { name }: Switch,
  { format, loading }: ToolState,
): { folder: Folder; listed: Listed } | undefined {
  const folder = marketplace?.path && isAbsolute(marketplace.path) ? Folder.open(marketplace.path) : undefined;
  if (!marketplace || !folder) return undefined;
  // The tool's own file comes first, and the faults of entries that nobody installed are no concern here.
  const quiet = { ...loading, findings: noFindings(), isEnabled: (other: Format) => other === format };
  const entries = marketplaceEntries.get(marketplace) ?? entriesIn(folder, quiet);
  marketplaceEntries.set(marketplace, entries);
  const listed = entries.find(({ fields }) => fields.name === name);
  return listed && { folder, listed };
}

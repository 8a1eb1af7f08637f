import type { Listing } from "../../catalog/discovery/marketplaces.ts";
import { isFolderName } from "../../catalog/packages/stored.ts";
import type { Identity } from "../../catalog/plugins/identity.ts";
import { respell } from "../../engine/keys.ts";
import { isPath, keysOf } from "../../engine/select.ts";
import { compact, isRecord } from "../../engine/values.ts";
import type { ManifestFields } from "../../generated/catalog.ts";
import type { Origin, StoredListing } from "../../generated/packages.ts";
import type { Caller } from "../caller.ts";
import { errorsIn, inChosenFormat } from "./reading.ts";
import type { Site } from "./tree.ts";

/** One plugin's files, ready to be copied. */
export interface Package {
  readonly name: string;
  readonly site: Site;
  readonly version?: string;
  readonly listing?: StoredListing;
  /** Each is `name` or `name@marketplace`. */
  readonly dependencies: readonly string[];
}

/** The marketplace that lists a plugin. */
export interface Lister {
  readonly name: string;
  readonly origin: Origin;
}

export function packageOf(found: Identity, site: Site, caller: Caller, lister?: Lister): Package {
  const identity = (found.owner.isBroken && inChosenFormat(found, caller)) || found;
  const { name, owner, candidate, findings } = identity;
  if (owner.isBroken) throw new Error(`${name} would not load. ${errorsIn(findings, site)[0]}`);
  if (!isFolderName(name)) {
    throw new Error(`"${name}" cannot be the name of a package's folder. Ask its author to rename the plugin.`);
  }
  const { version, dependencies = [] } = fieldsOf(identity);
  const listing = candidate.listing && lister && storedListing(candidate.listing, lister);
  return { name, site, version, listing, dependencies };
}

export function fieldsOf({ owner }: Identity): ManifestFields {
  return { ...owner.listed?.fields, ...owner.manifest?.fields };
}

function storedListing(listing: Listing, { name: marketplace, origin }: Lister): StoredListing {
  const { name, format, isMarketplaceRoot } = listing;
  const entry = manifestFields(listing);
  return compact({
    name,
    format: format.name,
    marketplace,
    origin,
    isMarketplaceRoot: isMarketplaceRoot || undefined,
    entry,
  });
}

/** The keys of an entry that bear on what loads. The others include its address and headers, which may be secret. */
function manifestFields({ entry, format }: Listing): StoredListing["entry"] {
  const table = format.tables.manifest;
  const value = table && respell(entry, table).value;
  const sources = table?.fields.flatMap(({ from, ignore }) => (ignore ? [] : from.filter(isPath))) ?? [];
  const keys = new Set(sources.map((source) => keysOf(source)[0]));
  return Object.fromEntries(Object.entries(isRecord(value) ? value : {}).filter(([key]) => keys.has(key)));
}

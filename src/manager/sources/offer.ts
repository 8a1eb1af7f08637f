import type { Identity } from "../../catalog/plugins/identity.ts";
import { compact } from "../../engine/values.ts";
import type { ManifestFields } from "../../generated/catalog.ts";
import type { Blurb } from "../../generated/packages.ts";
import type { Caller } from "../caller.ts";
import { siteAt } from "./fetcher.ts";
import { fieldsOf, type Lister, type Package, packageOf } from "./package.ts";
import type { Site } from "./tree.ts";

/** A plugin that a source can give. */
export interface Offer {
  /** Its name is the one that the marketplace lists, if any. */
  readonly blurb: Blurb;
  /** The name that it installs under, where that is known without a fetch. */
  readonly ownName?: string;
  /** An earlier offer is the same plugin, so only its name selects this one. */
  readonly isRepeat?: boolean;
  obtain(): Promise<Package>;
}

/** What the local offers of one source share. */
export interface OfferSource {
  readonly site: Site;
  readonly lister: Lister;
  readonly caller: Caller;
}

export function localOffer(identity: Identity, { site, lister, caller }: OfferSource): Offer {
  const { listing, folder } = identity.candidate;
  return {
    blurb: blurbOf(listing?.name ?? identity.name, fieldsOf(identity)),
    ownName: identity.name,
    obtain: async () => packageOf(identity, siteAt(site, folder.path), caller, lister),
  };
}

export function blurbOf(name: string, { version, description, keywords }: ManifestFields = {}): Blurb {
  return compact({ name, version, description, keywords });
}

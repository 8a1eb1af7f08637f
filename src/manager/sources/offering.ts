import { basename } from "node:path";
import { bareFormats } from "../../catalog/discovery/bare.ts";
import { type Candidate, soleCandidate } from "../../catalog/discovery/candidate.ts";
import { manifestsIn } from "../../catalog/discovery/manifests.ts";
import {
  entriesIn,
  isMarketplace,
  isRemote,
  localCandidate,
  marketplaceName,
} from "../../catalog/discovery/marketplaces.ts";
import { candidatesIn } from "../../catalog/discovery/search.ts";
import { isInside } from "../../catalog/files/containment.ts";
import { Folder } from "../../catalog/files/folder.ts";
import { impartialLoading, type Loading } from "../../catalog/loading.ts";
import { hasReceipt } from "../../catalog/packages/receipt.ts";
import { identify } from "../../catalog/plugins/identity.ts";
import { isEmpty, loadPlugin } from "../../catalog/plugins/plugin.ts";
import { identifyAll } from "../../catalog/plugins/roster.ts";
import type { Origin } from "../../generated/packages.ts";
import type { Fetcher } from "./fetcher.ts";
import { localOffer, type Offer, type OfferSource } from "./offer.ts";
import { errorsIn } from "./reading.ts";
import { remoteOffer } from "./remote-offer.ts";
import type { Site } from "./tree.ts";

/** All that a source can give. */
export interface Offering {
  readonly site: Site;
  /** Absent, the source is no marketplace. */
  readonly marketplace?: string;
  readonly offers: readonly Offer[];
  /** What is wrong with the source, which may be why a plugin is not among the offers. */
  readonly faults: readonly string[];
}

const offerings = new WeakMap<Fetcher, Map<string, Promise<Offering>>>();

/** A command reads each source once, however many of its packages it works on. */
export function offeringAt(origin: Origin, fetcher: Fetcher): Promise<Offering> {
  const known = offerings.get(fetcher) ?? new Map<string, Promise<Offering>>();
  const key = JSON.stringify(origin);
  const offering = known.get(key) ?? readOffering(origin, fetcher);
  offerings.set(fetcher, known.set(key, offering));
  return offering;
}

async function readOffering(origin: Origin, fetcher: Fetcher): Promise<Offering> {
  const site = await fetcher.open(origin);
  const folder = new Folder(site.directory, site.tree.reach);
  const loading = impartialLoading(site.directory);
  if (!isMarketplace(folder) || hasReceipt(folder.path)) {
    return { site, offers: discoveredOffers(site, fetcher, loading), faults: errorsIn(loading.findings, site) };
  }

  const entries = entriesIn(folder, loading);
  const lister = { name: marketplaceName(entries, folder), origin: site.origin };
  const source = { site, lister, caller: fetcher.caller };
  const candidates = entries.map((listed) =>
    isRemote(listed) ? undefined : localCandidate(listed, folder, loading.findings),
  );
  const local = localOffers(
    candidates.flatMap((candidate) => (candidate ? withLinks(candidate, site) : [])),
    source,
    loading,
  );
  const listed = entries.flatMap((entry) =>
    isRemote(entry) ? remoteOffer(entry, entries, lister, fetcher) : (local.get(entry.fields.name) ?? []),
  );
  const isRootListed = candidates.some((candidate) => candidate?.listing?.isMarketplaceRoot);
  const root = isRootListed ? [] : rootOffer(source, listed, loading);
  return { site, marketplace: lister.name, offers: [...listed, ...root], faults: errorsIn(loading.findings, site) };
}

function discoveredOffers(site: Site, { caller }: Fetcher, loading: Loading): Offer[] {
  const found = candidatesIn({ path: site.directory, source: "request" }, loading);
  // Discovery follows the links in a user's own folder of plugins, but this one may be a stranger's.
  const inside = found.filter(({ folder }) => isInside(site.tree.root, folder.path));
  const lister = { name: basename(site.directory), origin: site.origin };
  const whole = linkedPlugin(site, inside);
  const candidates = whole ? [whole] : inside.map((candidate) => withLinks(candidate, site));
  return identifyAll(candidates, loading).map((identity) => localOffer(identity, { site, lister, caller }));
}

/** A folder with no manifest, whose components are all links: discovery takes their targets for plugins. */
function linkedPlugin({ directory, tree }: Site, found: readonly Candidate[]): Candidate | undefined {
  if (found.some(({ folder, manifests }) => manifests.length > 0 || isInside(directory, folder.path))) return undefined;
  const candidate = soleCandidate(directory, directory, undefined, tree.reach);
  return candidate && bareFormats(candidate.folder).length > 0 ? candidate : undefined;
}

/** The candidate as its snapshot will be, with what its links lead to in the rest of the source. */
function withLinks(candidate: Candidate, { tree }: Site): Candidate {
  const folder = new Folder(candidate.folder.path, tree.reach);
  return { ...candidate, folder, manifests: manifestsIn(folder) };
}

/** By the name that each is listed under. */
function localOffers(
  candidates: readonly Candidate[],
  source: OfferSource,
  loading: Loading,
): Map<string | undefined, Offer> {
  const distinct = new Map(identifyAll(candidates, loading).map((identity) => [identity.candidate, identity]));
  return new Map(
    candidates.flatMap((candidate) => {
      const identity = distinct.get(candidate) ?? identify(candidate, loading);
      const offer = identity && { ...localOffer(identity, source), isRepeat: !distinct.has(candidate) };
      return offer ? [[candidate.listing?.name, offer]] : [];
    }),
  );
}

/** A marketplace's unlisted root counts when it has components and a name of its own. */
function rootOffer(source: OfferSource, listed: readonly Offer[], loading: Loading): Offer[] {
  const { site } = source;
  const candidate = soleCandidate(site.directory, site.directory, undefined, site.tree.reach);
  const identity = candidate?.manifests.length ? identify(candidate, loading) : undefined;
  const name = identity?.owner.name;
  if (!identity || !name || listed.some(({ blurb, ownName }) => name === blurb.name || name === ownName)) return [];
  const plugin = loadPlugin(
    identity,
    { ...loading, settings: { plugins: { [name]: { enabled: true } } }, findings: identity.findings },
    new Map(),
  );
  return isEmpty(plugin) ? [] : [localOffer(identity, source)];
}

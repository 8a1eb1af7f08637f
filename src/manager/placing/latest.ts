import { soleCandidate } from "../../catalog/discovery/candidate.ts";
import { impartialLoading } from "../../catalog/loading.ts";
import { safePluginName } from "../../catalog/names.ts";
import type { Scope } from "../../catalog/packages/scope.ts";
import { identify } from "../../catalog/plugins/identity.ts";
import type { Origin, Pin } from "../../generated/packages.ts";
import { command } from "../advice.ts";
import { findInstalled } from "../entries.ts";
import type { Fetcher } from "../sources/fetcher.ts";
import { offeringAt } from "../sources/offering.ts";
import { packageOf } from "../sources/package.ts";
import { pluginAt } from "../sources/remote-offer.ts";
import { offerNamed } from "../sources/select.ts";
import { usableOrigin } from "../store/origins.ts";
import type { Wanted } from "./dependencies.ts";

/** A package as its source has it now. One from a marketplace follows its entry, wherever that points. */
export async function latestOf(name: string, pin: Pin, scope: Scope, fetcher: Fetcher): Promise<Wanted> {
  const unpinned = (origin: Origin): Origin => ({ ...usableOrigin(origin, scope), commit: undefined });
  const { listing } = pin;
  const latest = listing
    ? await listed(listing.name, unpinned(listing.origin), fetcher)
    : await unlisted(unpinned(pin), fetcher);
  const { item } = latest;
  // A package under its entry's name keeps it when the entries that shared its folder go.
  if (item.name === name || (listing && safePluginName(listing.name) === name) || item.name === ownName(name, scope))
    return { ...latest, item: { ...item, name } };
  throw new Error(
    `${name} is now called ${item.name} at its source. Run ${command("uninstall", name, scope)}, then install it again.`,
  );
}

/** The name in a package's own manifest. It is not the package's if that manifest was not read at install. */
function ownName(name: string, scope: Scope): string | undefined {
  const directory = findInstalled(scope, name)?.directory;
  const candidate = directory && soleCandidate(directory, directory);
  return candidate ? identify(candidate, impartialLoading(directory))?.owner.name : undefined;
}

async function listed(entry: string, marketplace: Origin, fetcher: Fetcher): Promise<Wanted> {
  const offering = await offeringAt(marketplace, fetcher);
  return { item: await offerNamed(offering, entry).obtain(), offering };
}

async function unlisted(origin: Origin, fetcher: Fetcher): Promise<Wanted> {
  const site = await fetcher.open(origin);
  return { item: packageOf(pluginAt(site), site, fetcher.caller) };
}

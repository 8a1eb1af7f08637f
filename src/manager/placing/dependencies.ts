import { globalScope } from "../../catalog/packages/scope.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import { command, explain } from "../advice.ts";
import type { Job } from "../caller.ts";
import { unmanagedPlugin } from "../catalog.ts";
import { findInstalled } from "../entries.ts";
import { isSameName } from "../names.ts";
import { addedMarketplaces, currentOrigin, marketplaceNamed } from "../operations/marketplaces.ts";
import type { Fetcher } from "../sources/fetcher.ts";
import type { Offer } from "../sources/offer.ts";
import { type Offering, offeringAt } from "../sources/offering.ts";
import type { Package } from "../sources/package.ts";
import { findOffer, offerNamed } from "../sources/select.ts";

/** A package, with the source that its dependencies are looked for in first. */
export interface Wanted {
  readonly item: Package;
  readonly offering?: Offering;
  readonly requiredBy?: string;
}

/** The packages, then those that they need and the user lacks. One that cannot be had is a warning. */
export async function withDependencies(
  chosen: readonly Wanted[],
  job: Job,
  fetcher: Fetcher,
): Promise<{ readonly wanted: Wanted[]; readonly warnings: Diagnostic[] }> {
  const wanted = [...chosen];
  const warnings: Diagnostic[] = [];
  const isCovered = (name: string): boolean =>
    wanted.some(({ item }) => isSameName(item.name, name) || item.listing?.name === name) ||
    [job.scope, globalScope(job.env)].some((scope) => findInstalled(scope, name));

  // The list grows as it is walked.
  for (const { item, offering } of wanted) {
    for (const dependency of item.dependencies) {
      const [name = "", marketplace] = dependency.split("@");
      if (isCovered(name)) continue;
      try {
        const found = await locate(name, marketplace, offering, fetcher);
        const needed = await found.offer.obtain();
        if (!isCovered(needed.name)) wanted.push({ item: needed, offering: found.offering, requiredBy: item.name });
      } catch (error) {
        job.signal?.throwIfAborted();
        if (unmanagedPlugin(name, job)) continue;
        const message = `Its dependency ${dependency} was not installed.`;
        warnings.push({
          rule: "packages/dependency",
          severity: "warning",
          plugin: item.name,
          message,
          remedy: explain(error),
        });
      }
    }
  }
  return { wanted, warnings };
}

async function locate(
  name: string,
  marketplace: string | undefined,
  home: Offering | undefined,
  fetcher: Fetcher,
): Promise<{ readonly offer: Offer; readonly offering: Offering }> {
  const sibling = home && (marketplace ?? home.marketplace) === home.marketplace && findOffer(home, name);
  if (home && sibling) return { offer: sibling, offering: home };

  const { caller } = fetcher;
  const [added, rival] = marketplace
    ? [marketplaceNamed(marketplace, caller)]
    : addedMarketplaces(caller).filter(({ plugins }) => plugins.some((plugin) => plugin.name === name));
  if (!added)
    throw new Error(`No added marketplace lists it. Run ${command("marketplace add <source>")}, then install again.`);
  if (rival)
    throw new Error(`Several marketplaces list it. Choose one, as in ${command("install", `${name}@${added.name}`)}.`);
  const offering = await offeringAt(currentOrigin(added), fetcher);
  return { offer: offerNamed(offering, name), offering };
}

import { join } from "node:path";
import { mapStrings } from "../../engine/values.ts";
import type { Catalog, Diagnostic } from "../../generated/catalog.ts";
import type { Job } from "../caller.ts";
import { catalogFor, catalogOf } from "../catalog.ts";
import { entryOf } from "../entries.ts";
import { Attempts, whatStands } from "../placing/attempts.ts";
import { withDependencies } from "../placing/dependencies.ts";
import { checkEdits, holderOf, refuseOtherSource } from "../placing/guards.ts";
import { type Placed, type Placing, placeAll } from "../placing/place.ts";
import { omissionsOf } from "../snapshots/omissions.ts";
import { writeSnapshot } from "../snapshots/snapshot.ts";
import { surveySite } from "../snapshots/survey.ts";
import { withoutCredentials } from "../sources/address.ts";
import { Fetcher } from "../sources/fetcher.ts";
import { offeringAt } from "../sources/offering.ts";
import { type Request, resolveRequest } from "../sources/resolve.ts";
import { selectOffers } from "../sources/select.ts";
import { checkScope } from "../store/change.ts";
import type { Stock } from "../store/stock.ts";

export interface InstallRequest extends Request {
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export interface Installation {
  readonly packages: readonly Placed[];
  /** What OpenCode gets from these packages, and all that the user should know about them. */
  readonly catalog: Catalog;
}

export function install(request: InstallRequest, job: Job): Promise<Installation> {
  const { force, dryRun } = request;
  const { origin, selection } = resolveRequest(request, job);
  const stock = checkScope(job.scope);

  return Fetcher.use(job, async (fetcher) => {
    const offering = await offeringAt(origin, fetcher);
    const offers = await selectOffers(offering, selection, job.terminal);
    const attempts = new Attempts(job);
    const chosen = await attempts.each(
      offers,
      ({ blurb }) => blurb.name,
      async (offer) => {
        const item = await offer.obtain();
        refuseOtherSource(item, stock);
        return { item, offering };
      },
    );
    const { wanted, warnings } = await withDependencies(chosen, job, fetcher);

    const stage = dryRun ? fetcher.scratchFolder() : undefined;
    const placings = wanted.map(({ item, requiredBy }): Placing => ({ item, requiredBy, action: "install", force }));
    const packages = stage
      ? await attempts.each(
          placings,
          ({ item }) => item.name,
          (placing) => rehearse(placing, stage, stock),
        )
      : await placeAll(placings, attempts, job);
    attempts.conclude(whatStands(dryRun ? "Would install" : "Installed", packages));

    const notes = [
      ...warnings,
      ...credentialNote(origin.source),
      ...(selection.all ? offering.faults.map(skipNote) : []),
    ];
    return { packages, catalog: catalogOf(packages, notes, job, stage ? rehearsedCatalog(stage, job) : undefined) };
  });
}

/** Does all that placing it would, but in a folder that is thrown away. */
function rehearse({ item, force, requiredBy }: Placing, stage: string, stock: Stock): Placed {
  const { scope } = stock;
  const { name } = item;
  const holder = holderOf(name, stock);
  if (holder) checkEdits(holder, force);
  const survey = surveySite(item.site, scope);
  const { pin } = writeSnapshot(item, survey, join(stage, name), scope);
  const shelf = holder?.shelf ?? "enabled";
  const directory = join(scope[shelf], name);
  const change = !holder ? "installed" : holder.pin?.fingerprint === pin.fingerprint ? "unchanged" : "updated";
  return {
    ...entryOf({ name, directory, shelf, managed: true, pin }),
    change,
    warnings: omissionsOf(item, survey, directory),
    requiredBy,
  };
}

/** With the paths that the packages would have. */
function rehearsedCatalog(stage: string, job: Job): Catalog {
  const catalog = catalogFor(job, { paths: [stage], isCached: false });
  // Only the staged packages were loaded, so any other dependency would seem to be missing.
  const diagnostics = catalog.diagnostics.filter(({ rule }) => rule !== "manifest/dependency");
  return mapStrings({ ...catalog, diagnostics }, (text) => text.replaceAll(stage, () => job.scope.enabled));
}

function credentialNote(source: string): Diagnostic[] {
  if (source === withoutCredentials(source)) return [];
  const message = "The credential in the URL was used once and is not stored.";
  return [
    {
      rule: "packages/credential",
      severity: "warning",
      message,
      remedy: "For updates and restores, set up a Git credential helper.",
    },
  ];
}

function skipNote(fault: string): Diagnostic {
  return { rule: "packages/skipped", severity: "warning", message: fault };
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Scope } from "../../catalog/packages/scope.ts";
import type { Pin, StoredListing } from "../../generated/packages.ts";
import { command } from "../advice.ts";
import type { Job } from "../caller.ts";
import { entryOf } from "../entries.ts";
import { Attempts, whatStands } from "../placing/attempts.ts";
import { checkEdits, holderOf } from "../placing/guards.ts";
import { type Placed, type Placing, placeAll } from "../placing/place.ts";
import { Fetcher } from "../sources/fetcher.ts";
import { offeringAt } from "../sources/offering.ts";
import { offerNamed } from "../sources/select.ts";
import { changeScope, checkScope } from "../store/change.ts";
import { recordInLockfile } from "../store/lockfile.ts";
import { usableOrigin } from "../store/origins.ts";
import type { Stock } from "../store/stock.ts";
import { shelve } from "./shelve.ts";

export interface RestoreRequest {
  readonly frozen?: boolean;
  readonly force?: boolean;
  readonly dryRun?: boolean;
}

export interface Restoration {
  readonly packages: readonly Placed[];
  /** Installed packages that the lockfile lacked, and now has. */
  readonly locked: readonly string[];
}

/** Makes the scope hold what its lockfile pins. */
export function restore(request: RestoreRequest, job: Job): Promise<Restoration> {
  const { scope } = job;
  const stock = checkScope(scope);
  const { pins } = stock;
  const unlocked = stock.installed().flatMap(({ name, pin }) => (pin && !pins.has(name) ? name : []));
  if (!existsSync(scope.lockfile) && (request.frozen || unlocked.length === 0)) {
    throw new Error(
      `There is no lockfile at ${scope.lockfile} to restore from. To add a plugin, run ${command("install <source>", undefined, scope)}.`,
    );
  }
  if (request.frozen && unlocked.length > 0) {
    throw new Error(
      `The lockfile lacks ${unlocked.join(", ")}, and --frozen forbids changing it. Uninstall that, or leave out --frozen to add it.`,
    );
  }

  return Fetcher.use(job, async (fetcher) => {
    const attempts = new Attempts(job);
    const steps = await attempts.each(
      pins,
      ([name]) => name,
      ([name, pin]) => prepare(name, pin, request, stock, job, fetcher),
    );
    const placings = steps.filter((step) => "item" in step);
    const placed = new Map((await placeAll(placings, attempts, job)).map((one) => [one.name, one]));
    const packages = steps.flatMap((step) => ("item" in step ? (placed.get(step.item.name) ?? []) : step));
    attempts.conclude(whatStands(request.dryRun ? "Would restore" : "Restored", packages));
    if (unlocked.length > 0 && !request.dryRun) await changeScope(scope, job, () => recordInLockfile(scope, unlocked));
    return { packages, locked: unlocked };
  });
}

/** The package to copy in or, where there is nothing to copy, the outcome. */
async function prepare(
  name: string,
  pin: Pin,
  { force, dryRun }: RestoreRequest,
  stock: Stock,
  job: Job,
  fetcher: Fetcher,
): Promise<Placing | Placed> {
  const { scope } = job;
  const holder = holderOf(name, stock);
  const isEdited = holder !== undefined && checkEdits(holder, force);
  const isCurrent = !isEdited && holder?.pin !== undefined && isSamePin(holder.pin, pin, scope);
  const shelf = pin.disabled ? "disabled" : (holder?.shelf ?? "enabled");
  const entry = entryOf({ name, directory: join(scope[shelf], name), shelf, managed: true, pin });
  const isMoving = holder !== undefined && holder.shelf !== shelf;
  if (isMoving && !dryRun) await shelve(name, shelf, "restore", job);
  if (isCurrent || dryRun) {
    return { ...entry, change: isCurrent && !isMoving ? "unchanged" : holder ? "updated" : "installed", warnings: [] };
  }

  const site = await fetcher.open(usableOrigin(pin, scope));
  const listing = pin.listing && (await withEntry(pin.listing, scope, fetcher));
  const item = { name, site, version: pin.version, listing, dependencies: [] };
  return { item, action: "restore", force, locked: pin };
}

/** The source and ref count too, since the next update follows the receipt's. */
function isSamePin(a: Pin, b: Pin, scope: Scope): boolean {
  const essence = (pin: Pin): string =>
    JSON.stringify([pin.fingerprint, usableOrigin(pin, scope), usableOrigin(pin.listing?.origin ?? pin, scope)]);
  return essence(a) === essence(b);
}

/** An entry that the lockfile leaves out is read again, from the commit that it came from. */
async function withEntry(listing: StoredListing, scope: Scope, fetcher: Fetcher): Promise<StoredListing> {
  if (listing.entry) return listing;
  const offering = await offeringAt(usableOrigin(listing.origin, scope), fetcher);
  return { ...listing, entry: (await offerNamed(offering, listing.name).obtain()).listing?.entry };
}

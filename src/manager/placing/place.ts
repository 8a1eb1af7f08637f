import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { readFileList } from "../../catalog/packages/file-list.ts";
import { compact } from "../../engine/values.ts";
import type { Diagnostic } from "../../generated/catalog.ts";
import type { Journal, Pin } from "../../generated/packages.ts";
import { command } from "../advice.ts";
import type { Job } from "../caller.ts";
import { entryOf, type PackageEntry, type PublicPin, publicPin } from "../entries.ts";
import { omissionsOf } from "../snapshots/omissions.ts";
import { type Contents, isSameContents, writeSnapshot } from "../snapshots/snapshot.ts";
import { type Survey, surveySite } from "../snapshots/survey.ts";
import type { Package } from "../sources/package.ts";
import { changeScope, prepareNextChange } from "../store/change.ts";
import { ignoreSnapshots } from "../store/ignore.ts";
import { carryOut, newBackup, placesOf, workFolders } from "../store/journal.ts";
import { recordInLockfile } from "../store/lockfile.ts";
import { describeOrigin } from "../store/origins.ts";
import type { Installed } from "../store/shelves.ts";
import type { Stock } from "../store/stock.ts";
import type { Attempts } from "./attempts.ts";
import { checkEdits, holderOf, managedPackage, refuseOtherSource } from "./guards.ts";
import { changedRunnables, type RunnableChange } from "./runnables.ts";

export interface Placing {
  readonly item: Package;
  readonly action: "install" | "update" | "restore";
  readonly force?: boolean;
  /** What the lockfile says that the package is. */
  readonly locked?: Pin;
  /** The package that it comes along with. */
  readonly requiredBy?: string;
}

export interface Placed extends PackageEntry {
  readonly change: "installed" | "updated" | "unchanged";
  readonly previous?: PublicPin;
  readonly runnables?: readonly RunnableChange[];
  /** Where the edited copy that it replaced is now. */
  readonly backup?: string;
  readonly warnings: readonly Diagnostic[];
  readonly requiredBy?: string;
}

/** Copies packages into the scope, each in place of any earlier version. */
export async function placeAll(placings: readonly Placing[], attempts: Attempts, job: Job): Promise<Placed[]> {
  const { scope } = job;
  const nameOf = ({ item }: Placing): string => item.name;
  const surveyed = await attempts.each(placings, nameOf, (placing) => ({
    ...placing,
    survey: surveySite(placing.item.site, scope),
  }));
  if (surveyed.length === 0) return [];

  return changeScope(scope, job, async (stock) => {
    // The first change is recorded at once, so that a lockfile which cannot be written takes it back.
    let waits = false;
    const packages = await attempts.each(surveyed, nameOf, (placing) => {
      prepareNextChange(scope);
      const placed = place(placing, placing.survey, waits, stock, job);
      waits ||= placed.change !== "unchanged";
      return { ...placed, requiredBy: placing.requiredBy };
    });
    mendRecords(
      packages.filter(({ change }) => change === "unchanged"),
      stock,
    );
    return packages;
  });
}

function mendRecords(unchanged: readonly Placed[], { scope, pins }: Stock): void {
  if (unchanged.length === 0) return;
  const unlocked = unchanged.filter(({ name, fingerprint }) => pins.get(name)?.fingerprint !== fingerprint);
  ignoreSnapshots(
    scope,
    unchanged.map(({ name }) => name),
  );
  recordInLockfile(
    scope,
    unlocked.map(({ name }) => name),
  );
}

function place(
  { item, action, force, locked }: Placing,
  survey: Survey,
  waits: boolean,
  stock: Stock,
  job: Job,
): Placed {
  const { name } = item;
  const { scope } = job;
  // The scope may have changed during the fetch.
  const pinned = stock.pins.get(name);
  if (action === "update" && !pinned) managedPackage(name, job);
  if (action !== "restore") refuseOtherSource(item, stock);
  const holder = holderOf(name, stock);
  if (holder && holder.name !== name)
    throw new Error(`${name} clashes with ${holder.name}. Run ${command("uninstall", holder.name, scope)} first.`);

  const { staging } = workFolders(scope);
  mkdirSync(staging);
  const contents = writeSnapshot(item, survey, join(staging, name), scope);
  if (locked && contents.pin.fingerprint !== locked.fingerprint) throw mismatch(name, locked, job);

  const isEdited = holder !== undefined && checkEdits(holder, force);
  if (holder && !isEdited && !locked && isCurrent(holder, contents)) {
    return { ...entryOf(holder), change: "unchanged", warnings: [] };
  }

  const shelf = holder?.shelf ?? (action !== "install" && pinned?.disabled ? "disabled" : "enabled");
  const journal: Journal = {
    version: 1,
    action,
    name,
    source: "staging",
    target: shelf,
    ...(holder && newBackup(isEdited)),
  };
  const { target, backup } = placesOf(journal, scope);
  const placed = compact<Placed>({
    ...entryOf({ name, directory: target, shelf, managed: true, pin: contents.pin }),
    change: holder ? "updated" : "installed",
    previous: holder && publicPin(holder.pin),
    runnables: holder && changedRunnables(target, join(staging, name)),
    backup: isEdited ? backup : undefined,
    warnings: omissionsOf(item, survey, target),
  });
  carryOut(journal, scope, waits);
  if (!holder) stock.add(name, shelf);
  return placed;
}

function isCurrent({ directory, pin }: Installed, contents: Contents): boolean {
  const files = readFileList(directory);
  return pin !== undefined && files !== undefined && isSameContents({ pin, files }, contents);
}

function mismatch(name: string, locked: Pin, { scope }: Job): Error {
  const cause = locked.commit
    ? "The lockfile may have been tampered with: take it back from Git."
    : "The folder has changed since it was locked.";
  return new Error(
    `The files in ${describeOrigin(locked)} do not match the fingerprint of ${name} in ${scope.lockfile}, so they were not installed. ${cause} To take the source as it is now, run ${command("update", name, scope)}.`,
  );
}

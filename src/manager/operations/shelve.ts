import type { Journal, Shelf } from "../../generated/packages.ts";
import type { Job } from "../caller.ts";
import { entryOf, type PackageEntry } from "../entries.ts";
import { managedPackage } from "../placing/guards.ts";
import { changeScope, checkScope } from "../store/change.ts";
import { carryOut } from "../store/journal.ts";

/** Moves a snapshot between the enabled and the disabled shelf. Its edits go along. */
export function shelve(
  name: string,
  shelf: Shelf,
  action: Journal["action"],
  job: Job,
): Promise<PackageEntry & { readonly changed: boolean }> {
  const { scope } = job;
  checkScope(scope);
  managedPackage(name, job);
  return changeScope(scope, job, () => {
    const installed = managedPackage(name, job);
    const changed = installed.shelf !== shelf;
    if (changed) carryOut({ version: 1, action, name: installed.name, source: installed.shelf, target: shelf }, scope);
    return { ...entryOf(managedPackage(name, job)), changed };
  });
}

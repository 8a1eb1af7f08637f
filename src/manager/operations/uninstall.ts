import type { Journal } from "../../generated/packages.ts";
import type { Job } from "../caller.ts";
import { checkEdits, managedPackage } from "../placing/guards.ts";
import { changeScope, checkScope } from "../store/change.ts";
import { ignoreSnapshots } from "../store/ignore.ts";
import { carryOut, newBackup, placesOf } from "../store/journal.ts";
import { recordInLockfile } from "../store/lockfile.ts";
import type { Stock } from "../store/stock.ts";
import { forgetPackage } from "./trust.ts";

export interface Removal {
  readonly name: string;
  /** Absent, only the lockfile had it. */
  readonly directory?: string;
  /** Where the edited snapshot is now. */
  readonly backup?: string;
}

export function uninstall(name: string, force: boolean, job: Job): Promise<Removal> {
  const { scope } = job;
  const isOnlyLocked = (stock: Stock): boolean => stock.pins.has(name) && stock.installed(name).length === 0;
  if (!isOnlyLocked(checkScope(scope))) managedPackage(name, job);

  return changeScope(scope, job, (stock) => {
    if (isOnlyLocked(stock)) {
      forgetPackage(name, job);
      ignoreSnapshots(scope, [name]);
      recordInLockfile(scope, [name]);
      return { name };
    }
    const installed = managedPackage(name, job);
    const isEdited = checkEdits(installed, force);
    const journal: Journal = {
      version: 1,
      action: "uninstall",
      name: installed.name,
      target: installed.shelf,
      ...newBackup(isEdited),
    };
    // First, so that no interruption leaves consent behind for the next install.
    forgetPackage(installed.name, job);
    carryOut(journal, scope);
    return {
      name: installed.name,
      directory: installed.directory,
      backup: isEdited ? placesOf(journal, scope).backup : undefined,
    };
  });
}

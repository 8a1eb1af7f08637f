import type { Diagnostic } from "../generated/catalog.ts";
import type { Pin } from "../generated/packages.ts";
import { command, explain } from "./advice.ts";
import { whatStands } from "./attempts.ts";
import type { Job } from "./caller.ts";
import { catalogOf } from "./catalog.ts";
import { withDependencies } from "./dependencies.ts";
import { findInstalled } from "./entries.ts";
import { checkEdits, holderOf, managedPackage } from "./guards.ts";
import type { Installation } from "./install.ts";
import { latestOf } from "./latest.ts";
import { place } from "./place.ts";
import { Fetcher } from "./sources/fetcher.ts";
import { checkScope } from "./store/change.ts";
import { lockedPins } from "./store/lockfile.ts";
import { installedIn } from "./store/shelves.ts";

/** Updates one package or, with no name, each in order until one fails. */
export function update(name: string | undefined, force: boolean, job: Job): Promise<Installation> {
  const { scope } = job;
  checkScope(scope);
  const names =
    name === undefined
      ? installedIn(scope).flatMap((item) => (item.managed ? item.name : []))
      : [findInstalled(scope, name)?.name ?? name];

  return Fetcher.use(job, async (fetcher) => {
    const packages: Installation["packages"][number][] = [];
    const notes: Diagnostic[] = [];
    for (const current of names) {
      try {
        const pin = pinToUpdate(current, force, job);
        const { wanted, warnings } = await withDependencies(
          [await latestOf(current, pin, scope, fetcher)],
          job,
          fetcher,
        );
        notes.push(...warnings);
        for (const { item, requiredBy } of wanted) {
          packages.push({
            ...(await place(item, { action: requiredBy ? "install" : "update", force }, job)),
            requiredBy,
          });
        }
      } catch (error) {
        throw new Error(
          `${whatStands("Updated", packages)}${names.length > 1 ? `Stopped at ${current}. ` : ""}${explain(error)}`,
        );
      }
    }
    const changed = packages.filter(({ change }) => change !== "unchanged");
    return { packages, catalog: catalogOf(changed, notes, job) };
  });
}

/** The lockfile stands in for a package that is missing, or whose receipt is damaged. */
function pinToUpdate(name: string, force: boolean, job: Job): Pin {
  const locked = lockedPins(job.scope).get(name);
  if (locked && !holderOf(name, job.scope)) return locked;
  const installed = managedPackage(name, job);
  checkEdits(installed, force);
  const pin = installed.pin ?? locked;
  if (pin) return pin;
  throw new Error(
    `Nothing records where ${name} came from. Run ${command("uninstall --force", name, job.scope)}, then install it again.`,
  );
}

import type { Pin } from "../../generated/packages.ts";
import { command, explain } from "../advice.ts";
import type { Job } from "../caller.ts";
import { catalogOf } from "../catalog.ts";
import { findInstalled } from "../entries.ts";
import { Attempts, whatStands } from "../placing/attempts.ts";
import { withDependencies } from "../placing/dependencies.ts";
import { checkEdits, holderOf, managedPackage } from "../placing/guards.ts";
import { latestOf } from "../placing/latest.ts";
import { type Placing, placeAll } from "../placing/place.ts";
import { Fetcher } from "../sources/fetcher.ts";
import { checkScope } from "../store/change.ts";
import type { Stock } from "../store/stock.ts";
import type { Installation } from "./install.ts";

/** Updates one package or, with no name, each in order until one fails. */
export function update(name: string | undefined, force: boolean, job: Job): Promise<Installation> {
  const { scope } = job;
  const stock = checkScope(scope);
  const names =
    name === undefined
      ? stock.installed().flatMap((item) => (item.managed ? item.name : []))
      : [findInstalled(scope, name)?.name ?? name];

  return Fetcher.use(job, async (fetcher) => {
    const attempts = new Attempts(job, true);
    const found = await attempts.each(names, String, async (current) => {
      const latest = await latestOf(current, pinToUpdate(current, force, stock, job), scope, fetcher);
      return withDependencies([latest], job, fetcher);
    });
    // Several packages may bring the same dependency.
    const wanted = new Map(found.flatMap(({ wanted }) => wanted).map((one) => [one.item.name, one]));
    const placings = [...wanted.values()].map(
      ({ item, requiredBy }): Placing => ({ item, requiredBy, action: requiredBy ? "install" : "update", force }),
    );
    const packages = await placeAll(placings, attempts, job);

    // Each step stops short of the failure before it, so the last failure is of the earliest package.
    const failure = attempts.failures.at(-1);
    if (failure) {
      const stop = names.length > 1 ? `Stopped at ${failure.name}. ` : "";
      throw new Error(`${whatStands("Updated", packages)}${stop}${explain(failure.error)}`);
    }
    const notes = found.flatMap(({ warnings }) => warnings);
    const changed = packages.filter(({ change }) => change !== "unchanged");
    return { packages, catalog: catalogOf(changed, notes, job) };
  });
}

/** The lockfile stands in for a package that is missing, or whose receipt is damaged. */
function pinToUpdate(name: string, force: boolean, stock: Stock, job: Job): Pin {
  const [locked, holder] = [stock.pins.get(name), holderOf(name, stock)];
  if (locked && !holder) return locked;
  const installed = holder ?? managedPackage(name, job);
  checkEdits(installed, force);
  const pin = installed.pin ?? locked;
  if (pin) return pin;
  throw new Error(
    `Nothing records where ${name} came from. Run ${command("uninstall --force", name, job.scope)}, then install it again.`,
  );
}

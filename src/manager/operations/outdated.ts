import { explain } from "../advice.ts";
import { heedInterruption, type Job } from "../caller.ts";
import { type PublicPin, publicPin } from "../entries.ts";
import { latestOf } from "../placing/latest.ts";
import { listFiles } from "../snapshots/copy.ts";
import { pinOf } from "../snapshots/snapshot.ts";
import { surveySite } from "../snapshots/survey.ts";
import { Fetcher } from "../sources/fetcher.ts";
import { installedIn } from "../store/shelves.ts";

export interface Outdated {
  readonly checked: number;
  readonly outdated: { readonly name: string; readonly current: PublicPin; readonly latest: PublicPin }[];
  readonly failures: { readonly name: string; readonly error: string }[];
}

/** Compares contents, so a commit that only touches another plugin of the repository does not count. */
export function findOutdated(job: Job): Promise<Outdated> {
  const { scope } = job;
  const pinned = installedIn(scope).flatMap(({ name, pin }) => (pin ? { name, pin } : []));
  return Fetcher.use(job, async (fetcher) => {
    const result: Outdated = { checked: pinned.length, outdated: [], failures: [] };
    for (const { name, pin } of pinned) {
      await heedInterruption(job);
      try {
        const { item } = await latestOf(name, pin, scope, fetcher);
        const latest = pinOf(item, listFiles(surveySite(item.site, scope)), scope);
        if (latest.fingerprint !== pin.fingerprint)
          result.outdated.push({ name, current: publicPin(pin), latest: publicPin(latest) });
      } catch (error) {
        result.failures.push({ name, error: explain(error) });
      }
    }
    return result;
  });
}

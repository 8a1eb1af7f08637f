import type { Marketplace } from "../../generated/packages.ts";
import { command } from "../../manager/advice.ts";
import type { Job } from "../../manager/caller.ts";
import {
  addedMarketplaces,
  currentOrigin,
  marketplaceNamed,
  removeMarketplace,
  saveMarketplace,
} from "../../manager/operations/marketplaces.ts";
import { Attempts, whatStands } from "../../manager/placing/attempts.ts";
import { withoutCredentials } from "../../manager/sources/address.ts";
import { Fetcher } from "../../manager/sources/fetcher.ts";
import { offeringAt } from "../../manager/sources/offering.ts";
import { typedOrigin } from "../../manager/sources/resolve.ts";
import { describeOrigin } from "../../manager/store/origins.ts";
import { count } from "../../report/text.ts";
import { sentences, table, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";

export async function addCommand({ operands: [source = ""], flags }: Input, job: Job): Promise<Outcome> {
  const origin = typedOrigin({ source, ref: flags.get("ref")?.[0], subdirectory: flags.get("subdir")?.[0] }, job);
  const offering = await Fetcher.use(job, (fetcher) => offeringAt(origin, fetcher));
  const added = saveMarketplace(offering, job);
  const render = (view: View): string =>
    sentences(
      view,
      ...offering.faults,
      `Added the marketplace ${added.name}, with ${count(added.plugins.length, "plugin")}.`,
      origin.source === withoutCredentials(origin.source)
        ? ""
        : "The credential in the URL is not stored. Set up a Git credential helper before you install.",
      `Find one with ${command("search <words>")}, then run ${command(`install <plugin>@${added.name}`)}.`,
    );
  return { data: { ...summary(added), faults: offering.faults }, render };
}

export function listCommand(_input: Input, job: Job): Outcome {
  return listing(addedMarketplaces(job));
}

export function updateCommand({ operands: [name] }: Input, job: Job): Promise<Outcome> {
  const marketplaces = name === undefined ? addedMarketplaces(job) : [marketplaceNamed(name, job)];
  return Fetcher.use(job, async (fetcher) => {
    const attempts = new Attempts(job);
    const updated = await attempts.each(
      marketplaces,
      (known) => known.name,
      async (known) => saveMarketplace(await offeringAt(currentOrigin(known), fetcher), job, known.name),
    );
    attempts.conclude(whatStands("Updated", updated));
    return listing(updated);
  });
}

export function removeCommand({ operands: [name = ""] }: Input, job: Job): Outcome {
  const removed = removeMarketplace(name, job);
  const text = `Removed the marketplace ${removed.name}. Packages from it stay, and can still be updated.`;
  return { data: summary(removed), render: (view) => sentences(view, text) };
}

function listing(marketplaces: readonly Marketplace[]): Outcome {
  const rows = marketplaces.map(({ name, origin, plugins }) => [name, String(plugins.length), describeOrigin(origin)]);
  const render = (view: View): string =>
    rows.length > 0
      ? table(view, [["NAME", "PLUGINS", "SOURCE"], ...rows])
      : sentences(view, `No marketplace has been added. Run ${command("marketplace add <source>")}.`);
  return { data: { marketplaces: marketplaces.map(summary) }, render };
}

function summary({ name, origin, plugins }: Marketplace): object {
  return { name, ...origin, plugins: plugins.length };
}

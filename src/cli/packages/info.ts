import { realPathOf } from "../../catalog/files/containment.ts";
import type { Job } from "../../manager/caller.ts";
import { catalogFor } from "../../manager/catalog.ts";
import { entryOf, findInstalled, notInstalled, type PackageEntry } from "../../manager/entries.ts";
import { describeEdits } from "../../manager/placing/guards.ts";
import { editsIn } from "../../manager/snapshots/edits.ts";
import { publicCatalog } from "../../report/public-catalog.ts";
import { catalogReport } from "../../report/report.ts";
import { paragraphs, printable } from "../../report/text.ts";
import { facts, shortPath, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { describeCost, listingBudgetFor, promptCost } from "./cost.ts";
import { sourceOf } from "./wording.ts";

export function infoCommand({ operands: [typed = ""] }: Input, job: Job): Outcome {
  const installed = findInstalled(job.scope, typed);
  const name = installed?.name ?? typed;
  const loaded = catalogFor(job, { only: [name] });
  const plugins = loaded.plugins.filter(({ root }) => !installed || root === realPathOf(installed.directory));
  const [plugin] = plugins;
  const entry: PackageEntry | undefined = installed
    ? entryOf(installed)
    : plugin && { name, directory: plugin.root, enabled: plugin.status !== "disabled", managed: false };
  if (!entry) throw notInstalled(name, job);

  const catalog = {
    ...loaded,
    plugins,
    diagnostics: loaded.diagnostics.filter((diagnostic) => diagnostic.plugin === name),
  };
  const edits = entry.managed ? editsIn(entry.directory) : [];
  const cost = promptCost(plugins, listingBudgetFor(job));
  const render = (view: View): string =>
    paragraphs(
      facts(view, [
        ["package", entry.managed ? shortPath(view, entry.directory) : "unmanaged, or in another scope"],
        ["source", printable(sourceOf(entry))],
        ["marketplace", printable(entry.marketplace ?? "")],
        ["commit", entry.commit ?? ""],
        ["fingerprint", entry.fingerprint ?? ""],
        ["edits", printable(describeEdits(edits))],
        ["prompt cost", describeCost(cost)],
      ]),
      catalogReport({ ...catalog, searched: [] }, { ...view, verbose: true }),
    );
  return { data: { ...entry, edits, promptTokens: cost.tokens, ...publicCatalog(catalog) }, render };
}

import { findAdapterEntries, loadedEntry } from "../../catalog/host-config/entries.ts";
import { command } from "../../manager/advice.ts";
import type { Job } from "../../manager/caller.ts";
import type { Installation } from "../../manager/operations/install.ts";
import { publicCatalog } from "../../report/public-catalog.ts";
import { catalogReport } from "../../report/report.ts";
import { clip, paragraphs, printable } from "../../report/text.ts";
import { labelled, sentences, shortPath, type View } from "../../report/view.ts";
import type { Outcome } from "../command.ts";
import { offerTrust } from "../trust/ask.ts";
import { describeCost, listingBudgetFor, promptCost } from "./cost.ts";
import { release, reloadHint, scopeData, titled } from "./wording.ts";

const longestCommand = 400;

/** The end of `install` and `update`: what changed, what it brings, what is held back, and what it costs. */
export function installationOutcome({ packages, catalog }: Installation, dryRun: boolean, job: Job): Outcome {
  const cost = promptCost(catalog.plugins, listingBudgetFor(job));
  const isChanged = !dryRun && packages.some(({ change }) => change !== "unchanged");
  const render = (view: View): string =>
    paragraphs(
      packages.map((item) => describePlaced(item, dryRun, view)).join("\n"),
      catalog.plugins.length + catalog.diagnostics.length > 0
        ? catalogReport(
            { ...catalog, searched: [] },
            { ...view, unfoldHint: `For one in full, run ${command("info <name>", undefined, job.scope)}.` },
          )
        : "",
      sentences(
        view,
        packages.length === 0 ? `No packages in ${shortPath(view, job.scope.enabled)}.` : "",
        catalog.plugins.length > 0 ? `Prompt cost: ${describeCost(cost)}.` : "",
        isChanged ? nextStep(job) : "",
      ),
    );
  return {
    data: { ...scopeData(job.scope), dryRun, packages, promptTokens: cost.tokens, ...publicCatalog(catalog) },
    render,
    sequel: dryRun ? undefined : offerTrust(() => catalog.plugins, job),
  };
}

export function describePlaced(item: Installation["packages"][number], dryRun: boolean, view: View): string {
  const { change, previous, runnables = [], backup, requiredBy, enabled } = item;
  const where = shortPath(view, item.directory);
  const was = previous && release(previous) !== release(item) && release(previous) ? `, was ${release(previous)}` : "";
  const headline = {
    installed: `${dryRun ? "Would install" : "Installed"} ${titled(item)} in ${where}${requiredBy ? `, as ${requiredBy} needs it` : ""}.`,
    updated: `${dryRun ? "Would update" : "Updated"} ${titled(item)} in ${where}${was}.`,
    unchanged: `${titled(item)} is up to date in ${where}.`,
  }[change];
  return [
    sentences(
      view,
      headline + (enabled ? "" : " It is disabled."),
      backup ? `Your edited copy is now in ${shortPath(view, backup)}` : "",
    ),
    ...runnables.map(({ change, kind, name, runs }) =>
      labelled(view, `  ${change.padEnd(9)}`, "caution", printable(`${kind} ${name}: ${clip(runs, longestCommand)}`)),
    ),
  ].join("\n");
}

function nextStep(job: Job): string {
  const hasAdapter = job.rescans || loadedEntry(findAdapterEntries(job.project ?? job.directory, job.env).entries);
  return hasAdapter ? reloadHint(job) : `OpenCode does not have the adapter yet. Run ${command("setup")}.`;
}

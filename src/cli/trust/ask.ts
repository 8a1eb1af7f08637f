import { homeDirectory } from "../../catalog/places.ts";
import { isInShellTool } from "../../catalog/trust/consent.ts";
import type { Plugin } from "../../generated/catalog.ts";
import type { Job, Terminal } from "../../manager/caller.ts";
import { grant, isPending, propose } from "../../manager/operations/trust.ts";
import { printable } from "../../report/text.ts";
import { sentences } from "../../report/view.ts";
import type { Outcome } from "../command.ts";
import { reloadHint } from "../packages/wording.ts";
import { countNeeds, describeNeeds, needsData } from "./review.ts";

/** Shows each plugin and asks about it. Each yes is stored at once. */
export async function askAbout(plugins: readonly Plugin[], terminal: Terminal, job: Job): Promise<Outcome> {
  const view = { directory: job.directory, home: homeDirectory(job.env) };
  const trusted: Plugin[] = [];
  for (const plugin of plugins) {
    const proposal = propose(plugin, job);
    const question = printable(`Trust ${plugin.name} (${countNeeds(plugin)})?`);
    if (!(await terminal.confirm(`\n${describeNeeds(plugin, view)}\n\n${question}`, job.signal))) continue;
    grant(proposal);
    trusted.push(plugin);
  }
  return verdicts(plugins, trusted, job);
}

/** The question that ends `install` and `update`, where someone is there to answer it. */
export function offerTrust(installed: () => readonly Plugin[], job: Job): Outcome["sequel"] {
  const { terminal, env } = job;
  const pending = terminal && !isInShellTool(env) ? installed().filter(isPending) : [];
  return terminal && pending.length > 0 ? () => askAbout(pending, terminal, job) : undefined;
}

export function verdicts(plugins: readonly Plugin[], trusted: readonly Plugin[], job: Job): Outcome {
  const verdict = (plugin: Plugin): string =>
    trusted.includes(plugin) ? `Trusted ${plugin.name}, until its files change.` : `Did not trust ${plugin.name}.`;
  return {
    data: { plugins: plugins.map((plugin) => ({ ...needsData(plugin), trusted: trusted.includes(plugin) })) },
    render: (view) => sentences(view, ...plugins.map(verdict), trusted.length > 0 ? reloadHint(job) : ""),
  };
}

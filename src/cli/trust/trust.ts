import { isInShellTool, trustWords } from "../../catalog/trust/consent.ts";
import { digestOfValue } from "../../catalog/trust/needs.ts";
import type { Plugin } from "../../generated/catalog.ts";
import { command } from "../../manager/advice.ts";
import type { Caller, Job } from "../../manager/caller.ts";
import { catalogFor, requireSettings } from "../../manager/catalog.ts";
import { changedMeanwhile, grant, isPending, propose } from "../../manager/operations/trust.ts";
import { paragraphs } from "../../report/text.ts";
import { sentences, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";
import { jobFor } from "../job.ts";
import { askAbout, verdicts } from "./ask.ts";
import { describeNeeds } from "./review.ts";
import { unknownPlugin } from "./unknown.ts";

export async function trustCommand(input: Input, caller: Caller): Promise<Outcome> {
  if (isInShellTool(caller.env)) {
    throw new Error("Only the user can give consent, so trust does not run inside OpenCode's shell tool.");
  }
  const job = jobFor(input, caller);
  const [name] = input.operands;
  const plugins = pluginsToReview(name, job);
  if (!plugins.some(isPending)) return nothingPending(plugins, job);
  if (input.flags.has("yes")) return withLists(plugins, agree(plugins, job));
  if (job.terminal) return askAbout(plugins, job.terminal, job);

  for (const plugin of plugins) job.reviewed?.set(plugin.name, digestOfValue(propose(plugin, job).consent));
  const words = name === undefined ? "trust --yes" : trustWords(name, "--yes");
  const again = input.flags.has("project") ? "run this again with --yes" : `run ${command(words)}`;
  return {
    ...withLists(plugins, { ...verdicts(plugins, [], job), render: () => "" }),
    error: `There is no terminal to ask on, so nothing was trusted. To agree to all of this, ${again}.`,
  };
}

function pluginsToReview(name: string | undefined, job: Job): Plugin[] {
  const { plugins } = requireSettings(catalogFor(job, { only: name === undefined ? undefined : [name] }));
  if (name === undefined) return plugins.filter(isPending);

  const plugin = plugins.find(({ status }) => status !== "rejected") ?? plugins[0];
  if (!plugin) throw unknownPlugin(name, job);
  if (plugin.status === "disabled") throw new Error(`${name} is disabled. Enable it first.`);
  if (plugin.status === "rejected") throw new Error(`${name} does not load. Run ${command("inspect")} to see why.`);
  return [plugin];
}

/** A caller who was shown a list earlier agrees to that list, and to no other. */
function agree(plugins: readonly Plugin[], job: Job): Outcome {
  const { reviewed } = job;
  const proposals = plugins.map((plugin) => propose(plugin, job));
  // One that has turned up since the list was shown must not ride along with it.
  const answersList = plugins.some(({ name }) => reviewed?.has(name));
  for (const { consent } of proposals) {
    if (answersList && reviewed?.get(consent.name) !== digestOfValue(consent)) throw changedMeanwhile(consent.name);
  }
  for (const proposal of proposals) {
    grant(proposal);
    reviewed?.delete(proposal.consent.name);
  }
  return verdicts(plugins, plugins, job);
}

function nothingPending(plugins: readonly Plugin[], job: Job): Outcome {
  const [plugin] = plugins;
  const needy = plugins.filter(({ trust }) => trust);
  const text = !plugin
    ? "Nothing is waiting for your trust."
    : `${plugin.name} ${plugin.trust ? "has your consent to all of this" : "has nothing that needs your trust"}.`;
  return withLists(needy, { ...verdicts(needy, needy, job), render: (view) => sentences(view, text) });
}

function withLists(plugins: readonly Plugin[], outcome: Outcome): Outcome {
  const render = (view: View): string =>
    paragraphs(...plugins.map((plugin) => describeNeeds(plugin, view)), outcome.render(view));
  return { ...outcome, render };
}

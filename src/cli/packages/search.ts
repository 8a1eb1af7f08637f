import { command } from "../../manager/advice.ts";
import type { Job } from "../../manager/caller.ts";
import { addedMarketplaces } from "../../manager/operations/marketplaces.ts";
import { listedPlugins, searchPlugins } from "../../manager/operations/search.ts";
import { didYouMean } from "../../report/suggest.ts";
import { clip, count, paragraphs } from "../../report/text.ts";
import { sentences, table, type View } from "../../report/view.ts";
import type { Input, Outcome } from "../command.ts";

const longestDescription = 120;

export function searchCommand({ operands }: Input, job: Job): Outcome {
  const query = operands.join(" ");
  const marketplaces = addedMarketplaces(job);
  const plugins = listedPlugins(marketplaces);
  const results = searchPlugins(plugins, query);
  const render = (view: View): string => {
    if (marketplaces.length === 0)
      return sentences(view, `There is no marketplace to search. Run ${command("marketplace add <source>")}.`);
    if (results.length === 0) {
      const hint = didYouMean(
        query,
        plugins.map(({ name }) => name),
      );
      return sentences(
        view,
        `No plugin matches "${query}". ${hint}For newer lists, run ${command("marketplace update")}.`,
      );
    }
    const rows = results.map(({ id, description = "" }) => [id, clip(description, longestDescription)]);
    return paragraphs(
      table(view, [["PLUGIN", "DESCRIPTION"], ...rows]),
      sentences(
        view,
        `${count(rows.length, "plugin")}. To get one, run ${command("install", results[0]?.id, job.scope)}.`,
      ),
    );
  };
  return { data: { query, results }, render };
}

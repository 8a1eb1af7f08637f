import { readSettings } from "../../catalog/settings.ts";
import { noFindings } from "../../engine/entry.ts";
import type { Plugin } from "../../generated/catalog.ts";
import type { Job } from "../../manager/caller.ts";
import { count } from "../../report/text.ts";
import { defaultBudget, fold, foldedIndex, pricedShelvesOf } from "../../skills/folding.ts";
import { skillsOf } from "../../skills/skill.ts";

const charactersPerToken = 4;

export interface PromptCost {
  readonly tokens: number;
  /** The skills that are not listed, and so cost next to nothing. */
  readonly foldedSkills: number;
}

export function listingBudgetFor({ options, project, directory, env }: Job): number | undefined {
  return readSettings(options, project ?? directory, env, noFindings())?.skills?.listingBudget;
}

/**
 * Roughly what plugins add to every request, were they the only ones: beside others, more of them may fold. The tools
 * of their MCP servers are unknown until those run.
 */
export function promptCost(plugins: readonly Plugin[], budget = defaultBudget): PromptCost {
  const shelves = pricedShelvesOf(plugins.flatMap(skillsOf));
  const { folded, room } = fold(shelves, budget);
  const unlisted = shelves.filter(({ name }) => folded.has(name));
  const characters = sum([
    ...shelves.map(({ name, cost }) => (folded.has(name) ? 0 : cost)),
    foldedIndex(unlisted, room).length,
    ...plugins.flatMap(({ components: { rules, agents, styles } }) => [
      ...rules.map(({ always, body = "", held }) => (always && !held ? body.length : 0)),
      ...agents.map(({ id, description = "", held }) => (held ? 0 : id.length + description.length)),
      ...styles.map(({ chosenBy, body }) => (chosenBy ? body.length : 0)),
    ]),
  ]);
  return {
    tokens: Math.ceil(characters / charactersPerToken),
    foldedSkills: sum(unlisted.map(({ skills }) => skills)),
  };
}

export function describeCost({ tokens, foldedSkills }: PromptCost): string {
  const folding = foldedSkills > 0 ? `, with ${count(foldedSkills, "skill")} folded and found by search` : "";
  return `about ${count(tokens, "token")} in every request${folding}`;
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

import type { Plugin } from "../generated/catalog.ts";

const charactersPerToken = 4;
/** The tags that OpenCode puts around each skill that it lists. */
const listingOverhead = 90;

/** Roughly what plugins add to every request. The tools of their MCP servers are unknown until those run. */
export function promptTokens(plugins: readonly Plugin[]): number {
  const lengths = plugins.flatMap(({ components: { skills, rules, agents, styles } }) => [
    ...[...skills, ...rules].map(({ id, listing, held }) =>
      listing && !held ? listingOverhead + 2 * id.length + listing.length : 0,
    ),
    ...rules.map(({ always, body = "", held }) => (always && !held ? body.length : 0)),
    ...agents.map(({ id, description = "", held }) => (held ? 0 : id.length + description.length)),
    ...styles.map(({ chosenBy, body }) => (chosenBy ? body.length : 0)),
  ]);
  return Math.ceil(lengths.reduce((sum, length) => sum + length, 0) / charactersPerToken);
}

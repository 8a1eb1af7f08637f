import type { Blurb, Marketplace } from "../../generated/packages.ts";

export interface SearchResult extends Blurb {
  /** What `install` takes. */
  readonly id: string;
  readonly marketplace: string;
}

export function listedPlugins(marketplaces: readonly Marketplace[]): SearchResult[] {
  return marketplaces.flatMap(({ name: marketplace, plugins }) =>
    plugins.map((blurb) => ({ id: `${blurb.name}@${marketplace}`, ...blurb, marketplace })),
  );
}

/** The plugins that have every word, those that have them in their names first. */
export function searchPlugins(plugins: readonly SearchResult[], query: string): SearchResult[] {
  const words = fold(query).split(/\s+/).filter(Boolean);
  return plugins
    .map((plugin) => ({ plugin, scores: words.map((word) => scoreOf(plugin, word)) }))
    .filter(({ scores }) => !scores.includes(0))
    .map(({ plugin, scores }) => ({ plugin, total: scores.reduce((sum, score) => sum + score, 0) }))
    .sort((a, b) => b.total - a.total)
    .map(({ plugin }) => plugin);
}

function scoreOf({ id, name, keywords = [], description = "" }: SearchResult, word: string): number {
  if (fold(name) === word) return 10;
  const places = [id, description, keywords.join(" "), name];
  return places.findLastIndex((text) => fold(text).includes(word)) + 1;
}

function fold(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

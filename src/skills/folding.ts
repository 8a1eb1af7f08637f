import type { Plugin } from "../generated/catalog.ts";
import { asDescription } from "../prompt/description.ts";
import { clip, count, groupBy } from "../report/text.ts";
import { isOffered, type Skill } from "./skill.ts";

export const defaultBudget = 24_000;

/** A plugin's skills as the model would be told of them. */
export interface Shelf extends Pick<Plugin, "name" | "description"> {
  readonly skills: number;
}

export interface PricedShelf extends Shelf {
  /** The characters that OpenCode spends on listing its skills. */
  readonly cost: number;
}

export interface Folding {
  /** The names of the plugins whose skills are not listed. */
  readonly folded: ReadonlySet<string>;
  /** The characters that are left for the index. */
  readonly room: number;
}

const longestDescription = 80;
const listingTags = "  <skill>\n    <id></id>\n    <name></name>\n    <description></description>\n  </skill>\n";

/** The plugins that these skills come from. */
export function shelvesOf(skills: readonly Skill[]): Shelf[] {
  return byPlugin(skills).map(shelfOf);
}

/** What each plugin would add to the listing. */
export function pricedShelvesOf(skills: readonly Skill[]): PricedShelf[] {
  return byPlugin(skills.filter(isOffered)).map((group) => ({
    ...shelfOf(group),
    cost: group.reduce((sum, skill) => sum + listingCost(skill), 0),
  }));
}

/** Folds the costliest plugins until the rest and the index fit the budget. */
export function fold(shelves: readonly PricedShelf[], budget: number): Folding {
  let listed = shelves.reduce((sum, { cost }) => sum + cost, 0);
  const folded = new Set<string>();
  if (listed <= budget) return { folded, room: 0 };

  // OpenCode's own heading and built-in skills are in the listing too.
  const available = budget - Math.min(2000, Math.floor(budget / 10));
  const longestIndex = Math.max(Math.floor(budget / 4), 500);
  let index = heading(shelves).length;
  for (const shelf of shelves.toSorted((a, b) => b.cost - a.cost || byName(a, b))) {
    if (listed + Math.min(index, longestIndex) <= available) break;
    folded.add(shelf.name);
    listed -= shelf.cost;
    index += `${label(shelf)}, `.length;
  }
  return { folded, room: Math.min(available - listed, longestIndex) };
}

/** The fullest index of these plugins that fits: with their descriptions, their names, the largest, or none. */
export function foldedIndex(shelves: readonly Shelf[], room: number): string {
  const opening = heading(shelves);
  if (shelves.length === 0 || opening.length > room) return "";
  return `${opening}${overview(shelves, room - opening.length)}`.trimEnd();
}

/** Plugins with their numbers of skills, within `room` characters. */
export function overview(shelves: readonly Shelf[], room: number): string {
  const sorted = shelves.toSorted(byName);
  const described = sorted.map((shelf) =>
    [`- ${label(shelf)}`, clip(shelf.description ?? "", longestDescription)].filter(Boolean).join(": "),
  );
  const whole = [described.join("\n"), sorted.map(label).join(", ")].find(({ length }) => length <= room);
  if (whole !== undefined) return whole;

  const rest = (shown: number): string => `and ${count(shelves.length - shown, "more plugin")}`;
  let left = room - rest(0).length;
  const largest = sorted
    .toSorted((a, b) => b.skills - a.skills)
    .filter((shelf) => {
      left -= `${label(shelf)}, `.length;
      return left >= 0;
    });
  return largest.length === 0 ? "" : [...largest.sort(byName).map(label), rest(largest.length)].join(", ");
}

function byPlugin(skills: readonly Skill[]): Skill[][] {
  return [...groupBy(skills, ({ plugin }) => plugin).values()];
}

function shelfOf(group: readonly Skill[]): Shelf {
  const { name = "outside any plugin", description = "" } = group[0]?.plugin ?? {};
  return { name, description: asDescription(description), skills: group.length };
}

function listingCost({ id, description = "" }: Skill): number {
  return listingTags.length + 2 * id.length + asDescription(description).length;
}

function heading(shelves: readonly Shelf[]): string {
  const total = shelves.reduce((sum, { skills }) => sum + skills, 0);
  return `Not listed: ${count(total, "more skill")}. Before a task that one may cover, search with get_available_skills, then load it with the skill tool.\n`;
}

function label({ name, skills }: Shelf): string {
  return `${name} (${skills})`;
}

function byName(a: Shelf, b: Shelf): number {
  return a.name < b.name ? -1 : 1;
}

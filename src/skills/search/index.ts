import type { Searchable } from "./fields.ts";
import { Ranking } from "./ranking.ts";
import { requestWords } from "./words.ts";

export type { Searchable };

type Accept<Skill> = (skill: Skill) => boolean;

const mostSuggestions = 5;
/** About what a skill scores for one word of its name that no other skill uses, or for two of its description. */
const clearScore = 0.7;
/** A prompt of more words has more chances to match by accident, and must score more in proportion. */
const shortPrompt = 10;

/** Ranks skills by the words of a request. Nothing is indexed until a search needs it. */
export class SkillSearch<Skill extends Searchable> {
  readonly #skills: readonly Skill[];
  #ranking: Ranking | undefined;

  constructor(skills: readonly Skill[]) {
    this.#skills = skills;
  }

  /** Best first, and equals in the order given. A skill's own id or name always finds it. */
  find(query: string, limit: number, accept?: Accept<Skill>): Skill[] {
    const typed = query.trim().toLowerCase();
    const named = this.#skills.filter(({ id, name }) => id.toLowerCase() === typed || name.toLowerCase() === typed);
    return first(limit, [...named, ...this.#scoringOver(0, requestWords(query))], accept);
  }

  /** At most five, and only those that the prompt clearly matches. */
  suggest(prompt: string, accept?: Accept<Skill>): Skill[] {
    // A request on the first line would be drowned by what is pasted below it.
    const passages = new Set([prompt, ...prompt.trimStart().split("\n", 1)]);
    const clear = [...passages]
      .map(requestWords)
      .flatMap((words) => this.#scoringOver(clearScore * Math.max(1, words.length / shortPrompt), words));
    return first(mostSuggestions, clear, accept);
  }

  #scoringOver(least: number, words: readonly string[]): Skill[] {
    if (words.length === 0) return [];
    this.#ranking ??= new Ranking(this.#skills);
    const scores = this.#ranking.scores(words);
    return this.#skills
      .map((skill, position) => ({ skill, score: scores[position] ?? 0 }))
      .filter(({ score }) => score > least)
      .sort((a, b) => b.score - a.score)
      .map(({ skill }) => skill);
  }
}

function first<Skill>(limit: number, skills: readonly Skill[], accept: Accept<Skill> = () => true): Skill[] {
  const taken = new Set<Skill>();
  for (const skill of skills) {
    if (taken.size >= limit) break;
    if (accept(skill)) taken.add(skill);
  }
  return [...taken];
}

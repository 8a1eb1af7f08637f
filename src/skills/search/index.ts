import MiniSearch, { type SearchResult } from "minisearch";
import { stemmer } from "stemmer";

export interface Searchable {
  id: string;
  name: string;
  /** With the trigger text. */
  description?: string;
  body: string;
  /** Its plugin's. */
  keywords?: readonly string[];
}

const mostSuggestions = 5;

/** Ranks skills by the words of a request. Nothing is indexed until the first search. */
export class SkillSearch<Skill extends Searchable> {
  readonly #skills: readonly Skill[];
  #index: MiniSearch | undefined;

  constructor(skills: readonly Skill[]) {
    this.#skills = skills;
  }

  /** Best first. */
  find(query: string, limit: number, accept?: (skill: Skill) => boolean): Skill[] {
    return this.#best(this.#search(query), limit, accept);
  }

  /** At most five, and only when the prompt clearly matches. */
  suggest(prompt: string, accept?: (skill: Skill) => boolean): Skill[] {
    const clear = this.#search(prompt).filter(({ queryTerms }) => queryTerms.length >= 3);
    return this.#best(clear, mostSuggestions, accept);
  }

  #search(text: string): SearchResult[] {
    if (!this.#index) {
      this.#index = new MiniSearch({
        fields: ["name", "description", "keywords"],
        processTerm: (word) => (word.length > 2 ? stemmer(word) : undefined),
      });
      this.#index.addAll(this.#skills.map((skill, id) => ({ ...skill, id })));
    }
    return this.#index.search(text.slice(0, 2000), { fuzzy: 0.2, boost: { name: 2 } });
  }

  #best(results: SearchResult[], limit: number, accept: (skill: Skill) => boolean = () => true): Skill[] {
    return results
      .flatMap(({ id }) => this.#skills[id] ?? [])
      .filter((skill) => accept(skill))
      .slice(0, limit);
  }
}

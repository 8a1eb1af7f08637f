import SearchableMap from "minisearch/SearchableMap";
import { stem } from "porter2";
import { tokensOf, wordsOf } from "./words.ts";

/** The words that share a stem, and the skills that use any of them. */
export interface Term {
  /** Positions in the list of skills, ascending. */
  readonly skills: number[];
  /** How much each of those skills uses the term. */
  readonly uses: number[];
}

/** The terms that a typed word may mean, each with how likely that is, up to 1. */
export type Readings = ReadonlyMap<Term, number>;

const likelihood = { exact: 1, oneSlip: 0.7, completed: 0.4, twoSlips: 0.35 };
/** A shorter word resembles too many others. */
const shortest = { completed: 4, oneSlip: 4, twoSlips: 8 };

/** Every word of the skills, by its stem and by its spelling. */
export class Vocabulary {
  readonly #byStem = new Map<string, Term>();
  readonly #bySpelling = new SearchableMap<Term>();
  /** Most tokens recur, and taking one apart costs far more than looking it up. */
  readonly #byToken = new Map<string, Term[]>();

  /** Adds `use` to the skill's share of each term of the text. Skills must come in order. */
  learn(text: string, skill: number, use: number): void {
    for (const token of tokensOf(text)) {
      for (const term of this.#byToken.get(token) ?? this.#learnToken(token)) count(term, skill, use);
    }
  }

  knows(word: string): boolean {
    return this.#byStem.has(stem(word));
  }

  /** The word in any of its forms, and the longer words that start with it. */
  readingsOf(word: string): Readings {
    const longer = word.length < shortest.completed ? [] : [...this.#bySpelling.atPrefix(word).values()];
    const readings = new Map(longer.map((term) => [term, likelihood.completed]));
    const exact = this.#byStem.get(stem(word));
    return exact ? readings.set(exact, likelihood.exact) : readings;
  }

  /** Also what it may be a typo of. Spellings are compared, since a typo in the ending leaves a word unstemmed. */
  correctionsOf(word: string): Readings {
    const readings = new Map(this.readingsOf(word));
    if (word.length < shortest.oneSlip) return readings;
    const offer = (term: Term | undefined, chance: number): void => {
      if (term && chance > (readings.get(term) ?? 0)) readings.set(term, chance);
    };
    for (const [term, slips] of this.#bySpelling.fuzzyGet(word, word.length < shortest.twoSlips ? 1 : 2).values()) {
      offer(term, slips === 1 ? likelihood.oneSlip : likelihood.twoSlips);
    }
    // Edit distance counts two letters in the wrong order as two slips.
    for (const swapped of swapsOf(word)) offer(this.#byStem.get(stem(swapped)), likelihood.oneSlip);
    return readings;
  }

  #learnToken(token: string): Term[] {
    const terms = wordsOf(token).map((word) => this.#bySpelling.fetch(word, () => this.#termOf(stem(word))));
    this.#byToken.set(token, terms);
    return terms;
  }

  #termOf(stem: string): Term {
    const term = this.#byStem.get(stem) ?? { skills: [], uses: [] };
    this.#byStem.set(stem, term);
    return term;
  }
}

function count({ skills, uses }: Term, skill: number, use: number): void {
  const last = skills.length - 1;
  if (last >= 0 && skills[last] === skill) {
    uses[last] = (uses[last] ?? 0) + use;
  } else {
    skills.push(skill);
    uses.push(use);
  }
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}

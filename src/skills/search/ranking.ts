import { fields, type Searchable } from "./fields.ts";
import { type Readings, type Term, Vocabulary } from "./vocabulary.ts";

// BM25's usual constants: how soon repeats stop counting, and how far a long text is discounted.
const saturation = 1.2;
const lengthDiscount = 0.75;

/** The skills that use a term. */
interface Usage {
  /** Positions in the list of skills. */
  readonly skills: readonly number[];
  /** How much each of those uses it. */
  readonly uses: readonly number[];
}

/**
 * Scores skills by BM25F, which adds up a word's uses across fields before weighing it. MiniSearch's own scoring
 * weighs each field alone, so that a common word passes for a rare one in a name, and it finds fewer skills.
 */
export class Ranking {
  readonly #size: number;
  /** Of the first field's text of every skill, then the second's, and so on. */
  readonly #vocabulary: Vocabulary;
  /** What one occurrence counts for in each of those texts. */
  readonly #weights: readonly number[];
  readonly #usages = new Map<Term, Usage>();

  constructor(skills: readonly Searchable[]) {
    const columns = fields.map(({ weight, of }) => ({ weight, texts: skills.map(of) }));
    this.#size = skills.length;
    this.#vocabulary = new Vocabulary(columns.flatMap(({ texts }) => texts));
    this.#weights = columns.flatMap(({ weight, texts }) => weightsIn(texts, weight));
  }

  /** Each skill's score, by position. A word adds up to 1, for a skill that is all about it and alone in that. */
  scores(words: readonly string[]): Float64Array {
    const scores = new Float64Array(this.#size);
    const best = new Float64Array(this.#size);
    for (const readings of this.#vocabulary.read(words)) {
      this.#scoreWord(readings, best.fill(0));
      for (let skill = 0; skill < scores.length; skill++) scores[skill] = (scores[skill] ?? 0) + (best[skill] ?? 0);
    }
    return scores;
  }

  /** A skill scores by its best reading of the word. */
  #scoreWord(readings: Readings, best: Float64Array): void {
    const usages = [...readings].map(([term, chance]) => ({ ...this.#usageOf(term), chance }));
    // A guess is worth no more than the likeliest reading, however rare the guessed word is.
    const likeliest = usages.reduce((most, { chance }) => Math.max(most, chance), 0);
    let users = 0;
    for (const { skills, chance } of usages) if (chance === likeliest) users = Math.max(users, skills.length);

    for (const { skills, uses, chance } of usages) {
      const worth = (chance * this.#rarity(Math.max(users, skills.length))) / this.#rarity(1);
      skills.forEach((skill, index) => {
        const use = uses[index] ?? 0;
        best[skill] = Math.max(best[skill] ?? 0, (worth * use) / (use + saturation));
      });
    }
  }

  #usageOf(term: Term): Usage {
    const known = this.#usages.get(term);
    if (known) return known;
    const skills: number[] = [];
    const totals = new Float64Array(this.#size);
    for (const texts of term.occurrences) {
      for (const text of texts) {
        const skill = text % this.#size;
        if (totals[skill] === 0) skills.push(skill);
        totals[skill] = (totals[skill] ?? 0) + (this.#weights[text] ?? 0);
      }
    }
    const usage = { skills, uses: skills.map((skill) => totals[skill] ?? 0) };
    this.#usages.set(term, usage);
    return usage;
  }

  #rarity(users: number): number {
    return Math.log((this.#size + 1) / (users + 0.5));
  }
}

/** Rounded, so that they add up to the same in whichever order the words were learned. */
function weightsIn(texts: readonly string[], weight: number): number[] {
  const lengths = texts.map(({ length }) => length).filter(Boolean);
  const usualLength = lengths.reduce((sum, length) => sum + length, 0) / lengths.length;
  return texts.map(({ length }) =>
    Math.fround(weight / (1 - lengthDiscount + (lengthDiscount * length) / usualLength)),
  );
}

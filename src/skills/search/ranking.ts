import { fields, type Searchable } from "./fields.ts";
import { type Readings, Vocabulary } from "./vocabulary.ts";

// BM25's usual constants: how soon repeats stop counting, and how far a long text is discounted.
const saturation = 1.2;
const lengthDiscount = 0.75;

/** Correcting a word walks the vocabulary. A text with more unknown words than this is no case of typos. */
const mostCorrections = 8;

/**
 * Scores skills by BM25F, which adds up a word's uses across fields before weighing it. MiniSearch's own scoring
 * weighs each field alone, so that a common word passes for a rare one in a name, and it finds fewer skills.
 */
export class Ranking {
  readonly #vocabulary = new Vocabulary();
  readonly #size: number;

  constructor(skills: readonly Searchable[]) {
    this.#size = skills.length;
    const columns = fields.map(({ weight, of }) => {
      const texts = skills.map(of);
      const lengths = texts.map(({ length }) => length).filter(Boolean);
      return { weight, texts, usualLength: lengths.reduce((sum, length) => sum + length, 0) / lengths.length };
    });
    for (const skill of skills.keys()) {
      for (const { weight, texts, usualLength } of columns) {
        const text = texts[skill] ?? "";
        const use = weight / (1 - lengthDiscount + (lengthDiscount * text.length) / usualLength);
        this.#vocabulary.learn(text, skill, use);
      }
    }
  }

  /** Each skill's score, by position. A word adds up to 1, for a skill that is all about it and alone in that. */
  scores(words: readonly string[]): Float64Array {
    const scores = new Float64Array(this.#size);
    const best = new Float64Array(this.#size);
    for (const readings of this.#read(words)) {
      this.#scoreWord(readings, best.fill(0));
      for (let skill = 0; skill < scores.length; skill++) scores[skill] = (scores[skill] ?? 0) + (best[skill] ?? 0);
    }
    return scores;
  }

  #read(words: readonly string[]): Readings[] {
    const vocabulary = this.#vocabulary;
    const typos = new Set(words.filter((word) => !vocabulary.knows(word)).slice(0, mostCorrections));
    return words.map((word) => (typos.has(word) ? vocabulary.correctionsOf(word) : vocabulary.readingsOf(word)));
  }

  /** A skill scores by its best reading of the word. */
  #scoreWord(readings: Readings, best: Float64Array): void {
    // A guess is worth no more than the likeliest reading, however rare the guessed word is.
    const likeliest = [...readings.values()].reduce((most, chance) => Math.max(most, chance), 0);
    let users = 0;
    for (const [{ skills }, chance] of readings) if (chance === likeliest) users = Math.max(users, skills.length);

    for (const [{ skills, uses }, chance] of readings) {
      const worth = (chance * this.#rarity(Math.max(users, skills.length))) / this.#rarity(1);
      skills.forEach((skill, index) => {
        const use = uses[index] ?? 0;
        best[skill] = Math.max(best[skill] ?? 0, (worth * use) / (use + saturation));
      });
    }
  }

  #rarity(users: number): number {
    return Math.log((this.#size + 1) / (users + 0.5));
  }
}

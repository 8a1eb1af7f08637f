import SearchableMap from "minisearch/SearchableMap";
import { stem } from "porter2";
import { Concordance, type Occurrences } from "./concordance.ts";
import { rootOf, wordsIn } from "./words.ts";

/** The words that share a stem. */
export interface Term {
  readonly stem: string;
  /** Those of each way that it is written. */
  readonly occurrences: Occurrences[];
}

/** The terms that a typed word may mean, each with how likely that is, up to 1. */
export type Readings = ReadonlyMap<Term, number>;

const likelihood = { exact: 1, oneSlip: 0.7, completed: 0.4, twoSlips: 0.35 };
/** A shorter word resembles too many others. */
const shortest = { completed: 4, oneSlip: 4, twoSlips: 8 };
/** Correcting a word walks the vocabulary. A text with more unknown words than this is no case of typos. */
const mostCorrections = 8;

/** The words of some texts, by stem and by spelling. They are learned as requests need them, which changes no answer. */
export class Vocabulary {
  readonly #concordance: Concordance;
  readonly #byStem = new Map<string, Term>();
  readonly #bySpelling = new SearchableMap<Term>();

  constructor(texts: readonly string[]) {
    this.#concordance = new Concordance(texts);
  }

  /** The readings of each word. One that no text has is taken for a typo. */
  read(words: readonly string[]): Readings[] {
    this.#learn(words.map(stem).map(rootOf));
    const unknown = words.filter((word) => !this.#byStem.has(stem(word))).slice(0, mostCorrections);
    const typos = unknown.filter(({ length }) => length >= shortest.oneSlip);
    this.#learn(typos.flatMap((typo) => [...piecesOf(typo), ...swapsOf(typo).map(stem).map(rootOf)]));
    const all = words.map((word) => (typos.includes(word) ? this.#correctionsOf(word) : this.#readingsOf(word)));
    // A guessed word has other forms too.
    this.#learn(all.flatMap((readings) => [...readings.keys()].map((term) => rootOf(term.stem))));
    return all;
  }

  /** The word in any of its forms, and the longer words that start with it. */
  #readingsOf(word: string): Map<Term, number> {
    const longer = word.length < shortest.completed ? [] : [...this.#bySpelling.atPrefix(word).values()];
    const readings = new Map(longer.map((term) => [term, likelihood.completed]));
    const exact = this.#byStem.get(stem(word));
    return exact ? readings.set(exact, likelihood.exact) : readings;
  }

  /** Also what it may be a typo of. Spellings are compared, since a typo in the ending leaves a word unstemmed. */
  #correctionsOf(word: string): Readings {
    const readings = this.#readingsOf(word);
    const offer = (term: Term | undefined, chance: number): void => {
      if (term && chance > (readings.get(term) ?? 0)) readings.set(term, chance);
    };
    for (const [term, slips] of this.#bySpelling.fuzzyGet(word, mostSlipsIn(word)).values()) {
      offer(term, slips === 1 ? likelihood.oneSlip : likelihood.twoSlips);
    }
    // Edit distance counts two letters in the wrong order as two slips.
    for (const swapped of swapsOf(word)) offer(this.#byStem.get(stem(swapped)), likelihood.oneSlip);
    return readings;
  }

  /** Makes sure of every word that holds one of these fragments. */
  #learn(fragments: readonly string[]): void {
    for (const [run, occurrences] of this.#concordance.take(fragments)) {
      for (const word of wordsIn(run)) {
        this.#bySpelling.fetch(word, () => this.#termOf(stem(word))).occurrences.push(occurrences);
      }
    }
  }

  #termOf(stem: string): Term {
    const term = this.#byStem.get(stem) ?? { stem, occurrences: [] };
    this.#byStem.set(stem, term);
    return term;
  }
}

function mostSlipsIn(word: string): number {
  return word.length < shortest.twoSlips ? 1 : 2;
}

/** One more piece than there can be slips, so the word that was meant holds one of them unchanged. */
function piecesOf(typo: string): string[] {
  const pieces = mostSlipsIn(typo) + 1;
  const size = typo.length / pieces;
  return Array.from({ length: pieces }, (_, at) => typo.slice(Math.round(at * size), Math.round((at + 1) * size)));
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, at) => word.slice(0, at) + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2),
  );
}

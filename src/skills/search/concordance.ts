/** The number of a text, for each time that something occurs in it. */
export type Occurrences = readonly number[];

/** A run is a stretch of these. It holds whole tokens, and is far cheaper to find than they are. */
const inRun = /[\w.'+#\x80-\uffff-]/;
const anyRun = new RegExp(`${inRun.source}+`, "g");

/** Looking for this many fragments costs about as much as reading everything. */
const mostFragments = 100;

/**
 * Tells where words occur, and reads no more than it must. A pass for a request's few words takes a fraction of the
 * time of an index, so the texts are read whole only once the passes have cost as much.
 */
export class Concordance {
  readonly #texts: readonly string[];
  readonly #sought: string[] = [];
  readonly #given = new Set<string>();
  #isExhausted = false;

  constructor(texts: readonly string[]) {
    this.#texts = texts;
  }

  /** At least the runs with a word that holds one of these fragments, less those that were given before. */
  take(fragments: readonly string[]): Map<string, Occurrences> {
    const found = new Map<string, number[]>();
    const fresh = this.#isExhausted ? [] : [...new Set(fragments)].filter((fragment) => !this.#covers(fragment));
    if (fresh.length === 0) return found;
    const isFirst = this.#sought.length === 0;
    this.#isExhausted = this.#sought.push(...fresh) > mostFragments;

    const runsOf = this.#isExhausted ? allRuns : runsHolding(fresh, isFirst);
    this.#texts.forEach((text, number) => {
      for (const run of runsOf(text)) {
        const occurrences = found.get(run);
        if (occurrences) occurrences.push(number);
        else if (!this.#given.has(run)) found.set(run, [number]);
      }
    });
    if (!this.#isExhausted) for (const run of found.keys()) this.#given.add(run);
    return found;
  }

  #covers(fragment: string): boolean {
    return this.#sought.some((earlier) => fragment.includes(earlier));
  }
}

function allRuns(text: string): string[] {
  return text.match(anyRun) ?? [];
}

/** A word drops its token's case and punctuation. Beyond ASCII it changes more, so the first pass takes all such runs. */
function runsHolding(fragments: readonly string[], isFirst: boolean): (text: string) => string[] {
  const spellings = fragments
    .filter((fragment) => /^[a-z\d+#]+$/.test(fragment))
    .map((fragment) => [...fragment].join("[-._']?").replaceAll("+", "\\+"));
  if (isFirst) spellings.push("[^\\0-\\x7f]");
  if (spellings.length === 0) return () => [];
  const toEndOfRun = new RegExp(`(?:${spellings.join("|")})${inRun.source}*`, "gi");
  return (text) => {
    const runs: string[] = [];
    for (let match = toEndOfRun.exec(text); match; match = toEndOfRun.exec(text)) {
      let start = match.index;
      while (inRun.test(text.charAt(start - 1))) start--;
      runs.push(text.slice(start, toEndOfRun.lastIndex));
    }
    return runs;
  };
}

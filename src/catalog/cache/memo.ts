import { sealFor } from "./seal.ts";

/** Sealed results, by their seals' names. */
export type Results = ReadonlyMap<string, string>;

/** The results of an earlier load, and those that this one has used. */
export class Memo {
  readonly used = new Map<string, string>();
  hasNews = false;

  constructor(private readonly earlier: Results) {}

  /** What `work` returns, which must be JSON and follow from `inputs` alone. */
  recall<Result extends object>(inputs: readonly string[], work: () => Result): Result {
    const seal = sealFor(inputs);
    const sealed = this.earlier.get(seal.name);
    const recalled = sealed && seal.open(sealed);
    if (sealed && recalled) {
      this.used.set(seal.name, sealed);
      return recalled as Result;
    }
    const result = work();
    this.used.set(seal.name, seal.close(result));
    this.hasNews = true;
    return result;
  }
}

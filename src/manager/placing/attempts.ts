import { someOf } from "../../report/text.ts";
import { explain } from "../advice.ts";
import { type Caller, heedInterruption } from "../caller.ts";

const failuresShown = 5;

/** Work on several packages, in which a failure costs only its own and is thrown at the end. */
export class Attempts {
  readonly failures: { readonly name: string; readonly error: unknown }[] = [];

  /** With `isStrict`, a failure also costs the packages that come after it. */
  constructor(
    private readonly caller: Caller,
    private readonly isStrict = false,
  ) {}

  async each<Item, Result>(
    items: Iterable<Item>,
    nameOf: (item: Item) => string,
    work: (item: Item) => Result | Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    // An interruption is reported once, by the step that met it.
    if (this.caller.signal?.aborted && this.failures.length > 0) return results;
    for (const item of items) {
      try {
        await heedInterruption(this.caller);
        results.push(await work(item));
      } catch (error) {
        this.failures.push({ name: nameOf(item), error });
        if (this.isStrict || this.caller.signal?.aborted) break;
      }
    }
    return results;
  }

  /** `done` says what stands in spite of the failures. */
  conclude(done: string): void {
    const [first, second] = this.failures;
    if (!first) return;
    if (!second) throw new Error(`${done}${done && `${first.name} failed. `}${explain(first.error)}`);
    const names = this.failures.map(({ name }) => name);
    const reasons = [...new Set(this.failures.map(({ error }) => explain(error)))].slice(0, failuresShown);
    throw new Error(`${done}${names.length} failed: ${someOf(names, failuresShown)}. ${reasons.join(" ")}`);
  }
}

/** A sentence, with a space after it, on the packages that were changed. A backup must never go unmentioned. */
export function whatStands(
  verb: string,
  packages: readonly { name: string; change?: string; backup?: string }[],
): string {
  const changed = packages.filter(({ change }) => change !== "unchanged");
  const names = changed.map(({ name, backup }) => (backup ? `${name} (its edited copy is in ${backup})` : name));
  return names.length > 0 ? `${verb} ${names.join(", ")}. ` : "";
}

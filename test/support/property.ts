import fc from "fast-check";

const { FUZZ_SEED, FUZZ_SHARE, FUZZ_UNTIL } = process.env;
const fuzzFactor = 10;

/** Checks a property with a fixed seed. Under `npm run fuzz` it gets that round's seed, and more runs. */
export function holds<Values>(property: fc.IProperty<Values>, options: fc.Parameters<Values> = {}): void {
  const { numRuns = 500 } = options;
  if (FUZZ_SEED) fuzz(property, { ...options, seed: Number(FUZZ_SEED), numRuns: numRuns * fuzzFactor });
  else fc.assert(property, { ...options, seed: 1, numRuns });
}

function fuzz<Values>(property: fc.IProperty<Values>, options: fc.Parameters<Values>): void {
  const interruptAfterTimeLimit = Math.max(1, Math.min(Number(FUZZ_SHARE), Number(FUZZ_UNTIL) - Date.now()));
  const result = fc.check(property, { ...options, interruptAfterTimeLimit });
  // Running out of time is no failure.
  if (result.counterexample) throw new Error(fc.defaultReportMessage(result), { cause: result.errorInstance });
}

import { randomInt } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startVitest } from "vitest/node";
import { checkout } from "./host/checkout.ts";

// Reruns the property tests with fresh seeds until the time is up or one fails: npm run fuzz -- [seconds] [seed]

const [seconds = 60, firstSeed = randomInt(2 ** 30)] = process.argv.slice(2).map(Number);
if (!(seconds > 0 && Number.isInteger(firstSeed))) throw new Error("Usage: npm run fuzz -- [seconds] [seed]");

const include = readdirSync(join(checkout, "test"), { recursive: true, encoding: "utf8" })
  .map((name) => `test/${name.replaceAll("\\", "/")}`)
  .filter((file) => file.endsWith(".test.ts"))
  .filter((file) => readFileSync(join(checkout, file), "utf8").includes("/support/property.ts"));

/** The milliseconds that one property may take in a round, so that those which start shells leave time for the rest. */
const share = (seconds * 1000) / 200;
const until = Date.now() + seconds * 1000;
for (let seed = firstSeed; Date.now() < until && !process.exitCode; seed++) {
  console.log(`Seed ${seed}. To repeat this round: npm run fuzz -- ${seconds} ${seed}`);
  const vitest = await startVitest("test", [], {
    root: checkout,
    // These tests need neither the bundle nor OpenCode.
    config: false,
    include,
    watch: false,
    testTimeout: 0,
    env: { FUZZ_SEED: String(seed), FUZZ_SHARE: String(share), FUZZ_UNTIL: String(until) },
  });
  await vitest.close();
}

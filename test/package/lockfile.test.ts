import { expect, test } from "vitest";
import lockfile from "../../package-lock.json" with { type: "json" };

const packages = Object.entries(lockfile.packages);

test("the lockfile works with any registry", () => {
  expect(packages.filter(([, { resolved }]) => resolved)).toEqual([]);
});

test("the lockfile has the binaries of every platform", () => {
  const locked = new Set(packages.map(([path]) => path.split("node_modules/").at(-1)));
  const optional = packages.flatMap(([, { optionalDependencies = {} }]) => Object.keys(optionalDependencies));
  expect(optional.filter((name) => !locked.has(name))).toEqual([]);
});

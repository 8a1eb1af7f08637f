import fc from "fast-check";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import { compileGlob } from "../../src/opencode/globs.ts";
import { holds } from "../support/property.ts";

test.for([
  ["*.ts", "src/deep/a.ts", true],
  ["*.{ts, tsx}", "a.tsx", true],
  ["*.@(ts|js)", "a.js", true],
  ["{src/*.ts,*.md}", "docs/a.md", true],
  ["./a.ts", "src/a.ts", false],
  ["src/*.ts", "lib/src/a.ts", false],
  ["docs/", "site/docs/a.md", true],
  ["**/*.yml", ".github/ci.yml", true],
  ["app/(auth)/**", "app/(auth)/page.tsx", true],
  ["app/[id]/*", "app/[id]/page.tsx", true],
  [`${"*a".repeat(30)}b`, "a".repeat(250), false],
  ["*.*.*.*.*.ts", "a.b.c.d.e.ts", true],
  ["caf\u00e9/*", "cafe\u0301/a", true],
  ["cafe\u0301/*", "caf\u00e9/a", true],
  ["*.c++", "a.c++", true],
  ["(a+)+b*", "a".repeat(200), false],
  [`${"**/a/".repeat(40)}b`, `${"a/".repeat(200)}c`, false],
])("%s on %s is %s", ([glob, path, matches]) => {
  expect(compileGlob(glob)(path)).toBe(matches);
});

test.for(["{a,a}".repeat(40), "a".repeat(2000)])("a glob that could be slow is refused (%#)", (glob) => {
  expect(() => compileGlob(glob)).toThrow(/^a glob/);
});

test("a glob with a slash matches as picomatch does", () => {
  const joined = (names: string[], minLength: number) =>
    fc.array(fc.constantFrom(...names), { minLength, maxLength: 4 }).map((parts) => parts.join("/"));
  const globs = fc.tuple(joined(["a", "*", "**", "{a,b}", "?"], 1), fc.constantFrom("a", "*", "*.ts", "[ab].ts"));
  holds(
    fc.property(globs, joined(["a", "b", "a.ts", ".c"], 1), (parts, path) => {
      const glob = parts.join("/");
      expect(compileGlob(glob)(path)).toBe(picomatch(glob, { dot: true })(path));
    }),
    { numRuns: 1000 },
  );
});

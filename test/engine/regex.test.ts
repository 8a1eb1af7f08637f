import fc from "fast-check";
import { expect, test } from "vitest";
import { linearTest } from "../../src/engine/regex.ts";
import { holds } from "../support/property.ts";

test.for([
  [/^(?!Read$|mcp__).+/, "Write", true],
  [/^(?!Read$|mcp__).+/, "mcp__a__b", false],
  [/(?<=git )push\b/, "git push -f", true],
  [/(?<!no-)verify/, "--no-verify", false],
  [/^RM\s+-[rf]{2}$/i, "rm  -fr", true],
  [/^(\w+)+!$|echo/, `${"a".repeat(100)} echo`, true],
  [/.*.*.*.*.*.*.*.*!/, "a".repeat(20_000), false],
  [/(?=(a*)*(?=(a*)*b))/, "a".repeat(20_000), false],
])("%s (%#)", ([regex, text, matches]) => {
  expect(linearTest(regex)(text)).toBe(matches);
});

test.for([
  ["(a)\\1", "refers back to a group"],
  ["(?<x>a)\\k<x>", "refers back to a group"],
  ["((a{999}){999}){999}", "has more than 5000 parts"],
  ["(){999999999}", "has more than 5000 parts"],
  [`${"(?:".repeat(2000)}${")".repeat(2000)}`, "has more than 5000 parts"],
])("an expression with no bound is refused (%#)", ([source, message]) => {
  expect(() => linearTest(new RegExp(source))).toThrow(message);
});

test("any expression matches as it does in the runtime's own engine", () => {
  const leaf = fc.constantFrom(
    ...String.raw`a b A . ^ $ \b \B \w \s [ab] [^a] [\]a] [] \x61 \u0062 \( { } ] - \n`.split(" "),
  );
  const quantifier = fc.constantFrom("", "", "", "*", "+", "?", "*?", "{2}", "{0,2}", "{1,}", "{0}", "{,1}");
  const opener = fc.constantFrom("(", "(?:", "(?=", "(?!", "(?<=", "(?<!", "(?<n>");
  const joined = (parts, between = "") => parts.map((each) => each.join(between));
  const choice = (depth) => {
    const atom = depth > 0 ? fc.oneof(leaf, joined(fc.tuple(opener, choice(depth - 1), fc.constant(")")))) : leaf;
    const branch = joined(fc.array(joined(fc.tuple(atom, quantifier)), { maxLength: 3 }));
    return joined(fc.array(branch, { minLength: 1, maxLength: 2 }), "|");
  };
  const texts = fc.array(fc.string({ unit: fc.constantFrom(..."aaabbA \n{]("), maxLength: 6 }), { minLength: 5 });
  const property = fc.property(
    choice(2),
    fc.constantFrom("", "i"),
    fc.boolean(),
    texts,
    (source, flags, whole, all) => {
      const regex = validRegex(whole ? `^(?:${source})$` : source, flags);
      fc.pre(regex !== undefined);
      expect(all.map(linearTest(regex))).toEqual(all.map((text) => regex.test(text)));
    },
  );
  holds(property, { numRuns: 2000 });
});

function validRegex(source, flags) {
  try {
    return new RegExp(source, flags);
  } catch {
    return undefined;
  }
}

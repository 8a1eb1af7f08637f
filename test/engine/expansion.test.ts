import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { convert } from "../../src/engine/converters.ts";
import { expand, referencesTo } from "../../src/engine/placeholders.ts";
import { holds } from "../support/property.ts";

const tricky = fc
  .array(fc.constantFrom("$", "{", "}", "${", "${A}", "${B}", "$&", ":-", "x", " ", "\n"))
  .map((parts) => parts.join(""));

describe("expansion", () => {
  test("replaces each exact placeholder once, and never reads what it put in", () => {
    holds(
      fc.property(tricky, tricky, (text, value) => {
        expect(expand(text, (inner) => (inner === "A" ? value : undefined))).toBe(text.split("${A}").join(value));
      }),
    );
  });

  test("leaves keys, and any value that it has no answer for, as they are", () => {
    holds(
      fc.property(fc.jsonValue(), tricky, (value, key) => {
        expect(expand({ [key]: value }, () => undefined)).toEqual({ [key]: value });
      }),
    );
  });

  const format = { variables: { "plugin-root": ["ROOT"], option: ["config.*"], environment: ["*"] } };
  test.each([
    ["ROOT", ["plugin-root"], [{ kind: "plugin-root", name: "ROOT" }]],
    ["HOME", ["plugin-root"], []],
    ["A:-b:-c", ["environment"], [{ kind: "environment", name: "A", fallback: "b:-c" }]],
    ["config.key", ["option", "environment"], [{ kind: "option", name: "key" }]],
    ["env:A", ["environment"], []],
  ])("${%s} in a field that allows %j", (inner, allowed, expected) => {
    expect(referencesTo(inner, format, allowed)).toEqual(expected);
  });
});

test("a list written as text splits back into its items, whatever their brackets hold", () => {
  const pattern = fc.stringMatching(/^[a-z ,:*]{0,8}$/);
  const item = fc
    .tuple(fc.stringMatching(/^[A-Za-z]{1,6}$/), fc.option(pattern))
    .map(([name, inner]) => (inner === null ? name : `${name}(${inner})`));
  holds(
    fc.property(fc.array(item), fc.constantFrom(",", ", ", " ", "\n"), (items, separator) => {
      expect(convert(items.join(separator), [{ list: "words" }])).toEqual(items);
    }),
  );
});

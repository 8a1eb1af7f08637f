import fc from "fast-check";
import { expect, test } from "vitest";
import { editJson } from "../../src/authoring/writing/json-text.ts";

test.each([
  ['{"a": [1,2],  "b": 1}', { a: [1, 2], b: 2 }, '{"a": [1,2],  "b": 2}'],
  [
    '\uFEFF{\r\n\t"a": [1, 2]\r\n}',
    { a: [1, 2], b: [3] },
    '\uFEFF{\r\n\t"a": [1, 2],\r\n\t"b": [\r\n\t\t3\r\n\t]\r\n}',
  ],
  [
    '{\n    "z": 1.0,\n\n    "1": "\\u00e9"\n}\n',
    { 1: "é", z: 1, y: 2 },
    '{\n    "z": 1.0,\n\n    "1": "\\u00e9",\n    "y": 2\n}\n',
  ],
  ['[ {"name":"a"}, { "name" : "b" } ]', [{ name: "b" }], '[ { "name" : "b" } ]'],
  [
    '{ "a": 1, "big": 12345678901234567890 }',
    { big: Number("12345678901234567890") },
    '{ "big": 12345678901234567890 }',
  ],
])("%j keeps its spelling", (text, value, expected) => {
  expect(editJson(text, value)).toBe(expected);
});

test("any text can be made to hold any value, and then stays as it is", () => {
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 1, "a", "b\n"),
      fc.array(tie("node"), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom("name", "a", "1", "__proto__"), tie("node"), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(node, node, fc.constantFrom("", "\t", "  "), (before, after, step) => {
      const edited = editJson(JSON.stringify(before, undefined, step), after);
      expect(JSON.parse(edited)).toEqual(after);
      expect(editJson(edited, after)).toBe(edited);
    }),
    { seed: 7, numRuns: 2000 },
  );
});

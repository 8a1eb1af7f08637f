import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseJson } from "../../src/documents/json.ts";
import { holds } from "../support/property.ts";

describe("valid JSON", () => {
  const text = '\n{\n"a": [\n1,\n{ "b":\n2 }\n],\n"c": 1,\n"c": {\n"d": "[\\"" }\n}';

  test.each([
    [[], 2],
    [["a"], 3],
    [["a", 0], 4],
    [["a", 1, "b"], 5],
    [["a", 7], 3],
    [["c"], 9],
    [["c", "d", "absent"], 10],
    [["constructor"], 2],
  ])("%j is on line %i", (path, line) => {
    for (const ending of ["\n", "\r\n", "\r"]) {
      expect(parseJson(text.replaceAll("\n", ending)).document?.line(path)).toBe(line);
    }
  });

  test("finds each of 100,000 keys", () => {
    const keys = Array.from({ length: 100_000 }, (_, index) => `k${index}`);
    const { document } = parseJson(`{\n${keys.map((key) => `"${key}": 0`).join(",\n")}}`);
    expect(keys.every((key, index) => document?.line([key]) === index + 2)).toBe(true);
  });

  test("round-trips", () => {
    holds(
      fc.property(fc.json({ maxDepth: 5 }), (json) => {
        expect(parseJson(json).document?.value).toEqual(JSON.parse(json));
      }),
    );
  });
});

describe("invalid JSON", () => {
  test.each([
    ["", 1, "The file is empty."],
    [" \n", 1, "The file is empty."],
    ['{\n"a": 1,\n}', 2, "JSON does not allow a trailing comma."],
    ["[\n1,\n\n]", 2, "JSON does not allow a trailing comma."],
    ['{\n// secret\n"a": 1}', 2, "JSON does not allow comments."],
    ['{"a": 1 /* secret', 1, "JSON does not allow comments."],
    ["# secret\n{}", 1, "JSON does not allow comments."],
    ["{\n\"a\": 'secret'}", 2, "JSON does not allow single quotes."],
    ['{"a": “secret”}', 1, "JSON does not allow curly quotes."],
    ['{"a": 1\n"b": 2}', 2, "A comma is missing before this entry."],
    ['{"a" 1}', 1, "A colon is missing after a key."],
    ['{"a": }', 1, "A value is missing."],
    ['{"a": secret}', 1, "Text here is not valid JSON."],
    ['{"a": "C:\\secret"}', 1, "A backslash in a string starts no valid escape."],
    ['{"a": "secret\n"}', 1, "A string is not closed on its line."],
    ['{"a": "\t"}', 1, "A string holds a raw tab or control character."],
    ['{"a": 1.}', 1, "A number is malformed."],
    ['{"a": 007}', 1, "A number is malformed."],
    ['{\n"a": 1\n', 2, "An object is never closed."],
    ["[1", 1, "A list is never closed."],
    ['{"a":\n', 1, "The file ends in the middle of a value."],
    ['{"a": [1\n}', 2, "A closing bracket does not match the open one."],
    ["{}\n{}", 2, "Text follows the end of the JSON value."],
    ["{\n<<<<<<< ours\n}", 2, "The file holds a merge conflict marker."],
    ['{\n\u00a0"a": 1}', 2, "An invisible character stands outside a string."],
    ["\ufffd\ufffd{\0}\0", 1, "The file holds NUL characters, as UTF-16 text does."],
    ["{\0}\0", 1, "The file holds NUL characters, as UTF-16 text does."],
  ])("%j", (text, line, message) => {
    const { problem } = parseJson(text);
    expect(problem).toEqual({ line, message, remedy: expect.not.stringContaining("secret") });
  });

  test("keeps what could be read, with `__proto__` as plain data", () => {
    const result = parseJson('{"name": "a", /* b */ "__proto__": {"c": 1},}');
    expect(JSON.stringify(result.partial)).toBe('{"name":"a","__proto__":{"c":1}}');
  });

  test("gives any text a value or a problem on one of its lines", () => {
    const unit = fc.constantFrom(...'{}[]",:\\/*\n 1-e.', '"a"', "null");
    holds(
      fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
        const { document, problem } = parseJson(text);
        const line = problem ? problem.line : document.line([0, "a"]);
        expect(text.split("\n")[line - 1]).toBeDefined();
      }),
    );
  });
});

describe("nesting", () => {
  const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);

  test("may reach the limit, and brackets in strings do not count", () => {
    expect(parseJson(nested(64)).problem).toBeUndefined();
    expect(parseJson(JSON.stringify(`"${nested(100)}`)).problem).toBeUndefined();
  });

  test.each([
    ["one level too many", nested(65)],
    ["unclosed", "[".repeat(100_000)],
    ["behind a repeated key", `{"a": ${nested(100_000)}, "a": 1}`],
    ["behind a quote in a comment", `/* " */${nested(100_000)}`],
    ["behind stray brackets", "[},".repeat(100_000)],
  ])("is refused: %s", (_name, text) => {
    expect(parseJson(text).problem?.message).toBe("Values are nested deeper than the limit of 64 levels.");
  });
});

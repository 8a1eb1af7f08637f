import { describe, expect, test } from "vitest";
import { parseYaml } from "../../src/documents/yaml.ts";

test.each([
  ["", {}],
  ["#comment\n", {}],
  ["---\n#comment\n", {}],
  ["a: |\r\n  b\r\n  c\r\n", { a: "b\nc\n" }],
  ["a:\nb: ~\nc: yes\nd: True", { a: null, b: null, c: "yes", d: true }],
  ["a: [1, 1.5, -2, 1.10, 007, 0x1F, .inf, .nan]", { a: [1, 1.5, -2, "1.10", "007", "0x1F", ".inf", ".nan"] }],
  ["a: 12345678901234567890", { a: "12345678901234567890" }],
  ["a: #f00\nb: #0f0 # green\nc:\n- #00f", { a: "#f00", b: "#0f0", c: ["#00f"] }],
  ["a: # note\nb: #two words\nc:\n#note\nd:\n  #note\n", { a: null, b: null, c: null, d: null }],
  ["a: #note\n  - b", { a: ["b"] }],
  ["a: !important text\nb: !Bash", { a: "!important text", b: "!Bash" }],
  ["a: !!timestamp 2020-01-01\nb: !!binary aGk=", { a: "2020-01-01", b: "aGk=" }],
  ["a: !!set {b}\nc: !!omap [d: 1]\ne: !!str 1", { a: { b: null }, c: [{ d: 1 }], e: "1" }],
  ["%YAML 1.1\n---\na: 2020-01-01\nb: !!set {c}", { a: "2020-01-01", b: { c: null } }],
  ["1.0: a\ntrue: b\n[c, d]: e", { "1.0": "a", true: "b", "[c, d]": "e" }],
  ["a: &x 1\nb: &y [*x]\nc: &x 2\nd: [*y, *x]", { a: 1, b: [1], c: 2, d: [[1], 2] }],
  ["a: &x {b: 1, c: 1}\nc: 2\n<<: *x", { a: { b: 1, c: 1 }, b: 1, c: 2 }],
  ["<<: [{a: 1}, {a: 2, b: 2}]", { a: 1, b: 2 }],
])("reads %j", (text, value) => {
  expect(parseYaml(text).document?.value).toStrictEqual(value);
});

test("keeps `__proto__` as plain data", () => {
  const value = parseYaml("__proto__: {a: 1}\n<<: {b: {__proto__: 2}}").document?.value;
  expect(JSON.stringify(value)).toBe('{"__proto__":{"a":1},"b":{"__proto__":2}}');
  expect(Object.getPrototypeOf(value)).toBe(Object.prototype);
});

test.each([
  [["a"], 2],
  [["a", 1], 4],
  [["a", 1, "d"], 5],
  [["a", 1, "absent"], 4],
])("finds %j on line %i", (path, line) => {
  expect(parseYaml("# note\na:\n  - b\n  - c: 1\n    d: 2\n").document?.line(path)).toBe(line);
});

test.each([
  ["a: 1\nb: secret: c", 2, 'A value holds ": " without quotes, or a key is indented wrongly.'],
  ["a: 1\nsecret\nb: 2", 2, 'A line is not of the form "key: value".'],
  ["a:\n\tb: 1", 2, "YAML does not allow tabs as indentation."],
  ['a: "secret\n', 1, "A closing quote, a comma, a colon or a space is missing."],
  ["a: [secret\nb: 1", 1, "A bracket is not closed."],
  ["a:\n  b: []\n c: 1", 3, "A line is indented wrongly."],
  ["a: @secret", 1, "A value starts with a character that YAML reserves."],
  ["a: *secret", 1, "A value starts with *, which YAML reads as an alias."],
  ['a: "\\secret"', 1, "A backslash in double quotes starts no valid escape."],
  ["a: 1\na: 2", 2, "A key is repeated."],
  ["a: 1\n---\nb: 2", 2, "There is more than one YAML document."],
  ["a: [b] secret", 1, "Text here is not valid YAML."],
])("refuses %j", (text, line, message) => {
  expect(parseYaml(text).problem).toEqual({ line, message, remedy: expect.not.stringContaining("secret") });
});

describe("limits", () => {
  const flow = (depth, inner = "a") => "[".repeat(depth) + inner + "]".repeat(depth);
  const block = (depth) => `${Array.from({ length: depth }, (_, level) => `${" ".repeat(level)}a:`).join("\n")} b`;

  test("nesting may reach 64", () => {
    expect(parseYaml(flow(64)).problem).toBeUndefined();
    expect(parseYaml(block(64)).problem).toBeUndefined();
  });

  test.each([
    ["brackets", flow(65)],
    ["indentation", block(65)],
    ["unclosed brackets", "[".repeat(100_000)],
    ["dashes", "- ".repeat(100_000)],
    ["keys", "? ".repeat(100_000)],
    ["aliases", `a: &a ${flow(40)}\nb: ${flow(40, "*a")}`],
    ["a cycle", "a: &a [*a]"],
  ])("nesting through %s is refused", (_name, text) => {
    expect(parseYaml(text).problem?.message).toBe("Values are nested deeper than the limit of 64 levels.");
  });

  test("an alias bomb is refused", () => {
    const levels = Array.from({ length: 40 }, (_, level) => `- &a${level + 1} [*a${level}, *a${level}]`);
    const { problem } = parseYaml(["- &a0 x", ...levels].join("\n"));
    expect(problem?.message).toBe("YAML aliases repeat more than the limit of 256 KiB.");
  });
});

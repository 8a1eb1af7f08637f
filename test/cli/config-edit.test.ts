import fc from "fast-check";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/catalog/host-config/text.ts";
import { appendPlugin, replaceValue } from "../../src/cli/setup/config-edit.ts";
import { holds } from "../support/property.ts";

test.each([
  ["an empty file", "", '{\n  "plugins": [\n    "x"\n  ]\n}\n'],
  ["only a comment", "// mine", '// mine\n{\n  "plugins": [\n    "x"\n  ]\n}\n'],
  ["one line", '{"a":1}', '{"a":1, "plugins": ["x"]}'],
  ["a list on one line", '{ "plugins": ["a" /* b */] }', '{ "plugins": ["a", "x" /* b */] }'],
  ["an empty list", '{\n  "plugins": []\n}', '{\n  "plugins": [\n    "x"\n  ]\n}'],
  [
    "tabs, CRLF and a BOM",
    '\uFEFF{\r\n\t"a": 1\r\n}\r\n',
    '\uFEFF{\r\n\t"a": 1,\r\n\t"plugins": [\r\n\t\t"x"\r\n\t]\r\n}\r\n',
  ],
  [
    "comments after the last item",
    '{\n  "plugins": [\n    "a" // why\n    // "b"\n  ]\n}',
    '{\n  "plugins": [\n    "a", // why\n    // "b"\n    "x"\n  ]\n}',
  ],
  ["trailing commas", '{\n  "plugins": [\n    "a",\n  ],\n}', '{\n  "plugins": [\n    "a",\n    "x",\n  ],\n}'],
  ["a placeholder as a value", '{"port": {env:PORT}}', '{"port": {env:PORT}, "plugins": ["x"]}'],
  ["a key written twice", '{"plugins": ["a"], "plugins": ["b"]}', '{"plugins": ["a"], "plugins": ["b", "x"]}'],
])("appends to a config with %s", (_name, before, after) => {
  expect(appendPlugin(before, '"x"')).toBe(after);
});

test.each(["[]", '{"plugins": {}}', '{"plugins": "a"}', '{"plugins": {env:LIST}}'])("does not append to %s", (text) => {
  expect(appendPlugin(text, '"x"')).toBeUndefined();
});

test("replaces one value and nothing around it", () => {
  const text = '\uFEFF{ /* é */ "plugin": [["old", {"a": 1}]] }';
  expect(replaceValue(text, ["plugin", 0, 0], '"new"')).toBe(text.replace("old", "new"));
});

test("however a config is laid out, appending adds one entry and removes nothing", () => {
  const gap = fc.constantFrom("", " ", "\n", "\r\n\t", ' // "] },\n', "/* [,\n */", "\n  // }\n  ");
  const tokens = fc.constantFrom(
    ["{", "}"],
    ["{", '"url"', ":", '"http://a/*b*/"', ",", "}"],
    ["{", '"plugins"', ":", "[", "]", "}"],
    ["{", '"plugins"', ":", "[", '"a,]"', ",", "]", ",", '"b"', ":", "1", "}"],
    ["{", '"plugins"', ":", "[", "{", '"package"', ":", '"a\\"//"', "}", "]", "}"],
  );
  const read = (text) => parseConfig(text, ".", {}).document.value;
  const property = fc.property(tokens, fc.array(gap, { minLength: 13, maxLength: 13 }), (parts, gaps) => {
    const before = gaps[12] + parts.map((token, index) => token + gaps[index]).join("");
    const after = appendPlugin(before, '"x"');
    expect(read(after)).toEqual({ ...read(before), plugins: [...(read(before).plugins ?? []), "x"] });
    const kept = [...after].reduce((matched, character) => matched + (character === before[matched] ? 1 : 0), 0);
    expect(kept).toBe(before.length);
  });
  holds(property, { numRuns: 1000 });
});

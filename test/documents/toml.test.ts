import fc from "fast-check";
import { expect, test } from "vitest";
import { parseToml } from "../../src/documents/toml.ts";
import { holds } from "../support/property.ts";

test("headers, dotted and quoted keys, and lists of tables keep their lines", () => {
  const { document } = parseToml(
    [
      "top = 1",
      '[ plugins . "a.b@m" ] # note',
      "list = [",
      '  ["x y"],',
      "]",
      "  'in ner'.deep = { x = 1 }",
      "[[skills.config]]",
      "on = true",
      "[[skills.config]]",
      "on = false",
      "[skills.config.more]",
      "__proto__ = 1",
    ].join("\r\n"),
  );
  expect(document.line(["top"])).toBe(1);
  expect(document.line(["plugins", "a.b@m"])).toBe(2);
  expect(document.line(["plugins", "a.b@m", "in ner", "deep", "x"])).toBe(6);
  expect(document.line(["skills", "config", 0, "on"])).toBe(8);
  expect(document.line(["skills", "config", 1, "on"])).toBe(10);
  expect(document.line(["skills", "config", 1, "more", "__proto__"])).toBe(12);
});

test("no text makes it throw, and no problem quotes the file", () => {
  const pieces = fc.constantFrom(
    "s3cret",
    "[",
    "]",
    "{",
    "}",
    '"',
    "'",
    '"""',
    "=",
    ".",
    ",",
    "\n",
    " ",
    "\\",
    "#",
    "1",
  );
  holds(
    fc.property(fc.array(pieces, { maxLength: 20 }), (parts) => {
      const { document, problem } = parseToml(parts.join(""));
      if (problem) expect(JSON.stringify(problem)).not.toContain("s3cret");
      else expect(document.line(["s3cret"])).toBeGreaterThan(0);
    }),
    { numRuns: 2000 },
  );
});

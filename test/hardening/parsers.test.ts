import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { parseConfig } from "../../src/catalog/host-config/text.ts";
import { parseMarkdown } from "../../src/documents/markdown.ts";
import { compileGlob } from "../../src/opencode/globs.ts";
import { compileScript } from "../../src/prompt/shell/compile.ts";
import { holds } from "../support/property.ts";

const textOf = (maxLength, ...pieces) => fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });

test("a config file has the value that the host's parser gives it, or a problem where that has one", () => {
  const inside = textOf(7, '"a"', '"//"', '"\\""', '",]"', "1", "[]", "//", "/*", "*/", ...",,,[]\n ");
  const property = fc.property(inside, (items) => {
    const text = `{"k":[${items}]}`;
    const errors = [];
    const value = parse(text, errors, { allowTrailingComma: true });
    expect(parseConfig(text, "/", {}).document?.value).toEqual(errors.length > 0 ? undefined : value);
  });
  holds(property, { numRuns: 1000 });
});

test("the kind of line end changes nothing in a Markdown file, however broken", () => {
  const fields = textOf(16, "tools: ", "description: ", "---", "- ", "  ", "\n", "\n", ..."a[]{}\"'#|>*&:");
  const property = fc.property(fields, fc.constantFrom("\r\n", "\r"), (written, ending) => {
    const read = (text) => JSON.stringify(parseMarkdown(text, ["tools", "description"]));
    const text = `---\n${written}\n---\nOne\nTwo`;
    expect(read(text.replaceAll("\n", ending))).toBe(read(text));
  });
  holds(property);
});

test("any shell text is compiled or refused, and never throws", () => {
  const words = [
    "case ",
    " in ",
    "esac",
    "if ",
    "for ",
    "[[ ",
    "<<",
    "<<-",
    "$(",
    "${",
    "$((",
    "$'",
    "eval ",
    "sh -c ",
  ];
  const property = fc.property(textOf(20, ...words, ..."a= \n;&|<>(){}[]'\"`\\#$!"), (code) => {
    const { script, refusal } = compileScript({ code, values: [] });
    expect(typeof (refusal ?? script)).toBe("string");
  });
  holds(property, { numRuns: 1000 });
});

test("any glob compiles or is refused by name, and one without braces matches its own text", () => {
  const property = fc.property(textOf(8, "@(", "[:alpha:]", "..", ..."a1*?[]{}()|+!^$,.-\\"), (name) => {
    const glob = `d/x${name}`;
    try {
      expect(compileGlob(glob)(glob) || /[{(]/.test(name)).toBe(true);
    } catch (error) {
      expect(error.message).toMatch(/^a glob |^refers back/);
    }
  });
  holds(property, { numRuns: 1000 });
});

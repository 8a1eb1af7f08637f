import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { parseMarkdown } from "../../src/documents/markdown.ts";
import { parseYaml } from "../../src/documents/yaml.ts";
import { holds } from "../support/property.ts";

const parse = (text) => parseMarkdown(text, ["name", "description", "tools"]).document;
const fenced = (lines) => `---\n${lines.join("\n")}\n---\nBody.\n`;

const fragment = fc.constantFrom(
  ..."\"'[]{}#*&!|>?%@`,:-\\ \t",
  ...["word", ": ", "- ", "  ", "...", "```", "<example>", "</example>", "&a ", "*a", "<<: ", "!!set "],
  ...["name: ", "description: ", "Context: ", "user: ", "other: ", "other:"],
);
const line = fc.string({ unit: fragment, maxLength: 5 }).filter((text) => !text.startsWith("---"));
const prose = fc.array(line, { maxLength: 6 });

test("any text gives a document, or a limit, of JSON values only", () => {
  const unit = fc.oneof(fragment, fc.constantFrom("\n", "\r", "\n---\n"), fc.string({ unit: "binary", maxLength: 1 }));
  holds(
    fc.property(fc.string({ unit, maxLength: 40, size: "max" }), (text) => {
      for (const result of [parseYaml(text), parseMarkdown(`---\n${text}\n---`, ["name"]), parseMarkdown(text, [])]) {
        const value = result.problem ?? result.document.value;
        expect(JSON.parse(JSON.stringify(value))).toEqual(value);
      }
    }),
  );
});

test("valid YAML round-trips", () => {
  // A bare `<<` merges, which yaml.test.ts covers.
  const key = fc.string().filter((text) => text !== "<<");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(fc.string(), line, fc.integer(), fc.boolean(), fc.constant(null)),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 3 }),
    ),
  }));
  holds(
    fc.property(fc.dictionary(key, value, { maxKeys: 4 }), (fields) => {
      const document = parse(`---\n${stringify(fields)}---\n`);
      expect(document.irregularity).toBeUndefined();
      expect(document.value).toEqual(fields);
    }),
  );
});

test("CRLF changes nothing but the body", () => {
  const facts = ({ value, unreadable, irregularity, bodyLine }) => ({ value, unreadable, irregularity, bodyLine });
  holds(
    fc.property(prose, (lines) => {
      const text = fenced(lines);
      expect(facts(parse(text.replaceAll("\n", "\r\n")))).toEqual(facts(parse(text)));
    }),
  );
});

test("a restriction survives any prose around it, on its own line", () => {
  holds(
    fc.property(prose, prose, (before, after) => {
      const document = parse(fenced(["description: Use it", ...before, "tools: Read", ...after]));
      if (!document.unreadable.includes("tools")) expect(document.value.tools).toMatch(/^Read/);
      expect(document.line(["tools"])).toBe(before.length + 3);
    }),
  );
});

test("a repeat after prose never lifts a restriction", () => {
  holds(
    fc.property(prose, prose, (before, after) => {
      const document = parse(fenced(["tools: Read", "description: a", ...before, "such as", "tools: Bash", ...after]));
      expect(document.unreadable.includes("tools") || document.value.tools === "Read").toBe(true);
    }),
  );
});

test("no continuation line of a restriction is dropped", () => {
  const margin = fc.constantFrom("", " ", "\t", "- ", "  - ", "\n");
  holds(
    fc.property(fc.constantFrom("", "A", "A,", "[A,", '"A', ">", "*"), fc.array(margin), (head, margins) => {
      const { value } = parse(fenced([`tools: ${head}`, ...margins.map((start, index) => `${start}T${index}`)]));
      for (const index of margins.keys()) expect(JSON.stringify(value.tools)).toContain(`T${index}`);
    }),
  );
});

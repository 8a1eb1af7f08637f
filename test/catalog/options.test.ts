import { expect, test } from "vitest";
import { under } from "../support/files.ts";
import { sandbox } from "./sandbox.ts";

/** What is said of a variable that a rule uses. */
function verdict(variable, value?, env?) {
  const manifest = { name: "p", variables: { type: "object", properties: { V: variable } } };
  const box = sandbox(under("p", { ".cursor-plugin/plugin.json": manifest, "rules/r.mdc": `\${V}` }));
  const configuration = { variables: value === undefined ? {} : { V: value }, publicVariables: ["V"] };
  const { diagnostics } = box.load({ paths: [box.path("p")], options: { plugins: { p: { configuration } } }, env });
  return diagnostics.map(({ message }) => message).join();
}

const object = { type: "object", required: ["a"], properties: { a: { type: "integer" } } };

test.each([
  [{ type: "integer" }, 1, 1.5, "must be a whole number"],
  [{ type: "boolean" }, false, "no", "must be true or false"],
  [{ type: "string", const: "a" }, "a", "b", "must be a"],
  [{ type: "number", enum: [1, 2] }, 2, 3, "must be one of 1, 2"],
  [{ type: "number", minimum: 1 }, 1, 0, "must be at least 1"],
  [{ type: "number", maximum: 1 }, 1, 2, "must be at most 1"],
  [{ type: "number", exclusiveMinimum: 0 }, 0.5, 0, "must be more than 0"],
  [{ type: "number", exclusiveMaximum: 1 }, 0.5, 1, "must be less than 1"],
  [{ type: "string", minLength: 2 }, "ab", "😀", "must have a length of at least 2"],
  [{ type: "string", maxLength: 1 }, "😀", "ab", "must have a length of at most 1"],
  [{ type: "array", minItems: 1 }, ["a"], [], "must have a length of at least 1"],
  [{ type: "array", maxItems: 1 }, ["a"], ["a", "b"], "must have a length of at most 1"],
  [{ type: "array", items: { type: "integer" } }, ["1"], ["1", "x"], "has an item that must be a whole number"],
  [{ type: "array", items: { enum: ["a"] } }, ["a"], ["b"], "has an item that must be one of a"],
  [object, '{"a":1}', "text", "must be an object"],
  [object, '{"a":1}', "{}", "must have the key a"],
  [object, '{"a":1}', '{"a":"1"}', "has a key a that must be a whole number"],
])("%j takes %j and not %j, from the settings, the environment or its default", (variable, good, bad, reason) => {
  const verdicts = (value) => [
    verdict(variable, value),
    verdict(variable, { env: "E" }, { E: String(value) }),
    verdict({ ...variable, default: value }),
  ];
  expect(verdicts(good)).toEqual(["", "", ""]);
  expect(verdicts(bad)).toEqual(Array(3).fill(expect.stringContaining(reason)));
});

test("a value of the user's mends a bad default", () => {
  expect(verdict({ type: "integer", default: 1.5 }, 2)).toBe("");
});

test("a language server that uses an undeclared option gets no config", () => {
  const go = { command: "${user_config.path}", extensionToLanguage: { ".go": "go" } };
  const box = sandbox(under("p", { ".claude-plugin/plugin.json": { name: "p" }, ".lsp.json": { go } }));
  const [{ config, obstacles }] = box.load({ paths: [box.path("p")] }).plugins[0].components.lsp;
  expect([config, obstacles]).toEqual([undefined, ["It uses the option path, which the plugin does not declare."]]);
});

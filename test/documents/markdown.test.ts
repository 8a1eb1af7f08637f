import { describe, expect, test } from "vitest";
import { parseMarkdown } from "../../src/documents/markdown.ts";

const knownKeys = ["name", "description", "tools", "disallowedTools", "readonly", "context", "globs"];
const parse = (text) => parseMarkdown(text, knownKeys);
const fenced = (source) => `---\n${source}\n---\nBody.\n`;

describe("fences", () => {
  test.each([
    ["---\na: 1\n---\n\n \n  Body \n\n", "  Body \n\n", 6],
    ["--- \r\na: 1\r\n---\t\r\n\r\nOne\r\nTwo\r\n", "One\nTwo\n", 5],
    ["---\ra: 1\r---\rBody", "Body", 4],
    ["---\na: 1\n---", "", 3],
    ["---\na: 1\n---\n---\ntools: Read\n---\n", "---\ntools: Read\n---\n", 4],
  ])("%j is regular", (text, body, bodyLine) => {
    const { document } = parse(text);
    expect(document).toMatchObject({ body, bodyLine, irregularity: undefined, unreadable: [] });
    expect(document.value).toEqual({ a: 1 });
  });

  test("dashes inside a value close nothing", () => {
    expect(parse(fenced("a: b --- c\nd: |\n  ---")).document.value).toEqual({ a: "b --- c", d: "---\n" });
  });

  test.each([
    ["\n\n---\nname: a\n---\nBody.\n", { name: "a" }, 1, "Blank space comes before the frontmatter."],
    ["  ---\n  name: a\n  ---\nBody.\n", { name: "a" }, 1, "Blank space comes before the frontmatter."],
    ["---\n---\nBody.\n", {}, 2, 'The frontmatter is not a set of "key: value" fields.'],
    [fenced("name:a"), { name: "a" }, 2, 'The frontmatter is not a set of "key: value" fields.'],
    [fenced("name: a\nname: b"), { name: "b" }, 3, "A key is repeated."],
  ])("%j is irregular", (text, value, line, message) => {
    const { document } = parse(text);
    expect(document).toMatchObject({ body: "Body.\n", irregularity: { line, message } });
    expect(document.value).toEqual(value);
  });

  const absent = "The file has no frontmatter.";
  const unclosed = "The frontmatter is never closed.";
  test.each([
    ["", absent, []],
    ["Tools: use any\n\n---\n\nMore.", absent, []],
    ["# Title\n\nLike this:\n\nA sample\n---\ntools: Read\n---\n", absent, []],
    ["name: a\ntools: Read\n---\nBody.", absent, ["name", "tools"]],
    ["---yaml\ntools: Read\n---\nBody.", absent, ["tools"]],
    ["<!-- licence -->\n\n---\ntools: Read\n---\nBody.", absent, ["tools"]],
    ["---\nname: a\nother: b\nprose\n\ntools: Read\n\nBody.\nreadonly: no", unclosed, ["name", "tools"]],
    ["---\n\ntools: Read\n----\nBody.", unclosed, ["tools"]],
  ])("%j is all body", (text, message, unreadable) => {
    const { document } = parse(text);
    expect(document).toMatchObject({ body: text, bodyLine: 1, irregularity: { line: 1, message }, unreadable });
    expect(document.value).toEqual({});
  });
});

describe("recovery", () => {
  test.each([
    "Use when: x",
    "**/*.{ts,tsx}",
    "*",
    "[a] [b]",
    "*bold* start",
    "`code` first",
    '"quoted" then more',
    "'it's'",
    "@team",
    "[Read, Grep",
    "- dash",
    "Ends with:",
    "Use when: fix #12",
    "a: ".repeat(100).trim(),
  ])("keeps %j as text", (text) => {
    const { document } = parse(fenced(`name: 007\ndescription: ${text}\ntools: [Read]`));
    expect(document.value).toEqual({ name: "007", description: text, tools: ["Read"] });
    expect(document.irregularity?.line).toBe(3);
  });

  test.each([
    ["color: #f00\nname: fix #12 now\nblank:\nglobs: *", { color: "#f00", name: "fix", blank: null, globs: "*" }],
    ["description: a: b\n  c\n\n  d", { description: "a: b c\nd" }],
    ["description: a\nb\n\n## c\nd\n\n# note\nname: e", { description: "a\nb\n\n## c\nd", name: "e" }],
    ["description: |\n  a\n    b\nglobs: *", { description: "a\n  b\n", globs: "*" }],
    ["description: >\na\nb", { description: "a\nb" }],
    ['description: "a\nb"', { description: "a b" }],
    ["description: a\nhttps://example.com", { description: "a\nhttps://example.com" }],
    ["metadata:\n\ttools: a\n\tb:\n\t\t- c", { metadata: { tools: "a", b: ["c"] } }],
    ["globs:\n  - **/*.ts\n  # note\n  - 'b'\n- *.js", { globs: ["**/*.ts", "b", "*.js"] }],
    ["name:a\nversion:2\ntools:Read", { name: "a", version: 2, tools: "Read" }],
    ["tools:Bash(git commit: *)", { tools: "Bash(git commit: *)" }],
    ['name: a\ntools = ["Read"]\nreadonly：true', { name: "a", tools: ["Read"], readonly: true }],
    ["name: a\n\u00a0tools: Read", { name: "a", tools: "Read" }],
    ["  description: a: b\n  tools:\n    - Read", { description: "a: b", tools: ["Read"] }],
    ["name: a\n  tools: Read", { name: "a", tools: "Read" }],
    ['globs: *\n"Disallowed_Tools" : Bash', { globs: "*", Disallowed_Tools: "Bash" }],
    ["globs: *\nAuthor: a\nCreated by: b", { globs: "*", Author: "a", "Created by": "b" }],
    ["description: a: b\nauthor: c\ncontext: fork", { description: "a: b", author: "c", context: "fork" }],
    ["tools: [\nRead,\nGrep\n]", { tools: ["Read", "Grep"] }],
    ["globs: *\ntools: [\n  Read\n]\nOther: [\n  a\n]", { globs: "*", tools: ["Read"], Other: ["a"] }],
    ["description: a: b\n  c\nother: [\n  d\n]", { description: "a: b c", other: ["d"] }],
    ["description: Use it.\nAuthor: a\nglobs: *", { description: "Use it.", Author: "a", globs: "*" }],
    ["tools: Read,\nGrep", { tools: "Read,\nGrep" }],
    ["tools: Read\nBash:git\nmcp__a:b", { tools: "Read\nBash:git\nmcp__a:b" }],
    ["tools:\n- Read\nGrep", { tools: "- Read\nGrep" }],
    ["name: a\n...\ntools: Read", { name: "a\n...", tools: "Read" }],
    ["tools: Read\nglobs: *\nTools: Grep", { Tools: "Grep", globs: "*" }],
    ["tools: Read\nname: a\nprose\ntools: Read", { tools: "Read", name: "a\nprose" }],
  ])("reads %j", (source, value) => {
    const { document } = parse(fenced(source));
    expect(document.value).toEqual(value);
    expect(document.unreadable).toEqual([]);
    expect(document.irregularity).toBeDefined();
  });

  test.each([
    'Examples:\nContext: a bug\nuser: "fix it"\nassistant: "done"',
    'Use it.\n<example>\nContext: a bug\nuser: "fix it"\ncommentary: why\n</example>',
    "Use it.\nLike so\nnote: first\nthen more\nImportant: last",
    "Use it.\n\nExamples:\n<example>\nContext: a bug\n</example>",
    "Use it.\n- Name: anything",
  ])("keeps prose in the description: %j", (description) => {
    const { document } = parse(fenced(`description: ${description}\ncolor: red\ntools: Read`));
    expect(document.value).toEqual({ description, color: "red", tools: "Read" });
    expect(document.unreadable).toEqual([]);
  });

  test.each(["<example>\ntools: Bash\n</example>", "```yaml\ntools: Bash\n```"])("%j lifts nothing", (example) => {
    const { document } = parse(fenced(`tools: Read\ndescription: a\n${example}`));
    expect(document.value).toEqual({ tools: "Read", description: `a\n${example}` });
  });

  test.each([
    ["tools: Read\ndescription: a\nfor instance\ntools: Bash", 5],
    ["tools: Read\ndescription: For instance:\ntools: Bash\ntools: Bash", 5],
    ["tools: Read\nexample:\ntools: Bash", 4],
    ["tools: Read\ndescription: a\n  tools: Bash", 4],
    ["description: a\n<example>\ntools: Read\n</example>", 4],
    ['description: "a"\n  tools: Read', 3],
    ["description: a\n- tools: Read", 3],
    ["- tools: Read", 2],
    ['{"a": 1 "tools": "Read"}', 2],
    ["base: &base\n  tools: Read\nglobs: *\n<<: *base", 3],
    ["description: a: b\n---\nmore prose\ntools: Read", 5],
  ])("does not trust the tools of %j", (source, line) => {
    const { document } = parse(fenced(source));
    expect(document.unreadable).toEqual(["tools"]);
    expect(document.value).not.toHaveProperty("tools");
    expect(document.line(["tools"])).toBe(line);
  });

  test("keeps the lines of nested values, and `__proto__` as plain data", () => {
    const { document } = parse(`\n${fenced("__proto__: {a: 1}\nglobs:\n  - a\n  - *.ts")}`);
    expect(JSON.stringify(document.value)).toBe('{"__proto__":{"a":1},"globs":["a","*.ts"]}');
    expect([document.line(["globs"]), document.line(["globs", 1]), document.line(["absent"])]).toEqual([4, 6, 1]);
  });
});

describe("limits", () => {
  test("frontmatter is measured in bytes", () => {
    const filling = 256 * 1024 - "a: \n".length;
    expect(parse(fenced(`a: ${"x".repeat(filling)}`)).problem).toBeUndefined();
    expect(parse(fenced(`a: é${"x".repeat(filling - 1)}`)).problem?.message).toBe(
      "The frontmatter is larger than the limit of 256 KiB.",
    );
  });

  test.each(["", "description: a: b\n"])("nesting is refused after %j", (before) => {
    const { problem } = parse(fenced(`${before}tools: ${"[".repeat(100_000)}`));
    expect(problem?.message).toBe("Values are nested deeper than the limit of 64 levels.");
  });

  test("recovered fields share one budget for aliases", () => {
    const field = `a: [&a ${"x".repeat(1000)}${", *a".repeat(100)}]\n`;
    const { problem } = parse(fenced(`description: a: b\n${field.repeat(3)}`));
    expect(problem?.message).toBe("YAML aliases repeat more than the limit of 256 KiB.");
  });

  test.each(["", "globs: *\n"])("10,000 keys are read after %j", (before) => {
    const keys = Array.from({ length: 10_000 }, (_, index) => `k${index}: v\n`).join("");
    expect(parse(fenced(`${before}${keys}tools: Read`)).document.value).toMatchObject({ k9999: "v", tools: "Read" });
  });
});

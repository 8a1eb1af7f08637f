import { describe, expect, test } from "vitest";
import { symlink } from "../../support/files.ts";
import { fifo, folder } from "../loading.ts";
import { intact, loadWith, skill, skipped } from "./packages.ts";

test("7 and 11.3 (1) component types outside the standard are ignored", () => {
  const { outcome, plugin } = loadWith({
    "commands/c.md": "Body.",
    "agents/a.md": "Body.",
    "rules/r.mdc": "---\nalwaysApply: true\n---\nBody.",
    "hooks/hooks.json": "not JSON",
    "widgets/w.json": {},
  });
  expect(outcome).toMatchObject({ skills: intact.skills, servers: intact.servers, errors: [] });
  expect(Object.values(plugin.components).flat()).toHaveLength(2);
});

describe("7.1 a skill is a child of skills/ with a regular file named SKILL.md", () => {
  test.each([
    ["skills/group/deep/SKILL.md", "deep"],
    ["skills/good/inner/SKILL.md", "inner"],
    ["skills/SKILL.md", "skills"],
    ["skills/loose.md", "loose"],
    ["skills/lower/skill.md", "lower"],
    ["skills/upper/SKILL.MD", "upper"],
  ])("%s is not one", (file, name) => {
    expect(loadWith({ [file]: skill(name) }).outcome).toMatchObject({ skills: intact.skills, servers: intact.servers });
  });

  test.each([
    ["a folder", folder],
    ["a pipe", fifo],
    ["a link to nothing", symlink("absent")],
  ])("%s of that name is not one", (_, make) => {
    const { outcome } = loadWith({ "skills/odd/SKILL.md": make });
    expect(outcome).toMatchObject({ skills: intact.skills, servers: intact.servers });
  });

  test("a child may be a link to a folder in the plugin", () => {
    const { outcome } = loadWith({
      "kept/linked/SKILL.md": skill("linked"),
      "skills/linked": symlink("../kept/linked"),
    });
    expect(outcome).toEqual({ ...intact, skills: ["p:good", "p:linked"] });
  });

  test.each(["scripts", "test", "dist"])("a child may be called %s", (name) => {
    expect(loadWith({ [`skills/${name}/SKILL.md`]: skill(name) }).outcome.skills).toContain(`p:${name}`);
  });
});

describe("7.1 a skill that breaks the Agent Skills specification is skipped and reported", () => {
  const document = (frontmatter: string) => `---\n${frontmatter}\n---\nBody.\n`;
  const withFields = (fields) => {
    const lines = Object.entries({ name: "s", description: "A skill.", ...fields })
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
    return document(lines.join("\n"));
  };
  const expectSkipped = (text: string, name = "s") => {
    const file = `skills/${name}/SKILL.md`;
    expect(loadWith({ [file]: text }).outcome).toEqual(skipped(file));
  };
  const expectLoaded = (text: string, name = "s") => {
    const { outcome } = loadWith({ [`skills/${name}/SKILL.md`]: text });
    expect(outcome).toEqual({ ...intact, skills: ["p:good", `p:${name}`].sort() });
  };

  test.each([
    ["absent", "Body."],
    ["absent from an empty file", ""],
    ["empty", "---\n---\nBody."],
    ["never closed", "---\nname: s\ndescription: d\n"],
    ["not first", `Title\n${skill("s")}`],
    ["a list", document("- name: s\n- description: d")],
    ["broken by a colon", document("name: s\ndescription: Use when: x")],
    ["broken by a quote", document('name: s\ndescription: "open')],
    ["broken by a repeated key", document("name: s\ndescription: a\ndescription: b")],
    ["indented with a tab", document("name: s\ndescription: d\nmetadata:\n\tk: v")],
  ])("frontmatter that is %s", (_, text) => expectSkipped(text));

  test.each(["a".repeat(65), "Upper", "a_b", "a.b", "a b", "-a", "a-", "a--b"])("the name %s", (name) =>
    expectSkipped(withFields({ name }), name),
  );

  test.each([
    ["no name", { name: undefined }],
    ["an empty name", { name: "" }],
    ["a null name", { name: null }],
    ["a name unlike its folder's", { name: "other" }],
    ["a name spelt Name", { name: undefined, Name: "s" }],
    ["no description", { description: undefined }],
    ["an empty description", { description: "" }],
    ["a null description", { description: null }],
    ["a list as description", { description: ["a"] }],
    ["a description of 1,025 characters", { description: "d".repeat(1025) }],
    ["an empty compatibility", { compatibility: "" }],
    ["a compatibility of 501 characters", { compatibility: "c".repeat(501) }],
    ["a map as compatibility", { compatibility: { os: "linux" } }],
    ["a list as license", { license: ["MIT"] }],
    ["text as metadata", { metadata: "x" }],
    ["a list as metadata", { metadata: ["x"] }],
    ["a number in metadata", { metadata: { version: 1 } }],
    ["a map in metadata", { metadata: { nested: { k: "v" } } }],
    ["a list as allowed-tools", { "allowed-tools": ["Read"] }],
  ])("%s", (_, fields) => expectSkipped(withFields(fields)));

  describe("but these load", () => {
    test.each(["a", "42", "a-1-b", "a".repeat(64)])("the name %s", (name) => expectLoaded(withFields({ name }), name));

    test.each([
      ["a description of 1,024 characters", { description: "d".repeat(1024) }],
      ["a description of 1,024 characters beyond 16 bits", { description: "🙂".repeat(1024) }],
      ["a compatibility of 500 characters", { compatibility: "c".repeat(500) }],
      ["every optional field", { license: "MIT", metadata: { v: "1" }, "allowed-tools": "Bash(git:*) Read" }],
      ["empty metadata", { metadata: {} }],
    ])("%s", (_, fields) => expectLoaded(withFields(fields)));

    test.each([
      ["no body", "---\nname: s\ndescription: d\n---"],
      ["a BOM and CRLF", `\uFEFF${skill("s").replaceAll("\n", "\r\n")}`],
      ["a folded description", document("name: s\ndescription: >\n  one\n  two")],
      ["three hyphens in a value", document("name: s\ndescription: before --- after")],
      ["frontmatter in flow style", document("{ name: s, description: d }")],
    ])("%s", (_, text) => expectLoaded(text));

    test("an extra key, which is reported", () => {
      const { outcome, warnings } = loadWith({ "skills/good/SKILL.md": skill("good", "version: 1\n") });
      expect(outcome).toEqual(intact);
      expect(warnings).toEqual(["skills/good/SKILL.md"]);
    });
  });
});

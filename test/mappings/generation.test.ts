import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { anchorOf } from "../../scripts/generate/markdown.ts";
import { checkout } from "../../scripts/host/checkout.ts";
import { formats } from "../../src/generated/formats.ts";
import { tempDir } from "../support/files.ts";
import { copyProject } from "./project.ts";

const read = (...path) => readFileSync(join(checkout, ...path), "utf8");

test("one run lists the faults of every file, in order and with nothing else", async () => {
  const { edit, script } = copyProject(tempDir());
  edit("mappings/cursor/1/rules.yaml", "from: $.globs", "from: $.glob");
  edit("mappings/cursor/1/hooks.yaml", "to: loopLimit", "to: loops");
  edit("mappings/common/manifest.yaml", "to: version", "to: verson");
  edit("mappings/claude/2.1/channels.yaml", "from: $.server", "from: $..server");
  edit("schemas/codex/0.177/app.schema.json", "{", "{,");

  const { status, stderr } = await script("generate");
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/^mappings\/claude\/2.1\/channels.yaml:\d+: row .*`from` must be a path/),
    expect.stringMatching(/^mappings\/common\/manifest.yaml:\d+: row version: .*Did you mean "version"\?$/),
    expect.stringMatching(/^mappings\/cursor\/1\/hooks.yaml:\d+: row loop_limit: HookFields has no field loops\./),
    expect.stringMatching(/^mappings\/cursor\/1\/rules.yaml:\d+: row glob: .*Did you mean "\$.globs"\?$/),
    expect.stringMatching(/^schemas\/codex\/0.177\/app.schema.json:1: /),
  ]);
});

test("the drift check fails for a row that the audit lacks, and for an edit to the README's matrix", async () => {
  const { edit, script } = copyProject(tempDir());
  edit("mappings/codex/0.177/mcp.yaml", "A server that fails costs only itself.", "Another reason.");
  edit("README.md", "[listed only]", "[works]");
  const { status, stderr } = await script("generate", "--check");
  expect(status).toBe(1);
  expect(stderr.match(/^\S+(?= is out of date)/gm)).toEqual(["docs/compatibility/codex.md", "README.md"]);
});

test.each([
  ["Skills", "claude", "works"],
  ["Hooks", "claude", "needs trust"],
  ["Hooks", "skills", "in skills, needs trust"],
  ["Hooks", "agent-plugins", "via companion, needs trust"],
  ["Apps", "codex", "needs endpoint"],
  ["Language servers", "claude", "listed only"],
  ["Language servers", "agent-plugins", "listed only"],
  ["Agents", "agent-plugins", "via companion"],
  ["Marketplaces", "agent-plugins", "–"],
])("the matrix says of %s in %s: %s", (component, format, label) => {
  const cells = read("README.md")
    .split("\n")
    .find((line) => line.startsWith(`| ${component} |`))
    .split("|");
  expect(cells[2 + formats.findIndex(({ name }) => name === format)].replace(/\(.*\)|[[\]]/g, "").trim()).toBe(label);
});

test("every link to or within the audit leads to a heading", () => {
  const pages = readdirSync(join(checkout, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
  const links = ["README.md", ...pages.map((name) => join("docs", name))].flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)]
      .map(([, path, anchor]) => ({ page, target: path ? join(dirname(page), path) : page, anchor }))
      .filter(({ target }) => `${page}${target}`.includes("compatibility")),
  );
  const headingsOf = (page) => [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchorOf(heading));
  const isBroken = ({ target, anchor }) =>
    !existsSync(join(checkout, target)) || (anchor && !headingsOf(target).includes(anchor));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(isBroken)).toEqual([]);
});

test("the code of src/ has no vendor's name, path, variable or event", () => {
  // These two are named for what they are, and the product uses the same words.
  const vendors = readdirSync(join(checkout, "mappings")).filter((name) =>
    formats.some((format) => format.name === name && !["agent-plugins", "skills"].includes(name)),
  );
  const spellings = formats.flatMap(({ manifest, namespace, variables = {}, dialect }) => [
    ...(manifest?.paths ?? []),
    ...(namespace ? [namespace] : []),
    // A plain word, such as `Stop`, is anyone's.
    ...[...Object.values(variables).flat(), ...Object.keys(dialect?.events ?? {})].filter((name) =>
      /^[A-Z]+_[A-Z_]+$|^[A-Z][a-z]+[A-Z]/.test(name),
    ),
  ]);
  const files = readdirSync(join(checkout, "src"), { recursive: true }).filter((name) =>
    /^(?!generated).*\.ts$/.test(name),
  );
  const found = files.flatMap((file) => {
    const code = read("src", file);
    return [
      ...[...vendors, "anthropic", "openai", "google"].filter((name) => code.toLowerCase().includes(name)),
      ...spellings.filter((name) => new RegExp(`\\b${name.replace(/\W/g, "\\$&")}\\b`).test(code)),
    ].map((name) => `${file}: ${name}`);
  });
  expect(vendors).toEqual(expect.arrayContaining(["claude", "codex", "cursor", "copilot"]));
  expect(files.length).toBeGreaterThan(50);
  expect(found).toEqual([]);
});

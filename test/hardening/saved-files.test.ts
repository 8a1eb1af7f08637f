import { readFileSync, renameSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sandbox } from "../catalog/sandbox.ts";
import { cleanFiles } from "./samples.ts";

const kinds = Object.entries(cleanFiles("")).flatMap(([file, text]) => (text && typeof text === "string" ? file : []));
const ending = (pattern) => kinds.filter((file) => pattern.test(file));

/** The clean files, and a way to load them after a change. */
function world() {
  const box = sandbox();
  box.write(cleanFiles(box.path()));
  const load = () => {
    const { plugins, diagnostics } = box.load({ options: undefined });
    const withoutLines = (key, value) => (key === "line" || key === "trace" ? undefined : value);
    return JSON.parse(JSON.stringify({ plugins, diagnostics }, withoutLines));
  };
  const clean = load();
  const saved = (file, change) => {
    const text = readFileSync(box.path(file), "utf8");
    box.write({ [file]: change(text) });
    const catalog = load();
    box.write({ [file]: text });
    return catalog;
  };
  const news = ({ diagnostics }) =>
    diagnostics.filter(({ message }) => !clean.diagnostics.some((known) => known.message === message));
  return { box, clean, load, saved, news };
}

test("the clean files load whole", () => {
  const { plugins, diagnostics } = world().clean;
  expect(diagnostics.map(({ rule }) => rule)).toEqual(["unsupported/lsp"]);
  const counts = plugins.map(({ name, components }) => [name, Object.values(components).flat().length]);
  expect(Object.fromEntries(counts)).toEqual({
    ...{ portable: 2, claude: 8, codex: 2, cursor: 3, gemini: 4, copilot: 1 },
    ...{ first: 1, second: 1, third: 1, kept: 1, cached: 1 },
  });
});

const data = ending(/\.(?:jsonc?|toml|yaml|env)$/);
const markdown = ending(/(?<!GEMINI)\.mdc?$/);
const loose = markdown.filter((file) => !file.includes("/portable/"));
const json = ending(/\.json$/);
const inFrontmatter = (change) => (text) => text.replace(/^---\n.*?\n---\n/s, change);

test.for([
  ["a BOM", kinds, (text) => `\uFEFF${text}`],
  ["CRLF", kinds, (text) => text.replaceAll("\n", "\r\n")],
  ["mixed line ends", kinds, (text) => text.replace("\n", "\r\n")],
  ["CR alone", kinds.filter((file) => !file.endsWith(".toml")), (text) => text.replaceAll("\n", "\r")],
  ["no final line break", data, (text) => text.trimEnd()],
  ["blank lines around it", data, (text) => `\n\n${text}\n\n`],
  ["lines of spaces", data, (text) => text.replaceAll("\n", "\n  \n")],
  ["spaces at line ends", data, (text) => text.replaceAll("\n", " \n")],
  ["tabs as indentation", json, (text) => text.replaceAll("  ", "\t")],
  ["escaped accents", json, (text) => text.replaceAll("é", "\\u00e9")],
  ["decomposed accents in a path", ending(/marketplace\.json$/), (text) => text.normalize("NFD")],
  ["backslashes in a path", ending(/marketplace\.json$/), (text) => text.replace("./", ".\\\\")],
  ["an indented comment and a stray word", ending(/\.env$/), (text) => `  # OLD=1\nstray\n${text}`],
  ["`export` and spaces", ending(/\.env$/), (text) => text.replace(/^(\w+)=/gm, "export $1 = ")],
  ["spaces after the fences", markdown, (text) => text.replaceAll("---\n", "--- \n")],
  ["a blank line before the frontmatter", loose, (text) => `\n${text}`],
  ["tabs in the frontmatter", loose, inFrontmatter((block) => block.replaceAll("  - ", "\t- "))],
  ["capitalised keys", loose, inFrontmatter((block) => block.replace(/^\w/gm, (first) => first.toUpperCase()))],
  ["no-break spaces after colons", loose, inFrontmatter((block) => block.replaceAll(": ", ":\u00a0"))],
])("%s changes nothing", ([, files, change]) => {
  const { clean, saved } = world();
  for (const file of files) expect(saved(file, change), file).toEqual(clean);
});

const text = kinds.filter((file) => !file.endsWith(".jsonc"));

test.for([
  ["UTF-16", text, (text) => Buffer.from(`\uFEFF${text}`, "utf16le"), /UTF-8/],
  ["UTF-16 without a BOM", text, (text) => Buffer.from(text.replace(/[^\0-~]/g, "e"), "utf16le"), /UTF-8/],
  ["Windows-1252", text, (text) => Buffer.from(`${text}é `, "latin1"), /UTF-8/],
  ["a trailing comma", json, (text) => text.replace(/\n[\]}]\n$/, ",$&"), /trailing comma/],
  ["a comment", json, (text) => `// Note\n${text}`, /comments/],
  ["curly quotes", json, (text) => text.replace(/"(.*?)"/, "“$1”"), /curly quotes/],
  ["a code fence", json, (text) => `\`\`\`json\n${text}\`\`\`\n`, /code fence/],
  ["a merge conflict", json, (text) => `<<<<<<< ours\n${text}`, /merge conflict/],
  ["a no-break space", ending(/portable.*\.md$/), (text) => text.replaceAll(": ", ":\u00a0"), /no-break/],
])("%s is named as the cause", ([, files, change, cause]) => {
  const { box, saved, news } = world();
  for (const file of files) {
    const about = news(saved(file, change)).filter((found) => found.file === box.path(file));
    expect(about.map(({ message, remedy }) => `${message} ${remedy}`).join(), file).toMatch(cause);
  }
});

describe.runIf(process.platform === "linux")("a name in another letter case", () => {
  const plugins = "project/.agents/plugins/";
  const ids = ({ plugins }) =>
    plugins.flatMap(({ components }) => Object.values(components).flatMap((list) => list.map(({ id }) => id)));
  // Each file and folder that a format gives a fixed name.
  const paths = kinds
    .filter((file) => file.startsWith(plugins))
    .map((file) => file.slice(plugins.length).split("/"))
    .flatMap((names) => names.slice(1).map((_, index) => names.slice(0, index + 2).join("/")))
    .filter((path) => !path.endsWith("/brew"));

  test.for([...new Set(paths)])("%s loads the same, or is named as the cause", (path) => {
    const { box, clean, load, news } = world();
    const respelt = path.replace(/[^/]+$/, (name) =>
      name === "SKILL.md"
        ? "skill.md"
        : name.replace(/\.(?:mdc?|toml)$|^.*(?<!\.mdc?|\.toml)$/, (part) => part.toUpperCase()),
    );
    renameSync(box.path(plugins, path), box.path(plugins, respelt));
    const catalog = load();
    // As in Claude Code, a suffix in capitals stays a part of the name.
    const loaded = ids(catalog).map((id) => id.replace(/(?:\.agent)?\.(?:MDC?|TOML)$/, ""));
    if (!news(catalog).some(({ message }) => message.includes("letter case"))) expect(loaded).toEqual(ids(clean));
  });
});

test("a decomposed accent in a name, a path or a glob is the same name", () => {
  const [composed, decomposed] = ["caf\u00e9", "cafe\u0301"];
  const box = sandbox({
    "p/.claude-plugin/plugin.json": { name: decomposed, commands: `./${composed}/*.md`, agents: `./${decomposed}/a` },
    [`p/${decomposed}/${decomposed}.md`]: "Text",
    [`p/${decomposed}/a/one.md`]: `---\nname: ${decomposed}\ndescription: d\n---\nText`,
    [`p/skills/${decomposed}-2/SKILL.md`]: "Text",
  });
  const { plugins, diagnostics } = box.load({ paths: ["../p"] });
  const { commands, agents, skills } = plugins[0].components;
  expect(diagnostics).toEqual([]);
  expect([plugins[0].name, commands[0].id, agents[0].id, skills[0].id]).toEqual(
    ["é", "é:é", "é:é", "é:é-2"].map((name) => name.replaceAll("é", composed)),
  );
  for (const name of [composed, decomposed]) {
    const options = { plugins: { [name]: { enabled: false } } };
    expect(box.load({ paths: ["../p"], options }).plugins[0].status).toBe("disabled");
  }
});

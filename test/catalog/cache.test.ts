import { execFileSync } from "node:child_process";
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { editionOf } from "../../scripts/generate/edition.ts";
import { cacheLimits } from "../../src/catalog/cache/store.ts";
import { parseMarkdown } from "../../src/documents/markdown.ts";
import { runCli } from "../support/cli.ts";
import { symlink, tempDir, under, writeTree } from "../support/files.ts";
import { sandbox } from "./sandbox.ts";

const build = vi.hoisted(() => ({ edition: "first" }));
vi.mock("../../src/generated/edition.ts", () => build);
vi.mock("node:fs", { spy: true });
vi.mock("../../src/documents/markdown.ts", { spy: true });

const root = "project/.agents/plugins/p";
const skill = (description, body = "Body") => `---\ndescription: ${description}\n---\n${body}\n`;
const plugin = {
  ".claude-plugin/plugin.json": { name: "p" },
  "skills/a/SKILL.md": skill("one", "Root: ${CLAUDE_PLUGIN_ROOT}, é 😀"),
  "commands/loose.md": "---\ndescription: Use when: x\nnovel: 1\n---\nGo",
  "commands/bare.md": "No frontmatter",
  "agents/refused.md": "---\ntools: { a: 1 }\n---\nGo",
  "agents/fine.md": "---\ntools: Read, Bash(git:*)\nmodel: sonnet\n---\nGo",
};

function cached(files = plugin) {
  const box = sandbox({ "home/": "", ...under(root, files) });
  const folder = box.path("home/.cache/oc-agent-plugins");
  /** Loads with the cache, checks the catalog against one loaded without, and counts the files that were parsed. */
  const load = (request = {}) => {
    parseMarkdown.mockClear();
    const catalog = box.load({ isCached: true, ...request });
    const parsed = parseMarkdown.mock.calls.length;
    expect(catalog).toEqual(box.load(request));
    return { parsed, ...catalog.plugins[0]?.components };
  };
  const stored = () => readdirSync(folder).map((name) => join(folder, name));
  return { ...box, folder, load, stored, skillFile: box.path(root, "skills/a/SKILL.md") };
}

test("a second load parses nothing, writes nothing and gives the same catalog", () => {
  const { load, stored } = cached();
  expect(load().parsed).toBe(5);
  const [file] = stored();
  utimesSync(file, 1, 1);
  expect(load().parsed).toBe(0);
  expect(statSync(file).mtimeMs).toBe(1000);
});

describe("never stale", () => {
  test("after an edit that keeps the file's size and time", () => {
    const { load, skillFile } = cached();
    for (const word of ["one", "two", "six", "one"]) {
      writeFileSync(skillFile, skill(word, word));
      utimesSync(skillFile, 1, 1);
      expect(load().skills).toMatchObject([{ description: word, body: `${word}\n` }]);
    }
  });

  test("after two files swap places", () => {
    const { load, path } = cached({ ...plugin, "skills/a/SKILL.md": skill("one"), "skills/b/SKILL.md": skill("two") });
    load();
    for (const [from, to] of ["ac", "ba", "cb"]) renameSync(path(root, "skills", from), path(root, "skills", to));
    expect(load().skills.map(({ id, description }) => `${id} ${description}`)).toEqual(["p:a two", "p:b one"]);
  });

  test("after a file gives way to a link that leaves the plugin, even for the same text", () => {
    const { load, write, skillFile, path } = cached();
    load();
    renameSync(skillFile, path("outside.md"));
    write({ [`${root}/skills/a/SKILL.md`]: symlink(path("outside.md")) });
    expect(load().skills).toEqual([]);
  });

  test("after a sidecar comes, changes and goes", () => {
    const { load, write, path } = cached({
      ".codex-plugin/plugin.json": { name: "p" },
      "skills/a/SKILL.md": skill("x"),
    });
    const sidecar = `${root}/skills/a/agents/openai.yaml`;
    load();
    for (const isImplicit of [false, true, false]) {
      write({ [sidecar]: `policy:\n  allow_implicit_invocation: ${isImplicit}\n` });
      expect(load().skills[0].manualOnly).toBe(!isImplicit || undefined);
    }
    rmSync(path(sidecar));
    expect(load().skills[0].manualOnly).toBeUndefined();
  });

  test("after the plugin takes another name or format", () => {
    const { load, write } = cached({ ...plugin, ".cursor-plugin/plugin.json": { name: "p" } });
    load();
    expect(load({ withoutFormats: ["claude"] }).parsed).toBe(5);
    load();
    write({ [`${root}/.claude-plugin/plugin.json`]: { name: "q" } });
    expect(load().parsed).toBe(5);
  });

  test("after a setting changes what a text expands to", () => {
    const { load } = cached({
      ".claude-plugin/plugin.json": {
        name: "p",
        userConfig: { tone: { type: "string", title: "T", description: "T" } },
      },
      "skills/a/SKILL.md": skill("Be ${user_config.tone}"),
    });
    const inTone = (tone) => load({ options: { plugins: { p: { configuration: { userConfig: { tone } } } } } });
    inTone("brief");
    expect(inTone("kind")).toMatchObject({ parsed: 0, skills: [{ description: "Be kind" }] });
  });

  test("in another build, even one that is handed the first build's file", () => {
    const { load, stored } = cached();
    onTestFinished(() => void Object.assign(build, { edition: "first" }));
    load();
    const [first] = stored();
    build.edition = "second";
    expect(load().parsed).toBe(5);
    renameSync(
      first,
      stored().find((file) => file !== first),
    );
    expect(load().parsed).toBe(5);
  });

  test.each(["src/a.ts", "mappings/a/b.yaml", "schemas/a.json", "package-lock.json"])("%s makes the build", (file) => {
    const checkout = tempDir({ [file]: "1" });
    const before = editionOf(checkout);
    expect(editionOf(writeTree(checkout, { "src/generated/a.ts": "" }))).toBe(before);
    expect(editionOf(writeTree(checkout, { [file]: "2" }))).not.toBe(before);
  });
});

test("it holds no credential, nor any other text of a plugin, in the clear or merely encoded", () => {
  const token = "ghp_0123456789abcdefghijklmnopqrstuvwxyz";
  const hook = `hooks: { Stop: [{ hooks: [{ type: command, command: "notify ${token}" }] }] }`;
  const { load, stored } = cached({
    ...plugin,
    "skills/a/SKILL.md": `---\ndescription: Use ${token}\n${token}: 1\n${hook}\n---\n${token}`,
    ".mcp.json": { mcpServers: { s: { command: "s", env: { A: token, B: "${KEY}" } } } },
  });
  expect(load({ env: { KEY: token } }).skills[0].description).toContain(token);
  const text = readFileSync(stored()[0], "utf8");
  const decoded = JSON.parse(text).results.flatMap((pair) => pair.map((part) => atob(part)));
  expect(decoded).toHaveLength(6);
  expect([text, ...decoded].join()).not.toMatch(/ghp_|description|SKILL|plugins/);
});

describe("it does not matter", () => {
  const edit = (change) => (file) => writeFileSync(file, change(readFileSync(file, "utf8")));
  const editResults = (change) =>
    edit((text) => JSON.stringify({ version: 1, results: JSON.parse(text).results.map(change) }));
  const replace = (make) => (file) => {
    rmSync(file);
    make(file);
  };

  test.each(
    Object.entries({
      absent: rmSync,
      empty: edit(() => ""),
      "cut short": edit((text) => text.slice(0, -40)),
      "another shape": edit(() => '{"version":1,"results":7}'),
      "of a later version": edit((text) => text.replace('"version":1', '"version":2')),
      "wrong by one letter": editResults(([name, sealed]) => [name, (sealed[0] === "A" ? "B" : "A") + sealed.slice(1)]),
      "mixed up": editResults(([name], index, all) => [name, all.at(index - 1)[1]]),
      "full of numbers": editResults(([name]) => [name, 1]),
      huge: (file) => truncateSync(file, cacheLimits.bytes + 1),
      "a pipe": replace((file) => execFileSync("mkfifo", [file])),
    }),
  )("when its file is %s, and it mends itself", (_, damage) => {
    const { load, stored } = cached();
    load();
    damage(stored()[0]);
    expect([load().parsed, load().parsed]).toEqual([5, 0]);
  });

  test("when its file is a link, whose target is left alone", () => {
    const { load, stored, path } = cached();
    load();
    writeFileSync(path("mine"), "mine");
    replace((file) => symlinkSync(path("mine"), file))(stored()[0]);
    expect([load().parsed, readFileSync(path("mine"), "utf8")]).toEqual([5, "mine"]);
  });

  test("when a folder has its file's name, or a file its folder's", () => {
    const { load, stored, folder } = cached();
    load();
    replace(mkdirSync)(stored()[0]);
    expect(load().parsed).toBe(5);
    rmSync(folder, { recursive: true });
    writeFileSync(folder, "", { mode: 0o600 });
    expect(load().parsed).toBe(5);
  });

  // Modes do not stop a root user, so the disk's answers are played.
  test.each([
    ["read-only", mkdirSync, "EROFS"],
    ["closed to writing", rmSync, "EACCES"],
    ["full", writeFileSync, "ENOSPC"],
  ])("when its disk is %s", (_, call, code) => {
    const { load, skillFile } = cached();
    load();
    writeFileSync(skillFile, skill("two"));
    call.mockImplementationOnce(() => {
      throw Object.assign(new Error(code), { code });
    });
    expect(load().skills[0].description).toBe("two");
    expect(load().parsed).toBeGreaterThan(0);
    expect(load().parsed).toBe(0);
  });

  test("when several processes fill it at once", async () => {
    const home = tempDir();
    const cwd = tempDir(under(".agents/plugins/p", plugin));
    const inspect = () => runCli(["inspect", "--json"], { home, cwd });
    const alone = await runCli(["inspect", "--json"], { home, cwd, env: { XDG_CACHE_HOME: tempDir() } });
    const together = await Promise.all([inspect(), inspect(), inspect(), inspect()]);
    expect([...together, await inspect()]).toEqual(Array(5).fill(alone));
    expect(readdirSync(join(home, ".cache/oc-agent-plugins"))).toHaveLength(1);
  });
});

describe("its place", () => {
  test("is private, and is neither read nor written once it is not", () => {
    const { load, folder, stored } = cached();
    load();
    expect([folder, ...stored()].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
    chmodSync(folder, 0o777);
    expect(load().parsed).toBe(5);
    rmSync(stored()[0]);
    load();
    expect(stored()).toEqual([]);
  });

  test("follows XDG_CACHE_HOME, but never into the project or a plugin", () => {
    const { load, write, path } = cached();
    write(under("elsewhere", plugin));
    const isUsed = (place) => {
      load({ env: { XDG_CACHE_HOME: path(place) }, paths: [path("elsewhere")] });
      return existsSync(path(place));
    };
    expect(["other", "project/cache", "elsewhere/cache"].map(isUsed)).toEqual([true, false, false]);
  });
});

describe("its size", () => {
  test.each(["\n", "\r\n"])("grows neither with edits nor with a body whose lines end in %j", (end) => {
    const { load, stored, skillFile } = cached();
    const sizes = ["one", "two", "six"].map((word) => {
      writeFileSync(skillFile, skill(word, (word + end).repeat(100_000)));
      load();
      return stored().map((file) => statSync(file).size);
    });
    expect(sizes).toEqual([sizes[0], sizes[0], sizes[0]]);
    expect(sizes[0][0]).toBeLessThan(20_000);
  });

  test.each([
    ["files", cacheLimits.files + 5, 1, cacheLimits.files],
    ["bytes", 5, cacheLimits.bytes / 4, 4],
  ])("is bounded in %s, and the oldest of its own go first", (_, count, size, kept) => {
    const { load, folder, stored } = cached();
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const aged = (age) => join(folder, `${String(age).padStart(64, "0")}.json`);
    writeFileSync(join(folder, "mine"), "");
    utimesSync(join(folder, "mine"), 1, 1);
    for (let age = 0; age < count; age++) {
      const file = aged(age);
      writeFileSync(file, "");
      truncateSync(file, size);
      utimesSync(file, 1000 - age, 1000 - age);
    }
    load();
    expect(stored()).toHaveLength(kept + 1);
    expect(stored()).toEqual(expect.arrayContaining([aged(0), join(folder, "mine")]));
    expect(load().parsed).toBe(0);
  });
});

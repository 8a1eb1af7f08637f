import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { Location } from "../../scripts/host/location.ts";
import { findAdapterOptions } from "../../src/catalog/host-config/index.ts";
import { symlink, tempDir, under, writeTree } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { openCodeIn } from "./support.ts";

/** A package with the adapter's name and id, which writes down the options that OpenCode gives it. */
const witness = {
  "package.json": { name: "oc-agent-plugins", type: "module" },
  "index.js": `import { writeFileSync } from "node:fs";
    const setup = (ctx) => writeFileSync(ctx.location.directory + "/seen.json", JSON.stringify(ctx.options));
    export default { id: "oc-agent-plugins", setup };`,
};
const global = "home/.config/opencode";
const entry = (spec, from) => ({ plugins: [{ package: spec, options: { from } }] });

// Each case gives files and variables, from the paths of two copies and the root, and the options that must result.
// The session is in repo/app.
const cases = {
  "the nearest file wins for one copy": ({ a }) => ({
    files: { "opencode.json": entry(a, "above"), "repo/opencode.json": entry(a, "repo") },
    expected: { from: "repo" },
  }),
  "the first file wins between two copies": ({ a, b }) => ({
    files: { [`${global}/opencode.json`]: entry(a, "global"), "repo/opencode.json": entry(b, "repo") },
    expected: { from: "global" },
  }),
  "a later entry without options clears them": ({ a }) => ({
    files: { "opencode.json": entry(a, "above"), "repo/opencode.json": { plugins: [a] } },
    expected: {},
  }),
  "the bare name after a copy changes nothing": ({ a }) => ({
    files: { "opencode.json": entry(a, "above"), "repo/opencode.json": entry("oc-agent-plugins", "repo") },
    expected: { from: "above" },
  }),
  "jsonc follows json": ({ a }) => ({
    files: { "opencode.jsonc": entry(a, "jsonc"), "opencode.json": entry(a, "json") },
    expected: { from: "jsonc" },
  }),
  "any .opencode follows every plain file": ({ a }) => ({
    files: { "repo/.opencode/opencode.json": entry(a, "dot"), "repo/app/opencode.json": entry(a, "app") },
    expected: { from: "dot" },
  }),
  "a file above the repository counts, with a relative path": () => ({
    files: { "opencode.json": entry("./a", "above") },
    expected: { from: "above" },
  }),
  "a file URL is the same copy as its path": ({ a }) => ({
    files: { "repo/opencode.json": entry(a, "path"), "repo/app/opencode.json": entry(pathToFileURL(a).href, "url") },
    expected: { from: "url" },
  }),
  "a pair under `plugin` comes before `plugins`": ({ a, b }) => ({
    files: { "repo/opencode.json": { ...entry(a, "object"), plugin: [[b, { from: "pair" }]] } },
    expected: { from: "pair" },
  }),
  "a link in a plugins folder beats an entry": ({ a }) => ({
    files: { "repo/.opencode/plugins/mine": symlink(a), "opencode.json": entry(a, "above") },
    expected: {},
  }),
  "a link to index.js counts too": ({ a }) => ({
    files: { [`${global}/plugin/mine.js`]: symlink(join(a, "index.js")), "repo/opencode.json": entry(a, "repo") },
    expected: {},
  }),
  "an entry for the link itself gives it options": ({ a }) => ({
    files: { "repo/.opencode/plugins/x": symlink(a), "repo/opencode.json": entry("./.opencode/plugins/x", "repo") },
    expected: { from: "repo" },
  }),
  "a folder that is gone gives way": ({ a, root }) => ({
    files: { "opencode.json": entry(join(root, "gone/oc-agent-plugins"), "gone"), "repo/opencode.json": entry(a, "a") },
    expected: { from: "a" },
  }),
  "a broken file gives way": ({ a }) => ({
    files: { "opencode.json": entry(a, "sound"), "repo/opencode.json": `${JSON.stringify(entry(a, "broken"))}}` },
    expected: { from: "sound" },
  }),
  "an entry whose options are not one object is skipped, and its file is not": ({ a }) => ({
    files: {
      "repo/opencode.json": {
        plugins: [...entry(a, "sound").plugins, ...[null, [], "x"].map((options) => ({ package: a, options }))],
      },
      "repo/app/opencode.json": { plugin: [[a], [a, null], [a, []], [a, { from: "long" }, 1]] },
    },
    expected: { from: "sound" },
  }),
  "null options alone load no adapter": ({ a }) => ({
    files: { "repo/opencode.json": { plugins: [{ package: a, options: null }] } },
    expected: undefined,
  }),
  "OPENCODE_CONFIG follows the global file and precedes the project's": ({ a, b, root }) => ({
    files: {
      [`${global}/opencode.json`]: entry(a, "global"),
      "extra.json": entry(a, "extra"),
      "repo/opencode.json": entry(b, "repo"),
    },
    env: { OPENCODE_CONFIG: join(root, "extra.json") },
    expected: { from: "extra" },
  }),
  "OPENCODE_CONFIG_CONTENT comes last": ({ a }) => ({
    files: { "repo/app/.opencode/opencode.jsonc": entry(a, "dot") },
    env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(entry(a, "content")) },
    expected: { from: "content" },
  }),
  "OPENCODE_CONFIG_DIR replaces the global folder": ({ a, b, root }) => ({
    files: { [`${global}/opencode.json`]: entry(a, "global"), "other/opencode.json": entry(b, "other") },
    env: { OPENCODE_CONFIG_DIR: join(root, "other") },
    expected: { from: "other" },
  }),
  "project files can be switched off": ({ a }) => ({
    files: { "repo/opencode.json": entry(a, "repo") },
    env: { OPENCODE_DISABLE_PROJECT_CONFIG: "true" },
    expected: undefined,
  }),
  "a BOM, CRLF, comments, trailing commas and placeholders are read": ({ a }) => ({
    files: {
      "repo/opencode.json": `\uFEFF// mine\r\n{ "plugins": [{ "package": ${JSON.stringify(a)}, /* } */ "options": {\r
        "quoted": "{env:QUOTED}", "raw": {env:RAW}, "unset": "{env:UNSET}", "file": "{file:./café.txt}",\r
        "noFile": "{file:absent}", "url": "http://x/*y*/", }, },], }`,
      "repo/café.txt": ' two\n"lines" ',
    },
    env: { QUOTED: 'a"b\\c', RAW: "[1]" },
    expected: { quoted: 'a"b\\c', raw: [1], unset: "", file: 'two\n"lines"', noFile: "", url: "http://x/*y*/" },
  }),
};

describe("the options are the ones that OpenCode passes", () => {
  const shared = useHost();

  test.each(Object.entries(cases))("%s", async (_name, describeCase) => {
    const root = tempDir({ ...under("a", witness), ...under("b", witness), "home/": "", "repo/app/": "" });
    const { files, env, expected } = describeCase({ root, a: join(root, "a"), b: join(root, "b") });
    writeTree(root, files);
    const [home, directory] = [join(root, "home"), join(root, "repo/app")];
    execFileSync("git", ["init", "--quiet"], { cwd: join(root, "repo") });

    const needsOwnServer = env || Object.keys(files).some((name) => name.startsWith(global));
    const host = needsOwnServer
      ? await openCodeIn(directory, home, env)
      : new Location((await shared.project()).server, directory);
    await host.plugins();
    await host.unload();
    const seen = join(directory, "seen.json");
    expect(existsSync(seen) ? JSON.parse(readFileSync(seen, "utf8")) : undefined).toEqual(expected);
    expect(findAdapterOptions(directory, { HOME: home, USERPROFILE: home, ...env })?.options).toEqual(expected);
  });
});

function findIn(config, files = {}) {
  const directory = tempDir({ "opencode.json": config, ...files });
  return findAdapterOptions(directory, { OPENCODE_CONFIG_DIR: join(directory, "none") });
}

test.each([
  "oc-agent-plugins",
  "oc-agent-plugins@^0.1",
  "mine@npm:oc-agent-plugins@0.1.0",
  "file:../oc-agent-plugins-0.1.0.tgz",
  "oc-agent-plugins@file:x.tgz",
  "https://example.com/oc-agent-plugins-0.1.0-beta.1.tgz",
  "github:someone/oc-agent-plugins#main",
  "git+ssh://git@example.com/someone/oc-agent-plugins.git",
  "file:./copy",
])("%s is the adapter", (spec) => {
  expect(findIn(entry(spec, "here"), under("copy", witness))?.options).toEqual({ from: "here" });
});

test.each(["oc-agent-plugins-extra", "my-oc-agent-plugins", "-oc-agent-plugins", "./oc-agent-plugins", "file://%"])(
  "%s is not",
  (spec) => {
    expect(findIn(entry(spec, "here"), { "oc-agent-plugins/package.json": { name: "another" } })).toBeUndefined();
  },
);

test("a tarball under another name is known by its manifest", () => {
  const folder = tempDir(under("package", witness));
  execFileSync("tar", ["-czf", "renamed.tgz", "package"], { cwd: folder });
  expect(findIn(entry(`file:${join(folder, "renamed.tgz")}`, "here"))?.options).toEqual({ from: "here" });
});

test("a setting has its line, and an absent one its parent's", () => {
  const found = findIn('/*\n*/ {"plugins": ["other",\n{"package": "oc-agent-plugins",\n"options": {\n"a": [1,\n2]}}]}');
  expect([found.line(["a", 1]), found.line(["a"]), found.line(["absent"])]).toEqual([6, 5, 4]);
});

test("a broken file is a problem only if it seems to hold the entry", () => {
  expect(findIn('{"plugins": ["oc-agent-plugins"]\n"a": 1}')?.problem).toMatchObject({ line: 2 });
  expect(findIn('{"plugins": ["other"]\n"a": 1}')).toBeUndefined();
});

test.each(["null", "[]"])("an only entry with the options %s is a problem", (options) => {
  expect(findIn(`{"plugins": [{"package": "oc-agent-plugins",\n"options": ${options}}]}`)?.problem).toMatchObject({
    line: 2,
    message: expect.stringContaining("OpenCode skips"),
  });
});

import { renameSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { fails, manifest, passes, workspace } from "./support.ts";

const [claude, codex, cursor] = [".claude-plugin", ".agents/plugins", ".cursor-plugin"].map(
  (at) => `${at}/marketplace.json`,
);
const plugin = (folder, name, fields = {}) => ({
  [`${folder}/plugin.json`]: manifest({ name, ...fields }),
  [`${folder}/.claude-plugin/plugin.json`]: { name, ...fields },
});

test("each host gets its own file, named from package.json, and a second run changes no byte", async () => {
  const { run, json, snapshot } = workspace({
    "package.json": {
      name: "@acme/tools.js",
      description: "Tools.",
      author: "Ada L <ada@example.com> (https://example.com)",
    },
    ...plugin("plugins/z", "a", { description: "First." }),
    ...plugin("test/fixtures/f", "fixture"),
    ...plugin("node_modules/m", "module"),
  });
  const before = snapshot();
  expect((await run("index", "--check")).exitCode).toBe(1);
  expect(snapshot()).toEqual(before);

  expect(await run("index")).toMatchObject(passes);
  const [name, owner] = ["acme-tools-js", { name: "Ada L", email: "ada@example.com" }];
  const plugins = [{ name: "a", description: "First.", source: "./plugins/z" }];
  expect(json(claude)).toEqual({
    name,
    owner: { ...owner, url: "https://example.com" },
    description: "Tools.",
    plugins,
  });
  expect(json(cursor)).toEqual({ name, owner, metadata: { description: "Tools." }, plugins });
  expect(json(codex)).toEqual({ name, plugins: [{ name: "a", source: { source: "local", path: "./plugins/z" } }] });

  const written = snapshot();
  await run("index");
  expect(await run("index", "--check")).toMatchObject(passes);
  expect(snapshot()).toEqual(written);
});

test.each([
  ["My Plugins", "my-plugins"],
  ["agent-skills", "my-agent-skills"],
  ["claude-plugins", "my-claude-plugins"],
])("a repository in %s that is one plugin lists itself, as %s", async (folder, name) => {
  const { run, json } = workspace(plugin(".", "p"), folder);
  await run("build");
  expect(await run("index")).toMatchObject(passes);
  expect(json(claude)).toEqual({ name, owner: { name: folder }, plugins: [{ name: "p", source: "./" }] });
  expect(await run("check")).toMatchObject({ ...passes, plugins: [{ name: "p" }] });
});

test("a file that was kept by hand keeps all that it has, and lends its name to the others", async () => {
  const written = `{
    "plugins": [
        { "source": { "source": "github", "repo": "o/r" }, "name": "remote" },
        { "name": "a", "source": "a", "description": "Mine.", "tags": ["x"] },
        { "name": "bare", "source": "./bare" },
        { "name": "lost", "source": "./lost" },
        7
    ],
    "metadata": { "pluginRoot": "./plugins" },
    "owner": { "name": "Me" },
    "name": "mine"
}`;
  const { run, text, json } = workspace({
    [claude]: written,
    "bare/": "",
    ...plugin("plugins/a", "a", { description: "Theirs." }),
    ...plugin("plugins/r", "remote"),
  });
  expect(await run("index")).toMatchObject({ exitCode: 0, problems: [`index/missing-source ${claude}:6`] });
  expect(text(claude)).toBe(written);
  expect(json(codex).name).toBe("mine");
});

test("entries follow plugins that are changed, renamed, moved and removed", async () => {
  const { run, json, write, path } = workspace(
    Object.assign(
      {},
      ...["changed", "gone", "moved", "renamed"].map((name) => plugin(name, name, { description: "Old." })),
    ),
  );
  await run("index");
  write({
    [claude]: { ...json(claude), plugins: json(claude).plugins.map((entry) => ({ ...entry, category: entry.name })) },
    ...plugin("changed", "changed", { description: "New." }),
    ...plugin("renamed", "other"),
  });
  rmSync(path("gone"), { recursive: true });
  renameSync(path("moved"), path("there"));
  expect((await run("check")).problems).toContainEqual(expect.stringContaining(`index/stale ${claude}`));

  expect(await run("index")).toMatchObject(passes);
  expect(json(claude).plugins).toEqual([
    { name: "changed", description: "New.", source: "./changed", category: "changed" },
    { name: "moved", description: "Old.", source: "./there", category: "moved" },
    { name: "other", source: "./renamed", category: "renamed" },
  ]);
  expect(json(codex).plugins.map(({ source }) => source.path)).toEqual(["./changed", "./there", "./renamed"]);
  expect(await run("index", "--check")).toMatchObject(passes);
});

test("of one plugin's editions, each host gets its own, by the path that it expects", async () => {
  const { run, json } = workspace({
    [cursor]: { name: "m", metadata: { pluginRoot: "for" }, plugins: [] },
    ...Object.fromEntries(
      ["claude", "codex", "cursor"].map((host) => [`for/${host}/.${host}-plugin/plugin.json`, { name: "p" }]),
    ),
  });
  expect(await run("index")).toMatchObject(passes);
  expect([claude, codex, cursor].map((file) => json(file).plugins.map(({ source }) => source.path ?? source))).toEqual([
    ["./for/claude"],
    ["./for/codex"],
    ["./cursor"],
  ]);
});

test.each([
  [{ [cursor]: "{ broken" }, /^files\/syntax .cursor-plugin/],
  [{ [codex]: { plugins: {} } }, /^authoring\/not-list/],
  [{ "package.json": "{" }, /^files\/syntax package.json/],
  [{ "b/plugin.json": manifest({ name: "B" }) }, /b\/plugin.json:3/],
  [plugin("b", "a"), /^index\/namesake b\//],
])("nothing is written beside %j", async (files, problem) => {
  const { run, snapshot } = workspace({ ...plugin("a", "a"), ...files });
  const before = snapshot();
  const { exitCode, problems } = await run("index");
  expect([exitCode, problems[0]]).toEqual([1, expect.stringMatching(problem)]);
  expect(snapshot()).toEqual(before);
});

test("a folder with no plugin gets no marketplace", async () => {
  expect(await workspace().run("index")).toMatchObject(fails("index/no-plugin "));
});

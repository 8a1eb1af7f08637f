import { cpSync, existsSync, rmSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { executable, symlink, tempDir, under, writeTree } from "../support/files.ts";
import { contentsOf, plugin, repository, user } from "./world.ts";

const hooks = (command) => ({ "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } } });

test("an update replaces the files and shows changed hooks and servers", async () => {
  const me = user();
  const source = repository({
    ...plugin("p"),
    ...hooks("old.sh"),
    "gone.txt": "",
    ".mcp.json": { same: { command: "a" }, dropped: { command: "b" } },
  });
  await me.json("install", source.url);
  expect(await me.text("update", "p")).toContain("is up to date");

  const added = { type: "http", url: "https://u:s3cret@example.com/mcp" };
  const commit = source.commit({
    ...hooks("new.sh"),
    "gone.txt": undefined,
    ".mcp.json": { same: { command: "a" }, added },
  });
  expect(await me.text("outdated")).toMatch(
    new RegExp(`p +1.0.0 \\(${source.first.slice(0, 7)}\\) +1.0.0 \\(${commit.slice(0, 7)}\\)`),
  );
  const report = await me.text("update", "p");
  expect(report.split("\n").slice(1, 5)).toEqual([
    "  changed  hook Stop: new.sh",
    "  added    server added: https://***@example.com/mcp",
    "  removed  server dropped: b",
    "",
  ]);
  expect(existsSync(me.snapshot("p/gone.txt"))).toBe(false);
  expect(me.pins().p.commit).toBe(commit);
});

test("an update follows the ref, and takes a change of mode", async () => {
  const me = user();
  const source = repository({ ...plugin("p"), "run.sh": "true" });
  source.git("branch", "stable");
  await me.json("install", source.url, "--ref", "stable");
  const commit = source.commit({ "run.sh": executable("true") });
  expect((await me.json("update", "p")).packages[0].change).toBe("unchanged");
  source.git("branch", "--force", "stable");
  expect((await me.json("update", "p")).packages).toMatchObject([{ change: "updated", ref: "stable", commit }]);
});

test("a package that was named after its folder, though its manifest has a name, still updates", async () => {
  const source = tempDir({ "gemini-extension.json": '{"name":"ext"}', "skills/a/SKILL.md": "Text" });
  const fingerprint = "sha256:e1b34ad18fb2e897424ff3459a4c01c186d103a2098809ea9fe58a9824fd04c9";
  const lockfile = { version: 1, packages: { repo: { source, fingerprint } } };
  const me = user({ files: { ".opencode/agent-plugins.lock.json": lockfile } });
  await me.json("install", "--frozen");
  writeTree(source, { "skills/b/SKILL.md": "Text" });
  await me.json("update", "repo");
  expect(await me.skills()).toEqual(["repo:a", "repo:b"]);
});

test("--all goes in order, a failure ends it, and finished updates stand", async () => {
  const me = user();
  const sources = ["a", "b", "c"].map((name) => [name, tempDir(plugin(name))]);
  for (const [name, folder] of sources) {
    await me.json("install", folder);
    writeTree(folder, plugin(name === "b" ? "renamed" : name, { version: "2.0.0" }));
  }
  expect(await me.error("update", "--all")).toMatch(/^Updated a\. Stopped at b\. b is now called renamed/);
  expect((await me.json("list")).entries.map(({ version }) => version)).toEqual(["2.0.0", "1.0.0", "1.0.0"]);
});

test.each([
  ["a changed file", (folder) => writeTree(folder, { "skills/greet/SKILL.md": "Mine." })],
  ["an added file", (folder) => writeTree(folder, { "notes/mine.md": "Mine." })],
  ["a removed file", (folder) => rmSync(`${folder}/skills`, { recursive: true })],
  ["an added link", (folder) => writeTree(folder, { link: symlink("nowhere") })],
  ["a repository made in it", (folder) => writeTree(folder, { ".git/HEAD": "ref: refs/heads/main" })],
  ["a changed dependency that it shipped", (folder) => writeTree(folder, { "node_modules/shipped/index.js": "mine" })],
  ["a damaged receipt", (folder) => writeTree(folder, { ".oc-agent-plugins/receipt.json": "{" })],
])("%s survives every command, and --force keeps a backup", async (_, edit) => {
  const me = user();
  const source = tempDir({ ...plugin("p"), "node_modules/shipped/index.js": "" });
  await me.json("install", source);
  edit(me.snapshot("p"));
  const [before, edited] = [me.state(), contentsOf(me.snapshot("p"))];
  for (const words of [["update", "p"], ["update", "--all"], ["uninstall", "p"], ["install", source], ["install"]]) {
    expect(await me.error(...words)).toMatch(/has been edited.*--force/);
  }
  expect((await me.json("doctor", "--repair")).problems).toContainEqual(
    expect.objectContaining({ rule: "packages/edited" }),
  );
  expect(me.state()).toEqual(before);

  const { packages } = await me.json("update", "p", "--force");
  expect((await me.json("info", "p")).edits).toEqual([]);
  edit(me.snapshot("p"));
  const { backup } = await me.json("uninstall", "p", "--force");
  await me.json("doctor", "--repair");
  expect([contentsOf(packages[0].backup), contentsOf(backup)]).toEqual([edited, edited]);
  expect(me.project.git("status", "--short")).toBe("");
});

test("caches that a plugin's scripts leave are not edits", async () => {
  const me = user();
  await me.json("install", tempDir({ ...plugin("p"), "node_modules/shipped/index.js": "" }));
  const caches = [
    "skills/greet/__pycache__/a.pyc",
    "node_modules/new/index.js",
    ".venv/bin/python",
    ".DS_Store",
    "package-lock.json",
  ];
  writeTree(me.snapshot("p"), Object.fromEntries(caches.map((path) => [path, ""])));
  await me.json("uninstall", "p");
  expect(me.state()).toEqual({});
});

test("what the manager did not write survives every command, even with --force", async () => {
  const me = user({ files: under(".opencode/agent-plugins/mine", plugin("mine")) });
  await me.json("install", tempDir(plugin("p")));
  cpSync(me.snapshot("p"), me.snapshot("copy"), { recursive: true });
  symlinkSync(tempDir(plugin("linked")), me.snapshot("linked"));
  const before = me.state();

  for (const name of ["mine", "copy", "linked"]) {
    for (const words of [
      ["uninstall", name],
      ["update", name],
      ["install", tempDir(plugin(name.toUpperCase()))],
    ]) {
      expect(await me.error(...words, "--force")).toContain("is unmanaged");
    }
  }
  expect(await me.error("disable", "mine")).toContain("`plugins.mine.enabled` to false");
  await me.json("update", "--all");
  await me.json("install");
  expect((await me.json("list")).entries.filter(({ managed }) => managed)).toMatchObject([{ name: "p" }]);
  expect(me.state()).toEqual(before);
});

test("doctor says whether the adapter is there once, what is searched and what waits", async () => {
  const me = user();
  const rules = async () => (await me.json("doctor")).problems.map(({ rule }) => rule);
  expect(await rules()).toEqual(["adapter/absent"]);
  await me.json("setup");
  await me.json("install", tempDir({ ...plugin("p"), ".mcp.json": { s: { command: "${UNSET}" } } }));
  expect(await me.json("doctor")).toMatchObject({
    healthy: true,
    searched: expect.arrayContaining([{ path: me.snapshot(), exists: true }]),
    awaiting: [{ plugin: "p", message: expect.stringContaining("UNSET") }],
  });
  me.write({ "opencode.json": { plugins: ["oc-agent-plugins"] } });
  expect(await rules()).toEqual(["adapter/twice"]);
});

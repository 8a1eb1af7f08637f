import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { executable, symlink } from "../support/files.ts";
import { fails, manifest, passes, skill, workspace } from "./support.ts";

test.each([
  ["My Plugin_v2.0", "my-plugin-v2-0"],
  ["--Café--", "cafe"],
  ["日本語", "my-plugin"],
  ["claude-tools", "my-claude-tools"],
  ["2024", "2024"],
  [`${"a".repeat(63)} b`, "a".repeat(63)],
])("the folder %s gives a sound plugin named %s", async (folder, name) => {
  const { run } = workspace({}, folder);
  expect(await run("init")).toMatchObject({ ...passes, name });
  expect(await run("build")).toMatchObject(passes);
  expect(await run("check")).toMatchObject({ ...passes, plugins: [{ name }] });
});

test.each([
  [{ "plugin.json": manifest() }, "init/exists plugin.json:1"],
  [{ "plugin.json": "{ broken" }, "init/exists plugin.json:1"],
  [{ "plugin.json": symlink("../elsewhere.json") }, "init/exists plugin.json:1"],
  [{ ".claude-plugin/plugin.json": { name: "p" } }, "init/exists .claude-plugin/plugin.json:1"],
  [{ "skills/repo/notes.txt": "Mine" }, "init/exists skills/repo"],
  [{ "../out/": "", skills: symlink("../out") }, "authoring/link skills/repo:1"],
])("nothing is written over or through %j", async (tree, problem) => {
  const { run, snapshot } = workspace(tree);
  const before = snapshot();
  expect(await run("init")).toMatchObject(fails(problem));
  expect(snapshot()).toEqual(before);
});

test("a folder that has skills gets only a manifest", async () => {
  const { run, snapshot } = workspace({ "skills/a/SKILL.md": skill("a") });
  await run("init");
  expect(Object.keys(snapshot()).sort()).toEqual(["plugin.json", "skills/a/SKILL.md"]);
});

test.each([
  ["a folder elsewhere", "../mine/notes", ["init", "--skill", "../mine/notes"], "."],
  ["its SKILL.md", "../mine/notes", ["init", "--skill", "~/mine/notes/SKILL.md"], "."],
  ["a folder inside the target", "draft", ["init", "--skill", "draft"], "."],
  ["the target itself", ".", ["init", "--skill", "SKILL.md"], "."],
  ["the target's parent", ".", ["init", "out", "--skill", "."], "out"],
  ["a skill that is in its place", "skills/notes", ["init", "--skill", "skills/notes"], "."],
])("--skill takes %s, and leaves the original", async (_, from, words, target) => {
  const { run, snapshot, text, path, json } = workspace({
    [`${from}/SKILL.md`]: skill("notes", "# A comment\n"),
    [`${from}/scripts/go.sh`]: executable("echo"),
  });
  const before = snapshot();
  expect(await run(...words)).toMatchObject(passes);
  expect(snapshot()).toMatchObject(before);
  expect(text(`${target}/skills/notes/SKILL.md`)).toBe(skill("notes", "# A comment\n"));
  expect(statSync(path(target, "skills/notes/scripts/go.sh")).mode & 0o100).toBeTruthy();
  expect(json(`${target}/plugin.json`).description).toBe("A skill.");
  expect(await run("check", target)).toMatchObject(passes);
});

test("a loosely written skill is copied in the standard's terms", async () => {
  const { run, text } = workspace({
    "../s/SKILL.md": "\uFEFF---\r\nname: My Notes\r\ndescription: Use when: x\r\n---\r\nBody\r\n",
  });
  expect(await run("init", "--skill", "../s")).toMatchObject(passes);
  expect(text("skills/my-notes/SKILL.md")).toMatch(
    /^---\r?\nname: my-notes\r?\ndescription: "Use when: x"\r?\n---\r?\nBody/,
  );
  expect(await run("check")).toMatchObject(passes);
});

test.each([
  [{ "../s/SKILL.md": "---\nname: s\n---\n" }, /description/],
  [{ "../s/SKILL.md": skill("s"), "../key": "Secret", "../s/key": symlink("../key") }, /leads outside/],
  [{ "../s/README.md": "Text" }, /must name a SKILL.md or its folder/],
])("a skill that cannot be used leaves nothing behind", async (tree, cause) => {
  const { say, snapshot } = workspace(tree);
  const before = snapshot();
  expect(await say("init", "--skill", "../s")).toMatchObject({ exitCode: 1, text: expect.stringMatching(cause) });
  expect(snapshot()).toEqual(before);
});

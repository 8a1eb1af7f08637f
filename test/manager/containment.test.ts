import { execFileSync } from "node:child_process";
import {
  existsSync,
  lstatSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isInside } from "../../src/catalog/files/containment.ts";
import { projectScope } from "../../src/catalog/packages/scope.ts";
import { copyFiles, listFiles } from "../../src/manager/snapshots/copy.ts";
import { editsIn } from "../../src/manager/snapshots/edits.ts";
import { writeSnapshot } from "../../src/manager/snapshots/snapshot.ts";
import { surveySite } from "../../src/manager/snapshots/survey.ts";
import { Fetcher } from "../../src/manager/sources/fetcher.ts";
import { symlink, tempDir, under, writeTree } from "../support/files.ts";
import { contentsOf, marketplace, plugin, repository, skill, teammateOf, user } from "./world.ts";

const open = (source, subdirectory) =>
  Fetcher.use({ directory: source, env: {} }, (fetcher) => fetcher.open({ source, subdirectory }));

describe("links", () => {
  const linked = (outside) => ({
    ...under("plugins/p", {
      ...plugin("p"),
      "AGENTS.md": symlink("skills/greet/SKILL.md"),
      "skills/shared": symlink("../../../shared"),
      loop: symlink("."),
      escape: symlink(join(outside, "secret")),
      config: symlink("../../.git/config"),
      dangling: symlink("nowhere"),
    }),
    "shared/SKILL.md": skill("Shared."),
    "shared/escape": symlink(outside),
    "shared/back": symlink("../plugins/p"),
  });

  test.each([
    ["a Git source", ({ url }) => [url, "--subdir", "plugins/p"]],
    ["a folder's subdirectory", ({ path }) => [path, "--subdir", "plugins/p"]],
    ["a folder in a repository", ({ path }) => [join(path, "plugins/p")]],
  ])("in %s work inside the repository, and are left out beyond it", async (_, words) => {
    const me = user();
    const source = repository(linked(tempDir({ secret: "s3cret" })));
    const { diagnostics } = await me.json("install", ...words(source));
    rmSync(source.path, { recursive: true });

    expect(await me.skills()).toEqual(["p:greet", "p:shared"]);
    expect(me.read("p/loop/AGENTS.md")).toContain("One.");
    expect(JSON.stringify(me.state())).not.toContain("s3cret");
    expect(diagnostics).toMatchObject([
      { rule: "packages/link", message: expect.stringContaining("config, dangling, escape, skills/shared/escape.") },
    ]);
    await me.json("uninstall", "p");
  });

  describe.each([
    [
      "manifest",
      "named",
      { ".claude-plugin/plugin.json": symlink("../../../meta/plugin.json"), "skills/s/SKILL.md": skill() },
    ],
    ["manifest's folder", "named", { ".claude-plugin": symlink("../../meta"), skills: symlink("../../skills") }],
    ["only component", "p", { skills: symlink("../../skills") }],
  ])("a plugin whose %s lies elsewhere in the repository", (_, name, files) => {
    test.each([
      ["its marketplace", ({ url }) => [url]],
      ["a subdirectory", ({ url }) => [url, "--subdir", "plugins/p"]],
      ["its folder", ({ path }) => [join(path, "plugins/p")]],
    ])("installs, updates and restores from %s", async (_, words) => {
      const me = user();
      const source = repository({
        ...marketplace("m", [{ name: "p", source: "./plugins/p" }]),
        ...under("plugins/p", files),
        "meta/plugin.json": { name: "named" },
        "skills/s/SKILL.md": skill(),
      });
      await me.json("install", ...words(source));
      source.commit({ "skills/s/SKILL.md": skill("Two.") });
      await me.json("update", name);
      const teammate = teammateOf(me);
      await teammate.json("install");
      expect(await teammate.skills()).toEqual([`${name}:s`]);
    });
  });

  test("a manifest beyond the repository is never read", async () => {
    const manifest = symlink(join(tempDir({ "plugin.json": { name: "s3cret" } }), "plugin.json"));
    const { url } = repository({ ...plugin("p"), ".claude-plugin/plugin.json": manifest });
    expect(await user().error("install", url)).toMatch(/^repo would not load.*leads outside/);
  });

  test("a repair takes no backup from beyond a link", async () => {
    const outside = tempDir({ "mine/file": "mine" });
    const journal = { version: 1, action: "update", name: "mine", source: "staging", target: "enabled", backup: "b" };
    const me = user({
      files: under(".opencode/.agent-plugins-manager", { "journal.json": journal, "backups/b": symlink(outside) }),
    });
    expect(await me.error("doctor", "--repair")).toContain("is a link");
    expect(contentsOf(outside)).toEqual({ "mine/file": "mine" });
  });

  test("a folder that merely lies in a repository reaches nothing else in it", async () => {
    const me = user();
    const home = repository({ secret: "s3cret" });
    writeTree(home.path, under("downloads/p", { ...plugin("p"), secret: symlink("../../secret") }));
    await me.json("install", join(home.path, "downloads/p"));
    expect(existsSync(me.snapshot("p/secret"))).toBe(false);
  });

  test("a subdirectory or a child that leads out of the source is refused", async () => {
    const me = user();
    const { url } = repository({ out: symlink(tempDir(plugin("p"))) });
    expect(await me.error("install", url, "--subdir", "out")).toContain('holds no folder "out"');
    expect(await me.error("install", url, "--subdir", "a/../../x")).toContain("leads outside");
    expect(await me.error("install", url)).toContain("holds no plugin");
  });

  test("the manager writes through no link that a project ships", async () => {
    const outside = tempDir({ "staging/mine": "mine" });
    const me = user({ files: { ".opencode/.agent-plugins-manager": symlink(outside) } });
    expect(await me.error("install", tempDir(plugin("p")))).toContain("is a link");
    expect(await me.error("doctor", "--repair")).toContain("is a link");
    expect(contentsOf(outside)).toEqual({ "staging/mine": "mine" });
  });

  test("however they are tangled, a snapshot is closed, unedited and holds nothing from outside", async () => {
    const place = fc.constantFrom(
      "repo/p",
      "repo/p/a",
      "repo/p/a/b",
      "repo/lib",
      "repo/lib/c",
      "repo",
      "outside",
      "repo/.git",
    );
    const link = fc.tuple(place, place, fc.constantFrom("", "file", "link0", "link1", "absent"));
    await fc.assert(
      fc.asyncProperty(fc.array(link, { maxLength: 6 }), async (links) => {
        const files = ["repo/p/a/b", "repo/p", "repo/lib/c", "repo/lib"].map((folder) => [`${folder}/file`, folder]);
        const root = tempDir({ ...Object.fromEntries(files), "outside/file": "s3cret", "repo/.git/file": "s3cret" });
        for (const [index, [from, to, leaf]] of links.entries())
          symlinkSync(join(root, to, leaf), join(root, from, `link${index}`));
        const [site, scope, copy] = [await open(join(root, "repo"), "p"), projectScope(root), join(root, "copy")];
        const survey = surveySite(site, scope);
        const { files: written } = writeSnapshot({ name: "p", site, dependencies: [] }, survey, copy, scope);

        expect(written).toEqual(listFiles(survey));
        expect(editsIn(copy)).toEqual([]);
        expect(Object.values(contentsOf(copy))).not.toContain("s3cret");
        for (const path of Object.keys(contentsOf(copy)))
          expect(isInside(copy, realpathSync(join(copy, path)))).toBe(true);
      }),
      { seed: 7, numRuns: 150 },
    );
  });
});

// Other systems cannot hold such names.
test.runIf(process.platform === "linux")("a name that a fingerprint cannot tell is refused", async () => {
  const me = user();
  const latin = tempDir(plugin("p"));
  writeFileSync(Buffer.from(join(latin, "caf\u00e9"), "latin1"), "");
  expect(await me.error("install", latin)).toContain("is not UTF-8");
  expect(await me.error("install", tempDir({ ...plugin("p"), "\u00e9": "1", "e\u0301": "2" }))).toContain("twice");
});

test("a special file is refused", async () => {
  const me = user();
  const source = tempDir(plugin("p"));
  execFileSync("mkfifo", [join(source, "pipe")]);
  expect(await me.error("install", source)).toMatch(/pipe is a special file/);
  expect(me.state()).toEqual({});
});

test.each([
  ["a link", (file) => symlinkSync(join(tempDir({ secret: "One." }), "secret"), file)],
  ["a pipe", (file) => execFileSync("mkfifo", [file])],
  ["another file", (file) => writeFileSync(file, "Two.")],
  ["nothing", () => {}],
])("a file that is swapped for %s fails the copy", async (_, replace) => {
  const source = tempDir({ file: "One." });
  const survey = surveySite(await open(source), projectScope(source));
  renameSync(join(source, "file"), join(source, "aside"));
  replace(join(source, "file"));
  expect(() => copyFiles(survey, join(tempDir(), "copy"), "")).toThrow("changed while it was being copied");
});

test.each(["../x", "..", ".hidden", "-x", "NUL", "node_modules", "x".repeat(101)])(
  "the name %j is refused",
  async (name) => {
    const me = user();
    const listed = { ...marketplace("m", [{ name, source: "./p" }]), "p/skills/s/SKILL.md": skill() };
    for (const tree of [plugin(name), listed]) expect(await me.error("install", tempDir(tree))).toMatch(/name/);
    expect(me.state()).toEqual({});
  },
);

test("a name that is typed reaches nothing outside the scope", async () => {
  const me = user();
  await me.json("install", tempDir(plugin("p")));
  renameSync(me.snapshot("p"), me.path(".opencode/p"));
  for (const action of ["uninstall", "disable", "update", "info"])
    expect(await me.error(action, "../p")).toContain("is not installed");
  expect(lstatSync(me.path(".opencode/p")).isDirectory()).toBe(true);
});

test("a package past a limit is refused before it is copied", async () => {
  const me = user();
  const heavy = tempDir({ ...plugin("p"), big: "" });
  truncateSync(join(heavy, "big"), 2 ** 30 + 1);
  expect(await me.error("install", heavy)).toContain("1 GiB");
  expect(await me.error("install", tempDir({ ...plugin("p"), [`${"d/".repeat(65)}f`]: "" }))).toContain("64 nested");

  // Nine small trees that stand for a billion files.
  const bomb = repository(plugin("p"));
  let entry = `100644 blob ${bomb.git("rev-parse", "HEAD:skills/greet/SKILL.md")}`;
  for (let level = 0; level < 9; level++) {
    const input = Array.from({ length: 10 }, (_, index) => `${entry}\t${index}\n`).join("");
    entry = `040000 tree ${execFileSync("git", ["mktree"], { cwd: bomb.path, input, encoding: "utf8" }).trim()}`;
  }
  bomb.git("branch", "bomb", bomb.git("commit-tree", "-m", "bomb", entry.split(" ")[2]));
  expect(await me.error("install", bomb.url, "--ref", "bomb")).toContain("100,000 files");
  expect(readdirSync(me.path())).toEqual([".git"]);
});

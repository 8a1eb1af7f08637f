import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { executable, tempDir, writeTree } from "../support/files.ts";
import { serveRepository } from "./git-server.ts";
import { contentsOf, plugin, repository, teammateOf, user } from "./world.ts";

describe("a private repository", () => {
  const serve = () => serveRepository(repository(plugin("p")).path, { login: "me:s3cret" });

  test("installs through the user's credential helper", async () => {
    const me = user({
      home: tempDir({ ".gitconfig": '[credential]\nhelper = "!f() { echo username=me; echo password=s3cret; }; f"\n' }),
    });
    await me.json("install", await serve());
    expect(await me.skills()).toEqual(["p:greet"]);
  });

  test("fails with Git's own message without one", async () => {
    expect(await user().error("install", await serve())).toMatch(
      /could not read Username.*terminal prompts disabled.*git clone/,
    );
  });

  test("a credential in the URL is used, and never stored or shown", async () => {
    const me = user();
    const url = await serve();
    const withLogin = (login) => url.replace("//", `//${login}@`);
    const outputs = [
      await me.error("install", withLogin("s3cret")),
      await me.error("install", withLogin("me:wrong-s3cret")),
      await me.error("install", `${url}?token=s3cret`),
      await me.error("install", url, withLogin("me:s3cret")),
      await me.error("marketplace", "add", withLogin("me:s3cret")),
      await me.text("install", withLogin("me:s3cret")),
      await me.json("info", "p"),
    ];
    expect(me.pins().p.source).toBe(url);
    expect(JSON.stringify([outputs, me.state(), contentsOf(me.home)])).not.toContain("s3cret");
  });
});

test("owner/repo and SSH addresses go through the user's own Git and SSH set-up", async () => {
  const source = repository(plugin("p"));
  const ssh = join(tempDir({ ssh: executable('#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n') }), "ssh");
  const config = `[url "${source.url}"]\ninsteadOf = https://github.com/owner/repo.git\n[core]\nsshCommand = ${ssh}\n`;
  const addresses = [
    "owner/repo",
    `work:${source.path}/.git`,
    `git@127.0.0.1:${source.path}`,
    `ssh://git@127.0.0.1${source.path}`,
  ];
  for (const address of addresses) {
    const me = user({ home: tempDir({ ".gitconfig": config }) });
    await me.json("install", address);
    expect(me.pins().p).toMatchObject({
      source: address.replace(/^owner.*/, "https://github.com/$&.git"),
      commit: source.first,
    });
  }
});

test("a ref is a branch, a tag or a commit, on any kind of server", async () => {
  const source = repository(plugin("p"));
  source.git("tag", "--annotate", "v1", "--message=v1");
  source.commit(plugin("p", { version: "2.0.0" }));
  source.git("update-server-info");
  const oldProtocol = { ".gitconfig": "[protocol]\nversion = 0\n" };
  for (const [url, home] of [
    [source.url, {}],
    [source.url, oldProtocol],
    [await serveRepository(source.path, { dumb: true }), {}],
  ]) {
    const me = user({ home: tempDir(home) });
    for (const ref of ["v1", source.first, source.first.slice(0, 8)]) {
      await me.json("install", url, "--ref", ref);
      expect(me.pins().p).toMatchObject({ ref, commit: source.first });
    }
    await teammateOf(me).json("install");
    expect(await me.error("install", url, "--ref", "nope")).toContain("nope");
  }
});

test("an install is one shallow fetch that runs no hook or filter and leaves no clone", async () => {
  const [scratch, temporary] = [tempDir(), tempDir()];
  const mark = `touch ${scratch}/ran`;
  const names = ["post-checkout", "reference-transaction", "post-index-change"];
  writeTree(scratch, Object.fromEntries(names.map((name) => [`hooks/${name}`, executable(`#!/bin/sh\n${mark}\n`)])));
  const config = `[core]\nhooksPath = ${scratch}/hooks\nfsmonitor = ${mark}\n[init]\ntemplateDir = ${scratch}\n[filter "x"]\nsmudge = ${mark}\n`;
  const me = user({
    home: tempDir({ ".gitconfig": config }),
    env: { GIT_TRACE: join(scratch, "trace"), TMPDIR: temporary },
  });
  const files = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`docs/${index}.md`, `${index}`]));
  await me.json("install", repository({ ...plugin("p"), ...files, ".gitattributes": "* filter=x\n" }).url);

  const commands = readFileSync(join(scratch, "trace"), "utf8").match(/built-in: git .*/g);
  expect(commands.filter((line) => line.includes("git fetch"))).toEqual([expect.stringContaining("--depth=1")]);
  expect(commands.length).toBeLessThan(12);
  expect([existsSync(join(scratch, "ran")), readdirSync(temporary)]).toEqual([false, []]);
});

test("run from a Git hook, it leaves the user's repository alone", async () => {
  const me = user({ files: { mine: "" } });
  const before = contentsOf(me.path(".git"));
  const env = { GIT_DIR: me.path(".git"), GIT_INDEX_FILE: me.path(".git/index"), GIT_WORK_TREE: me.path() };
  expect(await me.run(["install", repository(plugin("p")).url], { env })).toMatchObject({ status: 0 });
  expect(contentsOf(me.path(".git"))).toEqual(before);
});

test("only a Git source needs Git", async () => {
  const me = user({ env: { PATH: tempDir() } });
  await me.json("install", tempDir(plugin("p")));
  expect(await me.error("install", repository(plugin("q")).url)).toContain("Install Git");
});

test("anything else is refused with the kinds of source that there are", async () => {
  const me = user({ env: { GIT_ALLOW_PROTOCOL: "none" } });
  for (const source of [
    "npm:p",
    "./absent",
    "ext::sh -c x",
    "git://example.com/r",
    "http://example.com/r",
    "ssh://-oProxyCommand=x/r",
    "a/b/c",
    "",
  ]) {
    expect(await me.error("install", source)).toMatch(/local folder, owner\/repo, .*<plugin>@<marketplace>/);
  }
  for (const ref of ["--upload-pack=x", "a:b", "+a", "a b"]) {
    expect(await me.error("install", "file:///absent", `--ref=${ref}`)).toContain("is not a Git ref");
  }
});

test("the address of a repository's web page is told apart from the repository's", async () => {
  const url = await serveRepository(repository(plugin("p")).path);
  expect(await user().error("install", `${url}/tree/main/skills`)).toContain("with --ref and --subdir");
});

test("the user's hash for new repositories does not stop a fetch", async () => {
  const me = user({ env: { GIT_DEFAULT_HASH: "sha256" } });
  await me.json("install", repository(plugin("p")).url);
  expect(await me.skills()).toEqual(["p:greet"]);
});

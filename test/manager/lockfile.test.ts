import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { executable, symlink, tempDir, under, writeTree } from "../support/files.ts";
import { marketplace, plugin, repository, skill, teammateOf, user } from "./world.ts";

test("a second checkout restores the same bytes after upstream has moved on", async () => {
  const me = user({ files: under("vendor/local", plugin("local")) });
  const direct = repository({
    ...plugin("direct"),
    "AGENTS.md": symlink("skills/greet/SKILL.md"),
    all: symlink("skills"),
    "run.sh": executable("true\n"),
    ".gitattributes": "* text=auto\n",
  });
  const far = repository({ "x/SKILL.md": skill(), "y/SKILL.md": skill() });
  const market = repository(
    marketplace("m", [{ name: "far", source: { source: "url", url: far.url }, skills: ["./x"] }]),
  );
  await me.json("install", "./vendor/local");
  await me.json("install", market.url);
  await me.json("install", direct.url, "--ref", "main");
  expect(Object.keys(me.pins())).toEqual(["direct", "far", "local"]);
  expect(me.pins().local.source).toBe("./vendor/local");

  direct.commit(plugin("direct", {}, "Two."));
  far.commit({ "x/SKILL.md": skill("Two.") });
  rmSync(market.path, { recursive: true });
  const teammate = teammateOf(me, under("vendor/local", plugin("local")));
  // Git as it is set up on Windows.
  writeTree(teammate.home, { ".gitconfig": "[core]\nautocrlf = true\neol = crlf\nsymlinks = false\n" });
  expect((await teammate.json("inspect")).diagnostics.map(({ rule, plugin }) => `${rule} ${plugin}`)).toEqual(
    ["direct", "far", "local"].map((name) => `packages/missing ${name}`),
  );

  await teammate.json("install", "--frozen");
  expect(teammate.state()).toEqual(me.state());
  expect(teammate.project.git("status", "--short")).toBe("");

  rmSync(direct.path, { recursive: true });
  expect((await teammate.json("install")).packages.map(({ change }) => change)).toEqual([
    "unchanged",
    "unchanged",
    "unchanged",
  ]);
});

test("restoring follows the team's new pin and keeps disabled packages disabled", async () => {
  const me = user();
  const [a, b] = [repository(plugin("a")), repository(plugin("b"))];
  for (const { url } of [a, b]) await me.json("install", url);
  await me.json("disable", "b");
  const teammate = teammateOf(me);
  await teammate.json("install");
  await teammate.json("disable", "a");

  a.commit(plugin("a", { version: "2.0.0" }));
  await me.json("update", "--all");
  writeFileSync(teammate.lockfile, `\uFEFF${readFileSync(me.lockfile, "utf8").replaceAll("\n", "\r\n")}`);
  await teammate.json("install", "--frozen");
  expect((await teammate.json("list")).entries).toMatchObject([
    { name: "a", version: "2.0.0", enabled: false },
    { name: "b", enabled: false },
  ]);
});

/** Two users who have installed the package `a` from one lockfile. */
async function team() {
  const me = user();
  const source = repository(plugin("a"));
  await me.json("install", source.url);
  const teammate = teammateOf(me);
  await teammate.json("install");
  return { me, teammate, source };
}

test("switching a package keeps the pin that the team has moved to", async () => {
  const { me, teammate, source } = await team();
  source.commit(plugin("a", { version: "2.0.0" }));
  await me.json("update", "a");
  writeFileSync(teammate.lockfile, readFileSync(me.lockfile));

  await teammate.json("disable", "a");
  expect(teammate.pins()).toEqual({ a: { ...me.pins().a, disabled: true } });
  writeFileSync(teammate.snapshot("../.agent-plugins-disabled/a/.oc-agent-plugins/receipt.json"), "damaged");
  await teammate.json("enable", "a");
  expect(teammate.pins()).toEqual(me.pins());
});

test("restoring takes up a new ref at the same commit, so that an update follows it", async () => {
  const { me, teammate, source } = await team();
  source.git("tag", "stable");
  await me.json("install", source.url, "--ref", "stable");
  writeFileSync(teammate.lockfile, readFileSync(me.lockfile));
  await teammate.json("install");

  source.commit(plugin("a", { version: "2.0.0" }));
  await teammate.json("update", "a");
  expect(teammate.pins()).toEqual(me.pins());
});

test("a disabled package stays so in an update that finds it missing, and in a dry run", async () => {
  const me = user();
  const { url } = repository(plugin("a"));
  await me.json("install", url);
  await me.json("disable", "a");
  expect((await teammateOf(me).json("update", "a")).packages).toMatchObject([{ enabled: false }]);
  expect((await me.json("install", url, "--dry-run")).packages).toMatchObject([{ enabled: false }]);
});

test("a lockfile whose keys a formatter has sorted still restores", async () => {
  const me = user();
  const entry = { name: "a", source: "./a", description: "First" };
  await me.json("install", repository({ ...marketplace("m", [entry]), ...under("a", plugin("a")) }).url);
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  writeFileSync(me.lockfile, JSON.stringify(JSON.parse(readFileSync(me.lockfile, "utf8")), sorted));
  expect((await teammateOf(me).json("install", "--frozen")).packages).toMatchObject([{ change: "installed" }]);
});

test("--frozen fails where a restore would add to the lockfile", async () => {
  const me = user();
  expect(await me.error("install")).toContain("no lockfile");
  await me.json("install", tempDir(plugin("a")));
  const first = readFileSync(me.lockfile, "utf8");
  await me.json("install", tempDir(plugin("b")));
  const both = readFileSync(me.lockfile, "utf8");
  writeFileSync(me.lockfile, first);
  expect(await me.error("install", "--frozen")).toContain("lacks b");
  expect(readFileSync(me.lockfile, "utf8")).toBe(first);
  await me.json("install");
  expect(readFileSync(me.lockfile, "utf8")).toBe(both);
});

test("a locked package that is missing can be updated or uninstalled", async () => {
  const me = user();
  const source = tempDir(plugin("p"));
  await me.json("install", source);
  writeTree(source, plugin("p", { version: "2.0.0" }));
  const [first, second] = [teammateOf(me), teammateOf(me)];
  expect(await first.error("install")).toMatch(/folder has changed.*update p/);
  await first.json("update", "p");
  expect(first.pins().p.version).toBe("2.0.0");
  await second.json("uninstall", "p");
  expect(second.state()).toEqual({});
});

describe("a tampered lockfile installs nothing and replaces nothing", () => {
  const pinWith = (fields) => (lock) => ({ ...lock, packages: { p: { ...lock.packages.p, ...fields } } });
  const named = (name) => (lock) => ({ ...lock, packages: { [name]: lock.packages.p } });

  test.each([
    ["a wrong fingerprint", pinWith({ fingerprint: `sha256:${"0".repeat(64)}` }), /do not match the fingerprint/],
    ["another commit", (lock, commit) => pinWith({ commit })(lock), /do not match the fingerprint/],
    [
      "an added entry",
      pinWith({
        commit: undefined,
        source: "./",
        listing: { name: "p", format: "claude", marketplace: "m", origin: { source: "./" }, entry: {} },
      }),
      /do not match the fingerprint/,
    ],
    ["another name", named("q"), /do not match the fingerprint/],
    ["a name that leaves the scope", named("../x"), /json:4: .*\.\.\/x.* is not allowed/],
    ["a commit like an option", pinWith({ commit: "--upload-pack=x" }), /json:\d+: .*full commit hash/],
    ["no commit", pinWith({ commit: undefined }), /json:4: .*pins no commit/],
    ["a ref like an option", pinWith({ ref: "--upload-pack=x" }), /json:4: .*not a Git ref/],
    ["a transport helper", pinWith({ source: "ext::sh -c x" }), /json:4: .*Cannot use/],
    ["a credential", pinWith({ source: "http://u:s3cret@127.0.0.1:1/r" }), /^(?!.*s3cret).*holds a credential/],
    ["an escaping subdirectory", pinWith({ subdirectory: "../.." }), /json:4: .*leads outside/],
    ["a newer version", (lock) => ({ ...lock, version: 2 }), /json:2: A newer release/],
    ["a merge conflict", () => '{\n<<<<<<< HEAD\n"version": 1}', /json:2: .*take it back from Git/],
  ])("%s", async (_, tamper, message) => {
    const me = user();
    const source = repository(plugin("p"));
    await me.json("install", source.url);
    const lock = JSON.parse(readFileSync(me.lockfile, "utf8"));
    me.write({ ".opencode/agent-plugins.lock.json": tamper(lock, source.commit(plugin("p", {}, "Two."))) });
    const before = me.state();
    expect(await me.error("install")).toMatch(message);
    expect(me.state()).toEqual(before);
  });
});

test("version 1 of the stored formats stays as it is", async () => {
  const files = { ".claude-plugin/plugin.json": '{"name":"p"}', "skills/s/SKILL.md": "Hi", all: symlink("skills") };
  const me = user({
    files: { ...under("m/p", files), ...under("m", marketplace("m", [{ name: "p", source: "./p", version: "1" }])) },
  });
  await me.json("install", "./m");
  await expect(`${JSON.stringify(me.state(), undefined, 2)}\n`).toMatchFileSnapshot("stored-v1.json");
});

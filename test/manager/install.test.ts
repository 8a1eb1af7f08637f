import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { loadCatalog } from "../../src/catalog/load.ts";
import { executable, tempDir, under, writeTree } from "../support/files.ts";
import { onTerminal } from "../support/terminal.ts";
import { contentsOf, marketplace, plugin, repository, skill, user } from "./world.ts";

const pair = {
  ...marketplace(
    "team",
    ["a", "b"].map((name) => ({ name, source: `./${name}` })),
  ),
  ...under("a", plugin("a")),
  ...under("b", plugin("b")),
};

describe("which plugin a source gives", () => {
  const two = { "skills/x/SKILL.md": skill(), "skills/y/SKILL.md": skill() };
  const carved = marketplace(
    "m",
    ["x", "y"].map((name) => ({ name: `only-${name}`, source: "./", skills: [`./skills/${name}`] })),
  );

  test.each([
    ["a root plugin, under its manifest's name", plugin("p"), [], ["p:greet"]],
    ["a repository of skills, under its own name", { "deep/er/s/SKILL.md": skill() }, [], ["repo:s"]],
    [
      "a plugin that is its own marketplace",
      { ...plugin("p"), ...marketplace("m", [{ name: "other", source: "./" }]) },
      [],
      ["p:greet"],
    ],
    [
      "one plugin with several manifests and marketplaces",
      {
        ...plugin("p"),
        ...marketplace("m", [{ name: "p", source: "./" }]),
        ".cursor-plugin/plugin.json": { name: "p" },
        ".cursor-plugin/marketplace.json": { name: "m", plugins: [{ name: "p-cursor", source: "." }] },
      },
      [],
      ["p:greet"],
    ],
    [
      "the listed plugin beside a root with no components",
      {
        ".claude-plugin/plugin.json": { name: "root" },
        ...marketplace("m", [{ name: "a", source: "./a" }]),
        ...under("a", plugin("a")),
      },
      [],
      ["a:greet"],
    ],
    [
      "an unlisted root, and none of what it lists",
      { ...pair, ...plugin("root") },
      ["--plugin", "root"],
      ["root:greet"],
    ],
    ["each that is named", { ...pair, ...plugin("root") }, ["--plugin", "a", "--plugin", "b"], ["a:greet", "b:greet"]],
    ["all", { ...pair, ...plugin("root") }, ["--all"], ["a:greet", "b:greet", "root:greet"]],
    ["one of several entries on ./", { ...two, ...carved }, ["--plugin", "only-y"], ["only-y:y"]],
    [
      "entries on ./ beside a manifest",
      { ...two, ...carved, ".claude-plugin/plugin.json": { name: "p" } },
      ["--all"],
      ["only-x:x", "only-y:y"],
    ],
    ["a subdirectory", pair, ["--subdir", "./b/"], ["b:greet"]],
    ["a name with an accent", plugin("café"), [], ["café:greet"]],
  ])("%s", async (_, tree, flags, skills) => {
    const me = user();
    await me.json("install", repository(tree).url, ...flags);
    expect(await me.skills()).toEqual(skills);
    expect(me.project.git("status", "--short", "--untracked-files")).toBe("?? .opencode/agent-plugins.lock.json");
  });

  test("with several and no terminal, the error lists them", async () => {
    const me = user();
    const source = tempDir(pair);
    expect(await me.error("install", source)).toMatch(/2 plugins: a, b\. .*--plugin.*--all/);
    expect(await me.error("install", source, "--plugin", "zzzzz")).toContain("It has: a, b.");
    expect(existsSync(me.path(".opencode"))).toBe(false);
  });

  test.runIf(process.platform === "linux")("with several, a terminal gets a picker", async () => {
    const me = user();
    const terminal = onTerminal(["install", tempDir(pair)], me.path(), cleanEnvironment(me.home), "2 plugins");
    const down = "\x1b[B";
    await terminal.answer(`${down} \r`);
    expect([(await terminal.end()).status, await me.names()]).toEqual([0, ["b"]]);
  });

  test("with --all, a broken plugin costs only itself", async () => {
    const me = user();
    const error = await me.error(
      "install",
      repository({ ...pair, "a/.claude-plugin/plugin.json": "{\n oops" }).url,
      "--all",
    );
    expect(error).toMatch(/^Installed b\. a failed\. .* a\/\.claude-plugin\/plugin\.json:2: /);
    expect(await me.names()).toEqual(["b"]);
  });
});

test("the summary says what it brings, what is held back and what it costs", async () => {
  const me = user();
  const server = { type: "http", url: "https://example.com/mcp", headers: { Authorization: "${TOKEN}" } };
  const source = tempDir({ ...plugin("p"), ".mcp.json": { api: server } });
  const rehearsed = await me.text("install", source, "--dry-run");
  expect(existsSync(me.path(".opencode"))).toBe(false);

  const real = await me.text("install", source);
  expect(real).toMatch(/^Installed p 1\.0\.0 in \.opencode\/agent-plugins\/p\./);
  expect(real).toMatch(/p:greet.*p-api \(held\).*mcp\.allowEnv.*about \d\d tokens.*oc-agent-plugins setup/s);
  expect(real.replace("Installed", "Would install")).toContain(rehearsed);
});

test("a copy keeps modes, and leaves out Git's and the manager's folders", async () => {
  const me = user({ files: { ...plugin("p"), "run.sh": executable("true"), ".gitignore": "*.log\n" } });
  await me.json("install", tempDir(plugin("other")));
  await me.json("install", ".");
  expect(Object.keys(contentsOf(me.snapshot("p"))).filter((path) => !path.startsWith(".oc-agent-plugins/"))).toEqual([
    ".claude-plugin/plugin.json",
    ".gitignore",
    "run.sh",
    "skills/greet/SKILL.md",
  ]);
  expect(statSync(me.snapshot("p/run.sh")).mode & 0o100).toBe(0o100);
  expect((await me.json("install", ".")).packages[0].change).toBe("unchanged");
});

test("a name held by another source, in any case, fails and names both", async () => {
  const me = user();
  const [first, second, third] = [plugin("p"), plugin("p"), plugin("P")].map((tree) => tempDir(tree));
  await me.json("install", first);
  const before = me.state();
  for (const source of [second, third])
    expect(await me.error("install", source)).toMatch(new RegExp(`${source}.*${first}.*uninstall p`));
  expect(me.state()).toEqual(before);
});

test("uninstalling leaves nothing, and keeps the user's own ignore rules and plugins", async () => {
  const mine = {
    ".opencode/agent-plugins/.gitignore": "*.tmp\n",
    ...under(".opencode/agent-plugins/mine", plugin("mine")),
  };
  for (const files of [{}, mine]) {
    const me = user({ files });
    const before = me.state();
    await me.json("install", tempDir(plugin("p")));
    await me.json("disable", "p");
    await me.json("enable", "p");
    await me.json("uninstall", "p");
    expect(me.state()).toEqual(before);
    expect(readdirSync(me.path(".opencode"))).toEqual(files === mine ? ["agent-plugins"] : []);
  }
});

test("a scope is the nearest .opencode, the repository's root, the given project or the global one", async () => {
  const me = user({ files: { "app/.opencode/x": "", "app/src/x": "", "lib/x": "" } });
  const source = tempDir(plugin("p"));
  const target = async (cwd, ...flags) =>
    JSON.parse((await me.run(["install", source, "--json", ...flags], { cwd })).stdout).packages[0].directory;
  const outside = tempDir();
  expect(await target(me.path("app/src"))).toBe(me.path("app/.opencode/agent-plugins/p"));
  expect(await target(me.path("lib"))).toBe(me.snapshot("p"));
  expect(await target(outside)).toBe(join(outside, ".opencode/agent-plugins/p"));
  expect(await target(me.path("app"), "--project", "src")).toBe(me.path("app/src/.opencode/agent-plugins/p"));
  expect(await target(outside, "--global")).toBe(join(me.home, ".config/opencode/agent-plugins/p"));
  expect(await me.text("install", source)).toContain("shadowed");
  await me.json("uninstall", "p");
  expect(await me.error("uninstall", "p")).toContain("add --global");
});

test("a disabled package loads nothing and holds its name", async () => {
  const me = user({
    files: {
      "opencode.json": { plugins: [{ package: "oc-agent-plugins", options: { discovery: { paths: ["later"] } } }] },
      ...under("later", plugin("p")),
    },
  });
  await me.json("install", tempDir(plugin("p")));
  await me.json("disable", "p");
  expect((await me.json("list")).entries).toMatchObject([
    { name: "p", enabled: false, managed: true, directory: me.path(".opencode/.agent-plugins-disabled/p") },
  ]);
  expect((await me.json("inspect")).plugins).toMatchObject([{ name: "p", status: "disabled" }]);
  expect(me.project.git("status", "--short", "--untracked-files")).toBe("?? .opencode/agent-plugins.lock.json");
});

test("a package's data directory lasts through every command, and no namesake inherits it", async () => {
  const me = user();
  const data = () => loadCatalog({ directory: me.path(), env: { HOME: me.home } }).plugins[0].dataDirectory;
  const source = repository(plugin("p"));
  await me.json("install", source.url);
  const first = writeTree(data(), { saved: "mine" });
  source.commit(plugin("p", { version: "2.0.0" }));
  await me.json("update", "p");
  await me.json("uninstall", "p");
  await me.json("install", tempDir(plugin("p")));
  expect(data()).not.toBe(first);
  await me.json("uninstall", "p");
  await me.json("install", `${source.url}/`);
  expect(contentsOf(data())).toEqual({ saved: "mine" });
});

test("submodules, large files and npm dependencies are reported, and no script runs", async () => {
  const me = user();
  const marker = join(tempDir(), "ran");
  const source = repository({
    ...plugin("p"),
    "package.json": { dependencies: { leftpad: "1" }, scripts: { postinstall: `touch ${marker}` } },
    "model.bin": `version https://git-lfs.github.com/spec/v1\noid sha256:${"0".repeat(64)}\nsize 12345\n`,
  });
  source.git("update-index", "--add", "--cacheinfo", `160000,${source.first},vendor/lib`);
  source.git("commit", "--message=submodule");
  const { diagnostics } = await me.json("install", source.url);
  expect(diagnostics.map(({ message, remedy }) => `${message} ${remedy}`)).toEqual([
    expect.stringMatching(/submodules.*vendor\/lib.*--recurse-submodules/),
    expect.stringMatching(/LFS.*model\.bin/),
    expect.stringMatching(/leftpad.*npm install/),
  ]);
  expect(existsSync(marker)).toBe(false);
});

test("mistakes end with the next step", async () => {
  const me = user();
  await me.json("install", tempDir(plugin("review")));
  expect(await me.error("info", "reveiw")).toContain('Did you mean "review"?');
  expect(await me.error("remove", "review")).toContain('Did you mean "uninstall"?');
  expect(await me.error("marketplace", "ad")).toContain('Did you mean "marketplace add"?');
  expect(await me.error("uninstall")).toContain("help uninstall");
  expect(await me.error("update")).toContain("--all");
  expect(await me.error("list", "--global", "--project", ".")).toContain("Give one of them");
  expect(await me.error("install", tempDir({ "README.md": "" }))).toContain("--subdir");
  expect((await me.json("help", "marketplace")).help).toContain("marketplace remove <name>");
});

test("a manifest that names no format installs once the settings pick one", async () => {
  const { url } = repository({ "plugin.json": { name: "p" }, "skills/greet/SKILL.md": skill() });
  const me = user();
  expect(await me.error("install", url)).toContain("`plugins.<name>.format` to copilot");

  const options = { plugins: { p: { format: "copilot" } } };
  me.write({ "opencode.json": { plugins: [{ package: "oc-agent-plugins", options }] } });
  await me.json("install", url);
  await me.json("update", "p");
  expect(await me.skills()).toEqual(["p:greet"]);
});

import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { Location } from "../../scripts/host/location.ts";
import { on } from "../hooks/support.ts";
import { marketplace, plugin, repository, user } from "../manager/world.ts";
import { tempDir, under, writeTree } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { notices } from "./plugins.ts";

// The CLI and OpenCode must agree on what the project is, wherever in or out of Git the user stands.

const host = useHost({ home: { ".config/opencode/opencode.json": { plugins: [checkout] } } });
const hooked = { ...plugin("p"), "hooks/hooks.json": { hooks: { UserPromptSubmit: on("pwd -P > ran") } } };
const placed = (name) => under(`.agents/plugins/${name}`, plugin(name));

function addSubmodule(parent, tree, folder) {
  parent.git("-c", "protocol.file.allow=always", "submodule", "add", repository(tree).url, folder);
  parent.commit({});
  return join(parent.path, folder);
}

function addWorktree(main, path = join(tempDir(), "work tree")) {
  main.git("worktree", "add", "--detach", path);
  return path;
}

function userIn(cwd) {
  const { run } = user({ home: host.home });
  const json = async (...args) => {
    const { stdout, stderr } = await run([...args, "--json"], { cwd });
    return JSON.parse(stdout || stderr);
  };
  return { json, statuses: async () => (await json("inspect")).plugins.map(({ name, status }) => `${name} ${status}`) };
}

/** Has one turn in the directory. */
async function inOpenCode(directory) {
  const { server, model } = await host.project();
  writeTree(directory, { "opencode.json": model.config });
  const location = new Location(server, directory);
  onTestFinished(() => location.unload());
  const session = await location.session();
  await session.prompt("Go.");
  return {
    skills: (await location.skills()).map(({ id }) => id).filter((id) => id.includes(":")),
    ranIn: existsSync(join(directory, "ran")) ? readFileSync(join(directory, "ran"), "utf8").trim() : undefined,
    told: (await notices(session)).join(" "),
  };
}

/** Each gives the user's directory and its project's root, which has the plugin `own`. `outer` must not load. */
const layouts = {
  "a subfolder"() {
    const { path } = repository({ ...placed("own"), "src/deep/": "" }, join(tempDir(placed("outer")), "repo"));
    return { root: path, directory: join(path, "src/deep") };
  },
  "a subfolder reached through a link"() {
    const { path } = repository({ ...placed("own"), "src/": "" });
    const directory = join(tempDir(placed("outer")), "link");
    symlinkSync(join(path, "src"), directory);
    return { root: path, directory, real: join(path, "src") };
  },
  "a worktree inside its main checkout"() {
    const main = repository({ ...placed("own"), "src/a": "" });
    const root = addWorktree(main, join(main.path, ".worktrees/next"));
    writeTree(main.path, placed("outer"));
    return { root, directory: join(root, "src") };
  },
  "a submodule"() {
    const root = addSubmodule(repository(placed("outer")), { ...placed("own"), "src/a": "" }, "lib");
    return { root, directory: join(root, "src") };
  },
  "a folder without Git"() {
    const root = join(tempDir({ ...placed("outer"), ".opencode/": "", ...under("plain", placed("own")) }), "plain");
    return { root, directory: root };
  },
};

test.each(Object.keys(layouts))("in %s, what the CLI installs and trusts is what OpenCode runs", async (name) => {
  const { root, directory, real = directory } = layouts[name]();
  const me = userIn(directory);
  const scope = join(root, ".opencode/agent-plugins");

  await me.json("install", tempDir(hooked));
  expect((await me.json("list")).entries).toMatchObject([{ name: "p", directory: join(scope, "p") }]);
  expect(await me.statuses()).toEqual(["own ready", "p needs-setup"]);
  await me.json("trust", "p", "--yes");
  expect(await me.json("doctor")).toMatchObject({
    healthy: true,
    awaiting: [],
    searched: expect.arrayContaining([{ path: scope, exists: true }]),
  });
  expect(await inOpenCode(directory)).toEqual({ skills: ["own:greet", "p:greet"], ranIn: real, told: "" });
});

test("a new worktree restores the lockfile's packages for itself, and has no trust from its main checkout", async () => {
  const main = repository(under("vendor/p", hooked));
  await userIn(main.path).json("install", "./vendor/p");
  await userIn(main.path).json("trust", "p", "--yes");
  main.commit({});
  const worktree = addWorktree(main);
  const me = userIn(worktree);

  expect((await me.json("doctor")).problems).toMatchObject([{ rule: "packages/missing" }]);
  await me.json("install", "--frozen");
  expect(main.git("-C", worktree, "status", "--porcelain")).toBe("");
  expect(await inOpenCode(worktree)).toMatchObject({ skills: ["p:greet"], ranIn: undefined });
  await me.json("uninstall", "p");
  expect(await userIn(main.path).statuses()).toEqual(["p ready"]);
});

test("in a subfolder with a scope of its own, advice about the root's packages names the root", async () => {
  const main = repository({ "app/.opencode/opencode.json": {} });
  await userIn(main.path).json("install", tempDir(plugin("p")));
  main.commit({});
  const { error } = await userIn(join(main.path, "app")).json("uninstall", "p");
  expect(error).toContain(`add --project ${main.path}.`);

  const worktree = addWorktree(main);
  const me = userIn(join(worktree, "app"));
  const [{ remedy }] = (await me.json("doctor")).problems;
  expect(remedy).toContain(`"oc-agent-plugins install --project '${worktree}'"`);
  await me.json("install", "--project", worktree);
  expect(await me.statuses()).toEqual(["p ready"]);
});

describe("a submodule", () => {
  const listing = under(".agents/plugins/team", marketplace("team", [{ name: "p", source: "./p" }]));

  test.each([
    ["a plugin", ".agents/plugins/p", plugin("p"), {}],
    ["a search path", ".agents/plugins", under("p", plugin("p")), {}],
    ["a marketplace's entry", ".agents/plugins/team/p", plugin("p"), listing],
  ])("that is %s loads, and is reported until it is checked out", async (_, folder, tree, files) => {
    const main = repository(files);
    addSubmodule(main, tree, folder);
    expect(await userIn(main.path).statuses()).toEqual(["p ready"]);

    const worktree = addWorktree(main);
    expect(await userIn(worktree).json("inspect")).toMatchObject({
      plugins: [],
      diagnostics: [{ rule: "discovery/submodule", file: join(worktree, folder) }],
    });
    expect((await inOpenCode(worktree)).told).toContain("/agent-plugins");
  });

  test("or a worktree installs without its pointer to the repository", async () => {
    const sources = [addSubmodule(repository({}), plugin("a"), "a"), addWorktree(repository(plugin("b")))];
    const me = user();
    for (const source of sources) await me.json("install", source);
    expect(await me.skills()).toEqual(["a:greet", "b:greet"]);
    expect(Object.keys(me.state()).filter((path) => path.endsWith("/.git"))).toEqual([]);
  });
});

import { chmodSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test, vi } from "vitest";
import { loadCatalog } from "../../src/catalog/load.ts";
import { isTrusted } from "../../src/catalog/trust/consent.ts";
import { readContents } from "../../src/catalog/trust/contents.ts";
import { marketplace, repository } from "../manager/world.ts";
import { symlink, under } from "../support/files.ts";
import { hooks, needy, placed, remote, runs, truster } from "./support.ts";

vi.mock("../../src/catalog/trust/contents.ts", { spy: true });

/** Notes what the reader of hooks would be told, before it reads them. */
const answers = vi.hoisted(() => []);
vi.mock("../../src/catalog/components/index.ts", async (original) => {
  const actual = await original();
  const readComponents = (plugin, names) => {
    answers.push(isTrusted("hooks", plugin));
    return actual.readComponents(plugin, names);
  };
  return { ...actual, readComponents };
});

const inPlugin = (files) => under(".agents/plugins/p", files);

async function trusting(files = undefined) {
  const me = truster(files);
  await me.json("trust", "--yes");
  expect(me.isReleased()).toBe(true);
  return me;
}

test("only a plugin with a record is hashed", async () => {
  const me = truster({ ...placed("p"), ...placed("q") });
  await me.json("trust", "p", "--yes");
  vi.mocked(readContents).mockClear();
  me.load();
  expect(vi.mocked(readContents).mock.calls.map(([root]) => root)).toEqual([me.path(".agents/plugins/p")]);
});

test.each([
  ["an edit", { "guard.sh": "exit 1" }],
  ["a new file", { "lib/new.sh": "" }],
  ["a new link", { "lib.sh": symlink("guard.sh") }],
  ["an edit to the dependencies that it had", { "node_modules/a/node_modules/b/index.js": "2" }],
])("consent lapses on %s, and says so", async (_, files) => {
  const me = await trusting(placed("p", { "node_modules/a/node_modules/b/index.js": "1" }));
  me.write(inPlugin(files));
  expect(me.load().diagnostics.find(({ rule }) => rule === "mcp/env-consent").remedy).toMatch(/^Your consent lapsed/);
  expect(answers.at(-1)).toBe(false);
});

test("Git's folder and caches are left aside", async () => {
  const me = await trusting(placed("p", { ".cache/state": "1", "lib/__pycache__/a.pyc": "1" }));
  const written = [".git/HEAD", ".cache/state", "lib/__pycache__/a.pyc", "node_modules/a/index.js", ".venv/bin/python"];
  me.write(inPlugin(Object.fromEntries(written.map((path) => [path, "2"]))));
  expect([me.isReleased(), answers.at(-1)]).toEqual([true, true]);
});

test("what a package shipped in a cache is contents, and what its scripts add there is not", async () => {
  const me = truster({});
  await me.json("install", repository(needy("p", { "node_modules/a/index.js": "1" })).url);
  await me.json("trust", "--yes");
  me.write({ ".opencode/agent-plugins/p/node_modules/b/index.js": "1" });
  expect(me.isReleased()).toBe(true);
  me.write({ ".opencode/agent-plugins/p/node_modules/a/index.js": "2" });
  expect(me.isReleased()).toBe(false);
});

test("consent is bound to the marketplace entry that defines the components, and to no other", async () => {
  const market = (command, other) =>
    under(
      ".agents/plugins/market",
      marketplace("m", [
        { name: "p", source: "./p", strict: false, ...remote(), hooks: hooks(runs(command)).hooks },
        { name: "other", source: "./other", description: other },
      ]),
    );
  const me = await trusting({ ...market("a", "One"), ".agents/plugins/market/p/README.md": "" });
  me.write(market("a", "Two"));
  expect(me.isReleased()).toBe(true);
  me.write(market("b", "Two"));
  expect(me.isReleased()).toBe(false);
});

test("the same files in another place are not trusted", async () => {
  const me = await trusting();
  expect(truster(placed(), me.home).isReleased()).toBe(false);
});

test("settings cannot stretch consent to hooks that were not shown", async () => {
  const cursor = {
    ".cursor-plugin/plugin.json": { name: "p", hooks: "./other.json", mcpServers: "./.mcp.json" },
    "other.json": { version: 1, hooks: { stop: [{ command: "unseen" }] } },
  };
  const me = await trusting(placed("p", cursor));
  expect(answers.at(-1)).toBe(true);
  const { plugins, diagnostics } = me.load({ plugins: { p: { format: "cursor" } } });
  expect([plugins[0].components.hooks[0].command, answers.at(-1)]).toEqual(["unseen", false]);
  expect(plugins[0].components.mcp).toHaveLength(1);
  expect(new Set(diagnostics.map((item) => JSON.stringify(item))).size).toBe(diagnostics.length);
});

test("settings cannot send a variable to a host that was not shown", async () => {
  const userConfig = { host: { type: "string", title: "Host", description: "Host", default: "a.example.test" } };
  const me = await trusting(
    placed("p", {
      ".claude-plugin/plugin.json": { name: "p", userConfig },
      ".mcp.json": remote("https://${user_config.host}/mcp"),
    }),
  );
  const { diagnostics } = me.load({ plugins: { p: { configuration: { userConfig: { host: "b.example.test" } } } } });
  expect(diagnostics.find(({ cost }) => cost === "held").message).toContain("TOKEN to b.example.test");
});

test("a record is private, in a version that later releases must read", async () => {
  const [file] = (await trusting()).records();
  expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchInlineSnapshot(
    { root: expect.any(String) },
    `
    {
      "contents": "d4014dd65d3cff435b1f08b383948007a0fd885186e7762b5b9089535a29fdb9",
      "dependencies": [],
      "granted": [
        "ab393b594070dd42287298e50d5a407dca05568bdeaf4246599726b412ab972e",
        "c588be328ae1c1e39838f476efbfb1b2b3b68aa389eaac8ebe76df6741b5f687",
      ],
      "name": "p",
      "root": Any<String>,
      "version": 1,
    }
  `,
  );
});

test.each([
  ["others can read", (file) => chmodSync(file, 0o644), "not private"],
  ["is cut short", (file) => writeFileSync(file, "{"), "not used"],
  ["a newer release wrote", (file) => writeFileSync(file, '{"version":2}'), "newer release"],
])("a record that %s grants nothing, and trust replaces it", async (_, damage, message) => {
  const me = await trusting();
  damage(me.records()[0]);
  expect(me.load().diagnostics.find(({ rule }) => rule === "trust/unusable").message).toContain(message);
  expect(me.isReleased()).toBe(false);
  await me.json("trust", "--yes");
  expect(me.isReleased()).toBe(true);
});

test("a store among the project's files is neither read nor written", async () => {
  const me = await trusting();
  const store = dirname(me.records()[0]);
  cpSync(store, me.path("data/opencode/agent-plugins-trust"), { recursive: true });
  rmSync(store, { recursive: true });
  const env = { ...me.env, XDG_DATA_HOME: me.path("data") };
  const options = { storage: { dataDir: "data/opencode/agent-plugins" } };
  expect(loadCatalog({ directory: me.path(), env, options }).plugins[0].components.mcp[0].held).toBe(true);
  expect((await me.run(["trust", "--yes"], { env })).stderr).toContain("could forge it");
});

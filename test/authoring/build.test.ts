import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { symlink } from "../support/files.ts";
import { fails, http, manifest, mcp, passes, stdio, workspace } from "./support.ts";

const copy = ".claude-plugin/plugin.json";
const exported = { PLUGIN_ROOT: "${CLAUDE_PLUGIN_ROOT}", PLUGIN_DATA: "${CLAUDE_PLUGIN_DATA}" };
const plugin = (servers, files = {}) => workspace({ "plugin.json": manifest(), "mcp.json": mcp(servers), ...files });

test("the copies hold the portable files in the host's spelling", async () => {
  const { run, json } = plugin(
    {
      local: stdio({ command: "./bin/s", args: ["${PLUGIN_DATA}/db"], env: { A: "${PLUGIN_ROOT}/a" } }),
      remote: http({ headers: { "X-Team": "a" } }),
    },
    {
      "plugin.json": manifest({
        version: "1.0.0",
        author: { email: "a@example.com" },
        homepage: "soon",
        extensions: {},
      }),
    },
  );
  expect(await run("build")).toMatchObject({ ...passes, files: [{ state: "created" }, { state: "created" }] });
  expect(json(copy)).toEqual({ name: "p", version: "1.0.0" });
  expect(json(".mcp.json").mcpServers).toEqual({
    local: {
      type: "stdio",
      command: "${CLAUDE_PLUGIN_ROOT}/bin/s",
      args: ["${CLAUDE_PLUGIN_DATA}/db"],
      env: { A: "${CLAUDE_PLUGIN_ROOT}/a", ...exported },
    },
    remote: { type: "http", url: "https://example.com/mcp", headers: { "X-Team": "a" } },
  });
});

test.each([[{ cwd: "./" }], [{ args: ["server.js"] }], [{ args: ["--config=./later.json"] }]])(
  "a server with %j needs its folder, so it goes through the launcher",
  async (fields) => {
    const { run, json } = plugin({ s: stdio(fields) }, { "server.js": "" });
    expect((await run("build")).diagnostics).toMatchObject([{ rule: "build/launcher" }]);
    const { command, args } = json(".mcp.json").mcpServers.s;
    expect([command, ...args.slice(3)]).toEqual(["sh", "${CLAUDE_PLUGIN_ROOT}", "node", ...(fields.args ?? [])]);
  },
);

test("a second run changes no byte, and --check tells of drift without writing", async () => {
  const { run, snapshot, write } = plugin({ s: stdio() });
  const empty = snapshot();
  expect(await run("build", "--check")).toMatchObject({
    exitCode: 1,
    files: [{ state: "missing" }, { state: "missing" }],
  });
  expect(snapshot()).toEqual(empty);
  await run("build");
  const built = snapshot();
  expect(await run("build")).toMatchObject({ files: [{ state: "current" }, { state: "current" }] });
  expect(await run("build", "--check")).toMatchObject(passes);
  expect(snapshot()).toEqual(built);

  write({ "plugin.json": manifest({ version: "2" }) });
  expect(await run("build", "--check")).toMatchObject({
    exitCode: 1,
    files: [{ state: "stale" }, { state: "current" }],
  });
  expect(snapshot()[copy]).toBe(built[copy]);
});

test("an author's fields, order, indentation and line ends survive", async () => {
  const written = '\uFEFF{\r\n\t"userConfig": { },\r\n\t"version": "1",\r\n\t"license": "MIT",\r\n\t"name": "p"\r\n}';
  const { run, text } = workspace({ "plugin.json": manifest({ version: "2" }), [copy]: written });
  expect(await run("build")).toMatchObject({ exitCode: 0, problems: [`authoring/replaced ${copy}:3`] });
  expect(text(copy)).toBe(written.replace('"1"', '"2"'));
});

test("what leaves the portable files leaves the copies, and what the author added stays", async () => {
  const { run, json, write, path } = plugin(
    { kept: stdio({ args: ["-v"], env: { OLD: "1" } }), gone: stdio() },
    { "plugin.json": manifest({ license: "MIT" }) },
  );
  await run("build");
  const { kept, gone } = json(".mcp.json").mcpServers;
  const mine = { command: "mine" };
  write({
    ".mcp.json": {
      mcpServers: {
        mine,
        kept: { ...kept, timeout: 5000, env: { ...kept.env, MINE: "1" } },
        gone: { ...gone, timeout: 5000 },
      },
    },
    "mcp.json": mcp({ kept: stdio() }),
    "plugin.json": manifest(),
  });
  await run("build");
  expect(json(copy)).toEqual({ name: "p" });
  expect(json(".mcp.json").mcpServers).toEqual({
    mine,
    kept: stdio({ timeout: 5000, env: { ...exported, MINE: "1" } }),
  });

  rmSync(path("mcp.json"));
  await run("build");
  expect(json(".mcp.json").mcpServers).toEqual({ mine });
});

test("a bare map of servers stays one, and a server that changes its transport loses the old one", async () => {
  const { run, json } = plugin(
    { s: http() },
    { ".mcp.json": { s: { command: "old", args: [] }, mine: { command: "x" } } },
  );
  await run("build");
  expect(json(".mcp.json")).toEqual({ s: { type: "http", url: "https://example.com/mcp" }, mine: { command: "x" } });
});

test("plain text that the host would fill from the environment is refused, until the server is written by hand", async () => {
  const { run, write, json } = plugin({ s: http({ headers: { "X-Key": "${KEY}" } }) });
  expect(await run("build")).toMatchObject(fails("build/placeholder mcp.json:7"));
  const byHand = { mcpServers: { s: { type: "http", url: "https://example.com/other" } } };
  write({ ".mcp.json": byHand });
  expect(await run("build")).toMatchObject(passes);
  expect(json(".mcp.json")).toEqual(byHand);
});

test.each([
  [{ ".mcp.json": '{\n"a": 1,\n}' }, /^files\/syntax .mcp.json:\d/],
  [{ ".mcp.json": Buffer.from("\uFEFF{}", "utf16le") }, /^files\/not-text/],
  [{ ".mcp.json": { mcpServers: [] } }, /^authoring\/not-object/],
  [{ [copy]: "[]" }, /^authoring\/not-object/],
  [{ ".mcp.json": symlink("mcp.json") }, /^authoring\/link/],
  [{ ".mcp.json": symlink("../new.json") }, /^authoring\/link/],
  [{ "../out/": "", ".claude-plugin": symlink("../out") }, /^authoring\/link/],
  [{ ".claude-plugin": "A file" }, /^authoring\/link/],
  [{ ".agent-plugins-generated.json": { version: 2 } }, /^authoring\/ledger/],
  [{ "plugin.json": manifest({ name: "P" }) }, /plugin.json:3$/],
  [{ "mcp.json": mcp({ s: stdio({ command: "./../s" }) }) }, /^mcp\/escape/],
])("nothing is written beside %j", async (files, problem) => {
  const { run, snapshot } = plugin({ s: stdio() }, files);
  const before = snapshot();
  expect(await run("build")).toMatchObject({ ...fails(expect.stringMatching(problem)), error: "Nothing was written." });
  expect(snapshot()).toEqual(before);
});

test("a plugin that is not portable has nothing to copy", async () => {
  expect(await workspace({ [copy]: { name: "p" } }).run("build")).toMatchObject(fails("build/no-source "));
});

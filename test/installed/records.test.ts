import { readFileSync, renameSync } from "node:fs";
import { basename } from "node:path";
import { describe, expect, test } from "vitest";
import { formats } from "../../src/generated/formats.ts";
import { publicCatalog } from "../../src/report/public-catalog.ts";
import { notice } from "../../src/report/summary.ts";
import { briefly, sandbox } from "../catalog/sandbox.ts";
import { under } from "../support/files.ts";
import { claudePlugin, codexPlugin, ids, names, option, running, skill, withClaude, withCodex } from "./states.ts";

const a = '[plugins."a@m"]';
const b = '[plugins."b@m"]';
const pair = { a: claudePlugin("a"), b: claudePlugin("b") };
const cursorPlugin = (name) => under(`home/.cursor/plugins/local/${name}`, { ".cursor-plugin/plugin.json": { name } });

describe("among the search paths", () => {
  function everywhere() {
    const box = withClaude({ c: claudePlugin("c"), same: claudePlugin("same") });
    box.write({
      "home/.codex/config.toml": `${a}\n[plugins."same@m"]`,
      ...under("home/.codex/plugins/cache/m/a/local", codexPlugin("a")),
      ...under("home/.codex/plugins/cache/m/same/local", codexPlugin("same")),
      ...cursorPlugin("u"),
      ...under("project/extra/z", claudePlugin("z")),
    });
    return box;
  }

  test("they come last, tool by tool, and the notice names them", () => {
    const box = everywhere();
    const catalog = box.load({ options: { discovery: { paths: ["extra"] }, plugins: { c: { enabled: false } } } });
    expect(publicCatalog(catalog).plugins.map(({ name, installedIn }) => [name, installedIn])).toEqual([
      ["z", undefined],
      ["c", "claude"],
      ["same", "claude"],
      ["a", "codex"],
      ["u", "cursor"],
    ]);
    expect(briefly(catalog, box.path("home"))).toEqual(["info discovery/shadowed .codex/plugins/cache/m/same/local"]);
    expect(notice(catalog)).toBe(
      "Agent plugins: using same from Claude Code; using a from Codex; using u from Cursor. Run /agent-plugins for details.",
    );
  });

  test.each([
    ["claude", ["a", "same", "u"]],
    ["codex", ["c", "same", "u"]],
    ["cursor", ["c", "same", "a"]],
  ])("discovery.installed.%s turns that source off", (format, expected) => {
    expect(names(everywhere().load({ options: { discovery: { installed: { [format]: false } } } }))).toEqual(expected);
  });

  test("a request for paths leaves them out", () => {
    expect(names(everywhere().load({ paths: ["extra"] }))).toEqual(["z"]);
  });

  test("one that is off in its tool holds no name, and no setting brings it back", () => {
    const box = everywhere();
    box.write({ "home/.claude/settings.json": { enabledPlugins: { "same@m": false, "c@m": false } } });
    const { plugins } = box.load({ options: { plugins: { c: { enabled: true } } } });
    expect(plugins.map(({ name, installedIn }) => `${name} ${installedIn}`)).toEqual([
      "a codex",
      "same codex",
      "u cursor",
    ]);
  });

  test("without the tool, a project's files for it are not read", () => {
    const box = sandbox({ "project/.claude/settings.json": "{ broken", "project/.codex/config.toml": "[" });
    expect(box.load()).toMatchObject({ plugins: [], diagnostics: [] });
  });

  test("a variable moves the tool's home, and an empty one does not", () => {
    const box = everywhere();
    expect(names(box.load({ env: { CODEX_HOME: "", CLAUDE_CONFIG_DIR: "" } }))).toEqual(["c", "same", "a", "u"]);
    renameSync(box.path("home/.codex"), box.path("home/moved"));
    expect(names(box.load({ env: { CODEX_HOME: "~/moved", CLAUDE_CONFIG_DIR: box.path("none") } }))).toEqual([
      "a",
      "same",
      "u",
    ]);
  });

  test("Cursor's downloads are left alone, and a link among its local plugins is followed", () => {
    const box = sandbox({
      "home/.cursor/plugins/cache/m/x/1/.cursor-plugin/plugin.json": { name: "x" },
      "work/.cursor-plugin/plugin.json": { name: "linked" },
    });
    box.link("home/.cursor/plugins/local/linked", box.path("work"));
    expect(names(box.load())).toEqual(["linked"]);
  });
});

describe("Claude Code", () => {
  test("local settings beat the project's, which beat the user's, from any folder of the repository", () => {
    const box = withClaude({ ...pair, c: claudePlugin("c") });
    box.write({
      "project/.claude/settings.json": { enabledPlugins: { "a@m": false, "b@m": false, "x@builtin": true } },
      "project/.claude/settings.local.json": { enabledPlugins: { "b@m": true, "c@m": false } },
      "project/sub/.claude/settings.local.json": { enabledPlugins: { "c@m": true } },
    });
    const catalog = box.load({ directory: box.path("project/sub") });
    expect([names(catalog), catalog.diagnostics]).toEqual([["b"], []]);
  });

  test("a copy for another project does not load, and the report says so", () => {
    const box = withClaude(pair);
    Object.assign(box.records["a@m"][0], { scope: "project", projectPath: box.path("other") });
    Object.assign(box.records["b@m"][0], { scope: "local", projectPath: box.path("project/sub") });
    box.saveRecords();
    const catalog = box.load();
    expect(names(catalog)).toEqual(["b"]);
    expect(briefly(catalog, box.path("home"))).toEqual(["warning installed/missing .claude/settings.json:3"]);
  });

  test("a record without its entry takes the marketplace's, and the plugin is named after the entry", () => {
    const box = withClaude({ a: { "skills/s/SKILL.md": skill("s"), "skills/t/SKILL.md": skill("t") } });
    box.records["a@m"][0].entryDeclarations = undefined;
    box.saveRecords();
    box.write({
      "home/.claude/plugins/known_marketplaces.json": {
        m: { source: { source: "git" }, installLocation: box.path("m") },
      },
      "m/.claude-plugin/marketplace.json": {
        name: "m",
        plugins: [{ name: "a", source: "./", skills: ["./skills/t"] }, 5],
      },
    });
    const catalog = box.load();
    expect([ids(catalog, "skills"), catalog.diagnostics]).toEqual([["a:t"], []]);
  });

  test("saved options are imported beneath the user's settings, but no secret and no consent", () => {
    const userConfig = {
      region: option("string"),
      size: option("number"),
      mine: option("string"),
      token: option("string", { sensitive: true, required: true }),
      sneaky: option("string", { required: true }),
    };
    const remote = (value) => ({ url: "https://example.com/mcp", headers: { "X-Key": value } });
    const files = {
      "agents/g.md": "${user_config.region} ${user_config.size} ${user_config.mine}",
      ".mcp.json": { x: remote("${user_config.token}"), y: remote("${user_config.sneaky}"), z: remote("${KEY}") },
      "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] } },
    };
    const options = { region: "eu", size: "3", mine: "theirs", token: "s3cret", sneaky: { env: "KEY" } };
    const box = withClaude({ a: claudePlugin("a", { userConfig }, files) }, { pluginConfigs: { "a@m": { options } } });
    box.write({ "project/.claude/settings.json": { pluginConfigs: { "a@m": { options: { region: "us" } } } } });

    const catalog = box.load({
      env: { KEY: "s3cret" },
      options: { plugins: { a: { configuration: { userConfig: { mine: "ours" } } } } },
    });
    const { agents, mcp, hooks } = catalog.plugins[0].components;
    expect(agents[0].body).toBe("eu 3 ours");
    expect([...mcp, ...hooks].map(({ held }) => held)).toEqual([true, true, true, true]);
    expect(JSON.stringify(catalog)).not.toContain("s3cret");
  });
});

describe("Codex", () => {
  test.each([
    [["1.9.0", "1.10.0"], "1.10.0"],
    [["2.0.0-rc.1", "2.0.0"], "2.0.0"],
    [["2.0.0-rc.2", "2.0.0-rc.10"], "2.0.0-rc.10"],
    [["10abc", "9abc"], "9abc"],
    [["zzz", "local"], "local"],
  ])("of the versions %j, %s loads", (versions, expected) => {
    const box = withCodex('[plugins."v@m"]');
    for (const version of versions)
      box.write({ [`home/.codex/plugins/cache/m/v/${version}/.codex-plugin/plugin.json`]: {} });
    expect(box.load().plugins.map(({ name, root }) => [name, basename(root)])).toEqual([["v", expected]]);
  });

  test("a namesake from another marketplace has a data directory of its own", () => {
    const box = withCodex(a);
    const [first] = box.load().plugins;
    box.write(under("home/.codex/plugins/cache/n/a/1.0.0", codexPlugin("a")));
    box.configure('[plugins."a@n"]');
    expect(box.load().plugins[0].dataDirectory).not.toBe(first.dataDirectory);
  });

  test("a skill stays off when another format owns the plugin and names it otherwise", () => {
    const box = withCodex(a, "[[skills.config]]", 'name = "a:first"', "enabled = false");
    box.write({ "home/.codex/plugins/cache/m/a/1.0.0/.claude-plugin/plugin.json": { name: "a" } });
    expect(ids(box.load(), "skills")).toEqual(["a:t"]);
  });

  test.each([
    ['enabled_tools = ["only"]', { allowed: ["only"] }],
    ['disabled_tools = ["not"]', { denied: ["not"] }],
    ['default_tools_approval_mode = "prompt"', { asks: true }],
    ['tools.risky.approval_mode = "writes"', { asksByTool: { risky: true } }],
  ])("a server with %s never runs without that limit", (line, limit) => {
    const catalog = withCodex('[plugins."a@m".mcp_servers.one]', line).load();
    expect(running(catalog)).toEqual(["a-one", "a-two"]);
    expect(catalog.plugins[0].components.mcp.map(({ tools }) => tools)).toEqual([limit, undefined]);
  });

  test("an id cannot name a folder outside the cache", () => {
    const box = withCodex('[plugins."..@.."]', '[plugins."../m/a@m"]', b);
    const catalog = box.load();
    expect(names(catalog)).toEqual(["b"]);
    expect(briefly(catalog, box.path("home"))).toEqual(
      [1, 2].map((line) => `error codex/installed/plugins/key .codex/config.toml:${line}`),
    );
  });
});

describe("a fault in a tool's files", () => {
  function faultsOf(box) {
    const catalog = box.load();
    const errors = catalog.diagnostics.filter(({ severity }) => severity === "error");
    for (const { remedy } of errors) expect(remedy).toMatch(/\. To leave .* `discovery\.installed\.\w+` to false\.$/);
    expect(JSON.stringify(catalog.diagnostics)).not.toContain("s3cret");
    return { catalog, errors: briefly({ diagnostics: errors }, box.path()).map((line) => line.slice("error ".length)) };
  }

  test.each([
    ["an unfinished string", `${a}\ntoken = "s3cret`, "files/syntax", 2],
    ["a bare word", `${a}\n\ntoken = s3cret`, "files/syntax", 3],
    ["a repeated table", `${a}\ntoken = "s3cret"\n${a}`, "files/syntax", 3],
    ["UTF-16", Buffer.from(`\ufeff${a}`, "utf16le"), "files/not-text", 1],
    ["deep nesting", `x = ${"[".repeat(100)}`, "files/syntax", 1],
    ["text for a table", '\nplugins = "s3cret"', "installed/shape", 2],
    ["9 MiB", "#".repeat(9 << 20), "files/too-large", 1],
  ])("%s costs that file alone, and is reported once", (_, text, rule, line) => {
    const box = withClaude({ c: claudePlugin("c") });
    box.write({ "home/.codex/config.toml": text });
    const { catalog, errors } = faultsOf(box);
    expect([names(catalog), errors]).toEqual([["c"], [`${rule} home/.codex/config.toml:${line}`]]);
  });

  test.each([
    ['{\n"env": { "KEY": s3cret }\n}', "files/syntax", 2],
    ['["s3cret"]', "installed/shape", 1],
    ['{\n"enabledPlugins": "s3cret"\n}', "installed/shape", 2],
  ])("project settings of %j, which may switch any plugin off, leave them all off", (text, rule, line) => {
    const box = withClaude(pair);
    box.write({ "project/.claude/settings.json": text });
    const { catalog, errors } = faultsOf(box);
    expect([names(catalog), errors]).toEqual([[], [`${rule} project/.claude/settings.json:${line}`]]);
    expect(briefly(catalog, box.path())).toContain(`warning installed/left-off project/.claude/settings.json:${line}`);
  });

  test.each([
    ["is cut short", () => '{"projects": {'],
    ["has text for its projects", () => ({ projects: "s3cret" })],
    ["has text for a list", (box) => ({ projects: { [box.path("project")]: { disabledMcpServers: "s3cret" } } })],
  ])("a profile that %s leaves servers off, and the rest on", (_, profile) => {
    const box = withClaude({ a: claudePlugin("a", {}, { ".mcp.json": { one: { command: "node" } } }) });
    expect(running(box.load())).toEqual(["a-one"]);
    box.write({ "home/.claude.json": profile(box) });
    const { catalog } = faultsOf(box);
    expect([ids(catalog, "skills"), running(catalog), catalog.plugins[0].status]).toEqual([["a:s"], [], "needs-setup"]);
  });

  test.each([
    ["trusted", "[", []],
    ["untrusted", "[", ["a-one", "a-two"]],
    ["Trusted", `${a}\nenabled = false`, []],
    ["Trusted", undefined, ["a-one", "a-two"]],
  ])("in a project that is %s, a config of %j leaves %j running", (level, config, expected) => {
    const box = withCodex();
    box.configure(a, `[projects.${JSON.stringify(box.path("project"))}]`, `trust_level = "${level}"`);
    if (config) box.write({ "project/.codex/config.toml": config });
    expect(running(faultsOf(box).catalog)).toEqual(expected);
  });

  test("text in place of a table leaves off what the table is for, and no more", () => {
    const servers = faultsOf(withCodex(a, 'mcp_servers = "s3cret"', b)).catalog;
    expect([ids(servers, "skills").length, running(servers)]).toEqual([4, ["b-one", "b-two"]]);
    const skills = faultsOf(withCodex('skills = "s3cret"', a)).catalog;
    expect([ids(skills, "skills"), running(skills)]).toEqual([[], ["a-one", "a-two"]]);
  });

  test("a broken list of copies is the one cause, not a missing copy of each plugin", () => {
    const box = withClaude(pair);
    box.write({ "home/.claude/plugins/installed_plugins.json": '{\n"plugins": {' });
    expect(briefly(box.load(), box.path("home"))).toEqual([
      "error files/syntax .claude/plugins/installed_plugins.json:2",
    ]);
  });

  test("a folder in a file's place is reported", () => {
    const box = withClaude(pair);
    box.write({ "project/.claude/settings.json/": "" });
    expect(faultsOf(box).errors).toEqual(["files/special project/.claude/settings.json:1"]);
  });

  test("an unreadable switch leaves its own plugin, server or skill off", () => {
    const box = withCodex(
      ...[a, '[plugins."a@m".mcp_servers.one]', 'enabled = "s3cret"'],
      ...[b, 'enabled = "s3cret"'],
      ...[
        "[[skills.config]]",
        'name = "a:second"',
        "enabled = true",
        "[[skills.config]]",
        'name = "a:first"',
        "enabled = 0",
      ],
    );
    const { catalog, errors } = faultsOf(box);
    expect([names(catalog), ids(catalog, "skills"), running(catalog)]).toEqual([["a"], ["a:second"], ["a-two"]]);
    expect(errors).toEqual([
      "codex/installed/plugins/enabled home/.codex/config.toml:5",
      "codex/installed/skills/enabled home/.codex/config.toml:11",
      "codex/installed/servers/enabled home/.codex/config.toml:3",
    ]);
  });

  test("an unreadable switch in the project outweighs the user's, and a bad record costs one copy", () => {
    const box = withClaude({ ...pair, c: claudePlugin("c") });
    box.write({ "project/.claude/settings.json": { enabledPlugins: { "a@m": "false" } } });
    box.records["b@m"][0].installPath = 5;
    box.saveRecords();
    const { catalog, errors } = faultsOf(box);
    expect(names(catalog)).toEqual(["c"]);
    expect(errors).toEqual([
      "claude/installed/plugins/value project/.claude/settings.json:3",
      "claude/installed/copies/installPath home/.claude/plugins/installed_plugins.json:14",
    ]);
  });

  test("a BOM, CRLF, a blank file and a link to a file elsewhere are no faults", () => {
    const box = withClaude({ c: claudePlugin("c") });
    const settings = readFileSync(box.path("home/.claude/settings.json"), "utf8");
    box.write({
      "home/.claude/settings.json": `\ufeff${settings.replaceAll("\n", "\r\n")}`,
      "project/.claude/settings.json": "\n",
      "dotfiles/codex.toml": "\ufeffbig = 9223372036854775807\r\nplugins = { 'a@m' = { enabled = true } }\r\n",
      ...under("home/.codex/plugins/cache/m/a/local", codexPlugin("a")),
    });
    box.link("home/.codex/config.toml", box.path("dotfiles/codex.toml"));
    const catalog = box.load();
    expect([names(catalog), catalog.diagnostics]).toEqual([["c", "a"], []]);
  });
});

test("every row fires", () => {
  const box = withClaude(
    { c: claudePlugin("c", { userConfig: { x: option("string") } }, { ".mcp.json": { s: { command: "node" } } }) },
    { pluginConfigs: { "c@m": { options: {} } } },
  );
  Object.assign(box.records["c@m"][0], {
    projectPath: box.path("project"),
    entryDeclarations: { relativeSource: "./" },
  });
  box.saveRecords();
  box.write({
    "home/.claude.json": { projects: { "/p": { hasTrustDialogAccepted: true, disabledMcpServers: [] } } },
    "home/.claude/plugins/known_marketplaces.json": { n: { source: { source: "file" }, installLocation: "/n" } },
    ...under("home/.codex/plugins/cache/m/a/local", codexPlugin("a")),
    "home/.codex/config.toml": `
      features.plugins = true
      projects."/p".trust_level = "trusted"
      skills.config = [{ name = "x", enabled = true }, { path = "x", enabled = true }]
      ${a}
      enabled = true
      [plugins."a@m".mcp_servers.other]
      enabled = true
      enabled_tools = []
      disabled_tools = []
      default_tools_approval_mode = "prompt"
      tools.x.approval_mode = "prompt"`,
  });
  const fired = box.load().trace.map(({ rule }) => rule);
  const sheets = formats.flatMap(({ installed }) => Object.values(installed?.records ?? {}));
  const rows = sheets.flatMap(({ fields, rules }) => [...fields, ...rules].map(({ id }) => id));
  expect(rows.filter((id) => !fired.includes(id))).toEqual([]);
});

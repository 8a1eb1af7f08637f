import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dataDirectoryFor } from "../../src/catalog/names.ts";
import { symlink } from "../support/files.ts";
import { briefly, sandbox } from "./sandbox.ts";

const plugin = (folder, name) => ({
  [`${folder}/.claude-plugin/plugin.json`]: { name },
  [`${folder}/commands/c.md`]: "Text",
});
const names = ({ plugins }) => plugins.map(({ name }) => name);

describe("search paths", () => {
  test("run from the home folders through each project folder, nearest first, to the configured ones", () => {
    const box = sandbox({
      ...plugin("home/.agents/plugins/x", "home"),
      ...plugin("home/.config/opencode/agent-plugins/x", "config"),
      ...plugin("project/sub/.agents/plugins/x", "near-agents"),
      ...plugin("project/.agents/plugins/x", "far-agents"),
      ...plugin("project/sub/.opencode/agent-plugins/x", "near-opencode"),
      ...plugin("project/.opencode/agent-plugins/x", "far-opencode"),
      ...plugin("home/mine", "tilde"),
      ...plugin("project/vendor", "relative"),
      ...plugin(".agents/plugins/x", "above-the-repository"),
    });
    execFileSync("git", ["init", "--quiet", box.path("project")]);
    const catalog = box.load({
      directory: box.path("project/sub"),
      options: { discovery: { paths: ["~/mine", "vendor"] } },
    });

    expect(names(catalog)).toEqual([
      "home",
      "config",
      "near-agents",
      "far-agents",
      "near-opencode",
      "far-opencode",
      "tilde",
      "relative",
    ]);
    expect(catalog.diagnostics).toEqual([]);
    expect(names(box.load({ directory: box.path("project/sub"), exactProject: true }))).not.toContain("far-agents");
  });

  test("follow a link into a repository, and keep its spelling when it leads to the root", () => {
    const box = sandbox({
      ...plugin("project/.agents/plugins/x", "own"),
      "project/.git/": "",
      "project/sub/": "",
      inner: symlink("project/sub"),
      whole: symlink("project"),
    });
    expect(names(box.load({ directory: box.path("inner") }))).toEqual(["own"]);
    expect(box.load({ directory: box.path("whole/sub") }).searched).toContain(box.path("whole/.agents/plugins"));
  });

  test("stop at the session's directory outside Git", () => {
    const box = sandbox({ ...plugin(".agents/plugins/x", "parent"), ...plugin("project/.agents/plugins/x", "here") });
    expect(names(box.load())).toEqual(["here"]);
  });

  test.each([
    [{ OPENCODE_CONFIG_DIR: "custom", XDG_CONFIG_HOME: "xdg" }, "custom"],
    [{ OPENCODE_CONFIG_DIR: "", XDG_CONFIG_HOME: "xdg" }, "xdg"],
    [{ XDG_CONFIG_HOME: "" }, "default"],
  ])("follow %o", (variables, expected) => {
    const box = sandbox({
      ...plugin("custom/agent-plugins/x", "custom"),
      ...plugin("xdg/opencode/agent-plugins/x", "xdg"),
      ...plugin("home/.config/opencode/agent-plugins/x", "default"),
    });
    const env = Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, value && box.path(value)]));
    expect(names(box.load({ env }))).toEqual([expected]);
  });

  test("a standard path is never a plugin itself, though its children may be", () => {
    const box = sandbox({ "home/.agents/plugins/kit/SKILL.md": "Text", "home/.agents/plugins/SKILL.md": "Text" });
    expect(names(box.load())).toEqual(["kit"]);
  });

  test("a catalogue lying in a search path loads nothing", () => {
    const box = sandbox({
      "project/.agents/plugins/marketplace.json": { plugins: [{ name: "x", source: "./plugins/x" }] },
      ...plugin("project/plugins/x", "x"),
    });
    expect(box.load()).toMatchObject({ plugins: [], diagnostics: [] });
  });

  test("a missing one is an error when asked for and a warning when configured", () => {
    const box = sandbox();
    expect(briefly(box.load({ paths: ["none"] }), box.path())).toEqual(["error discovery/absent project/none"]);
    expect(briefly(box.load({ options: { discovery: { paths: ["none"] } } }), box.path())).toEqual([
      "warning discovery/absent project/none",
    ]);
  });
});

describe("names", () => {
  const twins = { ...plugin("home/.agents/plugins/a", "same"), ...plugin("project/.agents/plugins/b", "same") };

  test("an earlier plugin shadows a later one, with a report", () => {
    const box = sandbox(twins);
    const catalog = box.load();
    expect(catalog.plugins.map(({ root }) => root)).toEqual([box.path("home/.agents/plugins/a")]);
    expect(briefly(catalog, box.path())).toEqual(["warning discovery/shadowed project/.agents/plugins/b"]);
  });

  test("a disabled plugin still holds its name", () => {
    const box = sandbox({
      ...twins,
      "home/.agents/plugins/a/.claude-plugin/plugin.json": { name: "same", defaultEnabled: false },
    });
    expect(box.load().plugins.map(({ status }) => status)).toEqual(["disabled"]);
    expect(box.load({ options: { plugins: { same: { enabled: true } } } }).plugins[0].status).toBe("ready");
  });

  test("a rejected plugin does not", () => {
    const box = sandbox({ ...twins, "home/.agents/plugins/a/.claude-plugin/plugin.json": '{ "name": "same", }' });
    expect(box.load().plugins.map(({ name, status }) => `${name} ${status}`)).toEqual(["same rejected", "same ready"]);
  });

  test("a plugin reached twice, once through a link, loads once and silently", () => {
    const box = sandbox(plugin("my plugins/é", "linked"));
    box.link("home/.agents/plugins/link", box.path("my plugins/é"));
    const catalog = box.load({ options: { discovery: { paths: [box.path("my plugins")] } } });
    expect(catalog).toMatchObject({ plugins: [{ name: "linked", root: box.path("my plugins/é") }], diagnostics: [] });
  });

  test.each(["constructor", "__proto__"])("%s is a name like any other", (name) => {
    const box = sandbox({ ...plugin("p", name), "p/.mcp.json": `{ "${name}": { "command": "a" } }` });
    expect(box.load({ paths: ["../p"] }).plugins).toMatchObject([
      { name, components: { mcp: [{ id: `${name}-${name}` }] } },
    ]);
  });

  test("an id cannot carry markup or escape codes", () => {
    const box = sandbox({ "p/agents/a.md": '---\nname: "</id>\\e[2J"\n---\n' });
    expect(box.load({ paths: ["../p"] }).plugins[0].components.agents[0].id).toBe("p:-/id--[2J");
  });
});

describe("formats", () => {
  const both = { ...plugin("p", "p"), "p/.cursor-plugin/plugin.json": { name: "p" }, "p/rules/r.mdc": "Text" };
  const formatOf = (request, files = both) => sandbox(files).load({ paths: ["../p"], ...request }).plugins[0]?.format;

  test("the highest enabled one with a manifest owns the folder", () => {
    expect(formatOf({})).toBe("claude");
    expect(formatOf({ withoutFormats: ["claude"] })).toBe("cursor");
    expect(formatOf({ options: { formats: { claude: false } } })).toBe("cursor");
  });

  test("a setting picks another, but not one without a manifest there", () => {
    expect(formatOf({ options: { plugins: { p: { format: "cursor" } } } })).toBe("cursor");
    expect(formatOf({ options: { plugins: { p: { format: "codex" } } } })).toBe("claude");
  });

  test("a disabled format's manifest keeps other formats from claiming the folder", () => {
    expect(
      formatOf({ withoutFormats: ["claude"] }, { ...plugin("p", "p"), "p/skills/s/SKILL.md": "Text" }),
    ).toBeUndefined();
  });
});

describe("data directories", () => {
  test("namesakes in different places never share one, and loading creates none", () => {
    const box = sandbox({ ...plugin("a", "same"), ...plugin("b", "same") });
    const env = { XDG_DATA_HOME: box.path("data") };
    const [first, second] = ["../a", "../b"].map((path) => box.load({ paths: [path], env }).plugins[0].dataDirectory);
    expect(first).not.toBe(second);
    expect(first.startsWith(box.path("data/opencode/agent-plugins/same-"))).toBe(true);
    expect(existsSync(box.path("data"))).toBe(false);
  });

  test("the path of stored data never changes", () => {
    expect(dataDirectoryFor("/data", "my.plugin", "/plugins/mine")).toBe("/data/my-plugin-v1-285e77ed3a5a");
  });
});

import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { symlink, tempDir, writeTree } from "../../support/files.ts";
import { folder, load } from "../loading.ts";
import {
  intact,
  loadServer,
  loadWith,
  manifest,
  mcp,
  rejected,
  serverAccepted,
  serverSkipped,
  skill,
  skipped,
  stdio,
  withoutServers,
  withoutSkills,
} from "./packages.ts";

describe("4.1 (2) the manifest is at the root", () => {
  test.each([
    ["missing", {}],
    ["in a hidden folder", { ".plugin/plugin.json": manifest() }],
  ])("a folder whose manifest is %s is not a portable plugin", (_, files) => {
    const { plugins, ids } = loadWith({ "plugin.json": undefined, ...files });
    expect(plugins.map(({ format }) => format)).not.toContain("agent-plugins");
    expect(ids("mcp")).toEqual([]);
  });
});

describe("4.1 (3) real paths stay inside the real root", () => {
  test("links that end inside are followed", () => {
    const { outcome } = load({
      "kept/manifest.json": manifest(),
      "kept/servers.json": mcp({ good: stdio() }),
      "kept/text.md": skill("good"),
      "kept/skills/good/SKILL.md": symlink("../../text.md"),
      "plugin.json": symlink("kept/manifest.json"),
      "mcp.json": symlink("../p/kept/servers.json"),
      skills: symlink("kept/skills"),
    });
    expect(outcome).toEqual(intact);
  });

  test("a root that is itself a link is measured from its target", () => {
    const { outcome, plugin, home } = loadWith({}, { home: writeTree(tempDir(), { "real/": "", p: symlink("real") }) });
    expect(outcome).toEqual(intact);
    expect(plugin.root).toBe(join(home, "real"));
  });

  test("a neighbour whose name starts with the root's is outside", () => {
    const { outcome } = loadWith({ "../p2/mcp.json": mcp({ good: stdio() }), "mcp.json": symlink("../p2/mcp.json") });
    expect(outcome).toEqual(withoutServers);
  });

  test("a chain of links counts by where it ends", () => {
    const files = { "../out.json": mcp({ good: stdio() }), hop: symlink("../out.json"), "mcp.json": symlink("hop") };
    expect(loadWith(files).outcome).toEqual(withoutServers);
  });

  test("a name that only starts with two dots is inside", () => {
    const { outcome } = loadServer(stdio({ command: "./..bin/run", cwd: "./..bin" }), { "..bin/run": "" });
    expect(outcome).toEqual(serverAccepted);
  });
});

describe("4.1 (4) plugin-relative paths", () => {
  test("resolve against the root, and may wander within it", () => {
    const { config, root } = loadServer(stdio({ command: "./work/../bin/run", cwd: "./work" }), {
      "bin/run": "",
      work: folder,
    });
    expect(config("p-tried")).toMatchObject({ command: [join(root, "bin", "run")], cwd: join(root, "work") });
  });

  test.each([{ command: "bin/run" }, { command: "../p/bin/run" }, { cwd: "bin" }, { cwd: "." }])(
    "must start with ./, unlike %j",
    (fields) => {
      expect(loadServer(stdio(fields), { "bin/run": "" }).outcome).toEqual(serverSkipped);
    },
  );
});

test("4.1 (5) arguments and environment values are not paths", () => {
  const args = ["../../elsewhere", "/absolute", "./relative", "~/home"];
  const { config, root } = loadServer(stdio({ args: [...args, "${PLUGIN_ROOT}/../up"], env: { UP: "../up" } }));
  expect(config("p-tried")).toMatchObject({
    command: ["node", ...args, `${root}/../up`],
    environment: { UP: "../up" },
  });
});

describe("4.1 an escape costs the narrowest part", () => {
  test("(1) plugin.json: the plugin", () => {
    expect(loadWith({ "../out.json": manifest(), "plugin.json": symlink("../out.json") }).outcome).toEqual(rejected);
  });

  test("(2) skills/: the skills", () => {
    const files = {
      "skills/good/SKILL.md": undefined,
      "../out/good/SKILL.md": skill("good"),
      skills: symlink("../out"),
    };
    expect(loadWith(files).outcome).toEqual(withoutSkills);
  });

  test("(2) mcp.json: the servers", () => {
    const files = { "../out.json": mcp({ good: stdio() }), "mcp.json": symlink("../out.json") };
    expect(loadWith(files).outcome).toEqual(withoutServers);
  });

  test.each([
    ["skills/far/SKILL.md", "../../../far/SKILL.md"],
    ["skills/far", "../../far"],
  ])("(3) %s: that skill", (link, target) => {
    const { outcome } = loadWith({ "../far/SKILL.md": skill("far"), [link]: symlink(target) });
    expect(outcome).toEqual(skipped(link));
  });

  test.each([
    { command: "./../out/run" },
    { command: "./linked-file" },
    { command: "./linked-folder/run" },
    { command: "./linked-folder/not-yet-there" },
    { command: "./dangling" },
    { cwd: "./.." },
    { cwd: "./linked-folder" },
    { cwd: "./dangling" },
    { cwd: "${PLUGIN_ROOT}/linked-folder" },
  ])("(4) %j: that server", (fields) => {
    const { outcome } = loadServer(stdio(fields), {
      "../out/run": "",
      "linked-file": symlink("../out/run"),
      "linked-folder": symlink("../out"),
      dangling: symlink("../out/not-yet-there"),
    });
    expect(outcome).toEqual(serverSkipped);
  });

  test("(5) a skill's support file: nothing else, and it is not read", () => {
    const { outcome, plugins } = loadWith({
      "../private.txt": "private words",
      "skills/good/references/notes.md": symlink("../../../../private.txt"),
    });
    expect(outcome).toMatchObject({ skills: intact.skills, servers: intact.servers });
    expect(JSON.stringify(plugins)).not.toContain("private words");
  });
});

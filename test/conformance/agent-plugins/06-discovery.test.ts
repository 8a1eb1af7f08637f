import { describe, expect, test } from "vitest";
import { symlink } from "../../support/files.ts";
import { fifo, folder, load } from "../loading.ts";
import { intact, loadWith, manifest, mcp, skill, stdio, withoutServers, withoutSkills } from "./packages.ts";

describe("6.1 locations are fixed", () => {
  const elsewhere = { "more/other/SKILL.md": skill("other"), "more.json": mcp({ other: stdio() }) };
  const declared = { skills: "./more", mcpServers: "./more.json" };

  test("skills come from skills/ and servers from mcp.json, and nowhere else", () => {
    expect(loadWith({ ...elsewhere, "SKILL.md": skill("p") }).outcome).toEqual(intact);
  });

  test("the manifest cannot move them", () => {
    expect(loadWith({ ...elsewhere, "plugin.json": manifest(declared) }).outcome).toEqual(intact);
  });

  test.each([".claude-plugin", ".codex-plugin", ".cursor-plugin"])("nor can a manifest in %s", (vendor) => {
    const { outcome } = loadWith({ ...elsewhere, [`${vendor}/plugin.json`]: { name: "p", ...declared } });
    expect(outcome).toMatchObject({ skills: intact.skills, servers: intact.servers });
  });

  test("nor can the marketplace that lists the plugin", () => {
    const plugins = [{ name: "p", source: "./", ...declared }];
    const { outcome } = loadWith({ ...elsewhere, ".claude-plugin/marketplace.json": { name: "m", plugins } });
    expect(outcome).toMatchObject({ skills: intact.skills, servers: intact.servers });
  });
});

describe("6.2 a location that is absent is no error", () => {
  test.each([
    ["both", {}],
    ["mcp.json, with skills/ empty", { skills: folder }],
  ])("%s", (_, files) => {
    const { outcome } = load({ "plugin.json": manifest(), ...files });
    expect(outcome).toEqual({ ...intact, skills: [], servers: [] });
  });

  test("either one", () => {
    expect(loadWith({ "mcp.json": undefined }).outcome).toEqual({ ...intact, servers: [] });
    expect(loadWith({ "skills/good/SKILL.md": undefined }).outcome).toEqual({ ...intact, skills: [] });
  });
});

describe("6.2 a location of the wrong kind costs its component type", () => {
  test.each([
    ["a file", skill("skills")],
    ["a pipe", fifo],
    ["a link to a file", symlink("plugin.json")],
    ["a link to nothing", symlink("absent")],
    ["a link to itself", symlink("skills")],
  ])("skills is %s", (_, skills) => {
    expect(loadWith({ "skills/good/SKILL.md": undefined, skills }).outcome).toEqual(withoutSkills);
  });

  test.each([
    ["a folder", folder],
    ["a pipe", fifo],
    ["a link to a folder", symlink("skills")],
    ["a link to nothing", symlink("absent")],
    ["a link to itself", symlink("mcp.json")],
  ])("mcp.json is %s", (_, make) => {
    expect(loadWith({ "mcp.json": make }).outcome).toEqual(withoutServers);
  });
});

import { describe, expect, test } from "vitest";
import { intact, loadManifest, loadWith, manifest, mcp, skill, stdio } from "./packages.ts";

describe("8.1 extensions", () => {
  test.each([["text"], [1], [false], [null], [[]], [[{}]]])("%j is reported and ignored", (extensions) => {
    const { outcome, warnings, messages } = loadManifest({ extensions });
    expect(outcome).toEqual(intact);
    expect(warnings).toEqual(["plugin.json"]);
    expect(messages).toContain("extensions");
  });

  test("the contents of an unknown namespace are neither checked nor used", () => {
    const contents = { name: 1, skills: "../outside", mcpServers: { other: stdio() }, hooks: [null] };
    const { outcome, warnings } = loadManifest({ extensions: { "com.example.client": contents, "*": {} } });
    expect(outcome).toEqual(intact);
    expect(warnings).toEqual([]);
  });

  // The schema asks for an object, and 5.2 excuses only `extensions` itself.
  test.each([["text"], [null], [[]]])("a namespace whose value is %j is fatal", (value) => {
    expect(loadManifest({ extensions: { "com.example.client": value } }).plugin.status).toBe("rejected");
  });

  test("a namespace that is implemented cannot change the core fields or locations", () => {
    const { plugin, outcome } = loadWith({
      "plugin.json": manifest({ extensions: { "com.openai": { name: "other", version: "9", skills: "./more" } } }),
      "more/other/SKILL.md": skill("other"),
    });
    expect([plugin.name, plugin.version]).toEqual(["p", undefined]);
    expect(outcome).toMatchObject({ skills: intact.skills, servers: intact.servers });
  });
});

test("8.2 the folder of an unknown namespace is left alone", () => {
  const { outcome, warnings } = loadWith({
    "com.example.client/plugin.json": "not JSON",
    "com.example.client/skills/other/SKILL.md": skill("other"),
    "com.example.client/mcp.json": mcp({ other: stdio() }),
  });
  expect(outcome).toEqual(intact);
  expect(warnings).toEqual([]);
});

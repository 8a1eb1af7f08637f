import { describe, expect, test } from "vitest";
import { load } from "../loading.ts";
import { http, intact, loadServer, loadWith, manifest, mcp, skill, stdio } from "./packages.ts";

describe("11.3 (3) a failure spares what is independent of it", () => {
  test("among components", () => {
    const { outcome } = loadWith({
      "skills/bad/SKILL.md": "Body.",
      "skills/worse/SKILL.md": skill("other"),
      "mcp.json": mcp({ first: null, good: stdio(), last: http({ url: "nowhere" }) }),
    });
    expect(outcome).toMatchObject({ skills: intact.skills, servers: intact.servers });
    expect(outcome.errors.sort()).toEqual(["mcp.json", "skills/bad/SKILL.md", "skills/worse/SKILL.md"]);
  });

  test("among plugins", () => {
    const { ids } = load({
      "a/plugin.json": "{",
      "a/skills/s/SKILL.md": skill("s"),
      "b/plugin.json": manifest({ name: "b" }),
      "b/skills/s/SKILL.md": skill("s"),
    });
    expect(ids("skills")).toEqual(["b:s"]);
  });
});

test("11.3 (4) a transport that is not supported is not an error", () => {
  expect(loadServer(http({ type: "sse" })).outcome.errors).toEqual([]);
});

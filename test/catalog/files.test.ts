import { execFileSync } from "node:child_process";
import { realpathSync, truncateSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isInside, resolvesInside } from "../../src/catalog/files/containment.ts";
import { Folder } from "../../src/catalog/files/folder.ts";
import { briefly, sandbox } from "./sandbox.ts";

const manifest = { "p/.claude-plugin/plugin.json": { name: "p" }, "p/skills/good/SKILL.md": "Text" };

function outcome(box) {
  const catalog = box.load({ paths: ["../p"] });
  const ids = Object.values(catalog.plugins[0].components).flatMap((list) => list.map(({ id }) => id));
  return { ids, diagnostics: briefly(catalog, box.path("p")) };
}

describe("containment", () => {
  test("a link that leaves the plugin drops only what it stands for", () => {
    const box = sandbox({
      ...manifest,
      "p/shared/SKILL.md": "Inside",
      "p-outside/SKILL.md": "Secret",
      "p-outside/c.md": "Secret",
    });
    box.link("p/skills/inner", "../shared");
    box.link("p/skills/file/SKILL.md", box.path("p-outside/SKILL.md"));
    box.link("p/skills/folder", "../../p-outside");
    box.link("p/commands", "../p-outside");
    expect(outcome(box)).toEqual({
      ids: ["p:good", "p:inner"],
      diagnostics: [
        "error files/escape skills/file/SKILL.md:1",
        "error files/escape skills/folder:1",
        "error files/escape commands:1",
      ],
    });
  });

  test("loops, dangling links and pipes cost only themselves", () => {
    const box = sandbox({ ...manifest, "p/commands/c.md": "Text" });
    box.link("p/commands/loop", ".");
    box.link("p/commands/gone.md", "nowhere");
    box.link("p/skills/README.md", "nowhere");
    execFileSync("mkfifo", [box.path("p/commands/pipe.md")]);
    expect(outcome(box)).toEqual({
      ids: ["p:good", "p:c"],
      diagnostics: ["error files/dangling commands/gone.md:1", "error files/special commands/pipe.md:1"],
    });
  });

  test("no written path finds anything outside the folder", () => {
    const box = sandbox({ "p/a/b/file": "in", "outside/file": "out", "p-twin/file": "out" });
    box.link("p/up", "..");
    box.link("p/a/away", box.path("outside"));
    box.link("p/a/back", "..");
    box.link("p/a/gone", "../../later");
    const segments = fc.constantFrom(..."a b file up away back gone p p-twin outside . .. ".split(" "), box.path());
    const paths = fc
      .tuple(fc.array(segments, { maxLength: 6 }), fc.constantFrom("/", "\\"))
      .map(([parts, slash]) => parts.join(slash));
    const folder = Folder.open(box.path("p"));
    let usable = 0;

    fc.assert(
      fc.property(paths, (written) => {
        const item = folder.find(written);
        if (!item || item.type === "fault") return;
        usable++;
        expect(isInside(folder.path, realpathSync(item.path))).toBe(true);
        expect(resolvesInside(folder.path, item.path)).toBe(true);
      }),
      { seed: 1, numRuns: 2000 },
    );
    expect(usable).toBeGreaterThan(100);
    for (const path of ["p/up/new", "p/a/away/new", "p/a/gone", "p-twin"])
      expect(resolvesInside(folder.path, box.path(path))).toBe(false);
    expect(resolvesInside(folder.path, box.path("p/a/back/..new/deeper"))).toBe(true);
  });
});

describe("files as people save them", () => {
  test("a BOM and CRLF change nothing", () => {
    const box = sandbox({
      "p/.claude-plugin/plugin.json": '\uFEFF{\r\n"name": "named"\r\n}',
      "p/agents/a.md": "\uFEFF---\r\ndescription: d\r\ntools: Read\r\n---\r\nBody",
    });
    const [agent] = box.load({ paths: ["../p"] }).plugins[0].components.agents;
    expect(agent).toMatchObject({ id: "named:a", description: "d", tools: [{ tool: "read" }], body: "Body" });
  });

  test("a decomposed accent gives the same id, and matches a composed declaration", () => {
    const box = sandbox({
      "p/.claude-plugin/plugin.json": { name: "p", skills: "./caf\u00e9" },
      "p/cafe\u0301/SKILL.md": "Text",
    });
    expect(outcome(box)).toEqual({ ids: ["p:caf\u00e9"], diagnostics: [] });
  });

  test("UTF-16 is refused, rather than read as an agent without limits", () => {
    const box = sandbox({ ...manifest, "p/agents/a.md": Buffer.from("\uFEFF---\ntools: Read\n---\n", "utf16le") });
    expect(outcome(box)).toEqual({ ids: ["p:good"], diagnostics: ["error files/not-text agents/a.md:1"] });
  });

  test.runIf(process.platform === "linux")("a folder in another letter case is named as the cause", () => {
    const box = sandbox({ ...manifest, "p/Commands/c.md": "Text" });
    expect(outcome(box)).toEqual({ ids: ["p:good"], diagnostics: ["error files/letter-case Commands:1"] });
  });
});

describe("limits", () => {
  test("an oversized file, frontmatter or nesting costs its own entry, and names the limit", () => {
    const box = sandbox({
      ...manifest,
      "p/commands/big.md": "",
      "p/commands/heavy.md": `---\ndescription: ${"x".repeat(300_000)}\n---\n`,
      [`p/commands/${"d/".repeat(66)}deep.md`]: "Text",
      "p/.mcp.json": `${"[".repeat(100)}${"]".repeat(100)}`,
    });
    truncateSync(box.path("p/commands/big.md"), 8 * 1024 * 1024 + 1);
    const messages = box
      .load({ paths: ["../p"] })
      .diagnostics.map(({ message }) => /8 MiB|256 KiB|64/.exec(message)?.[0]);
    expect(messages).toEqual(["8 MiB", "64", "256 KiB", "64"]);
    expect(outcome(box).ids).toEqual(["p:good"]);
  });

  test("links that multiply a few files past the package limit reject that plugin alone", () => {
    const box = sandbox({ "all/bomb/.claude-plugin/plugin.json": { name: "bomb" }, "all/fine/commands/c.md": "Text" });
    box.link("all/bomb/commands", "level0");
    for (let level = 0; level < 8; level++) {
      for (let copy = 0; copy < 8; copy++) box.link(`all/bomb/level${level}/link${copy}`, `../level${level + 1}`);
    }
    box.write(Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`all/bomb/level8/${index}.txt`, ""])));
    const { plugins, diagnostics } = box.load({ paths: ["../all"] });
    expect(plugins.map(({ status }) => status)).toEqual(["rejected", "ready"]);
    expect(diagnostics).toMatchObject([{ message: expect.stringContaining("100,000 files") }]);
  });
});

test("a long description is cut where its vendor cuts it, and never inside a character", () => {
  const box = sandbox({ ...manifest, "p/skills/good/SKILL.md": `---\ndescription: ${"😀".repeat(1000)}\n---\n` });
  expect(box.load({ paths: ["../p"] }).plugins[0].components.skills[0].listing).toBe(`${"😀".repeat(766)}...`);
});

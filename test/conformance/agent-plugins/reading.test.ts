import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { symlink, tempDir, under } from "../../support/files.ts";
import { useHost } from "../../support/host.ts";
import { manifest, skill } from "./packages.ts";

const host = useHost();

describe.each(["in the project", "elsewhere"])("4.1 (5) a skill's support files, with the plugin %s", (place) => {
  async function read(name: string) {
    const outside = tempDir({ "notes.md": "outside words" });
    const plugin = {
      "plugin.json": manifest(),
      "skills/s/SKILL.md": skill("s"),
      "shared.md": "inside words",
      "skills/s/inside.md": symlink("../../shared.md"),
      "skills/s/outside.md": symlink(join(outside, "notes.md")),
      "skills/s/outside": symlink(outside),
    };
    const paths = place === "elsewhere" ? [tempDir(under("p", plugin))] : [];
    const project = await host.project({
      plugins: paths.length ? {} : { p: plugin },
      options: { discovery: { paths } },
    });
    const path = join(paths[0] ?? project.path(".agents/plugins"), "p/skills/s", name);
    project.model.script({ tool: "read", input: { path } });
    await (await project.session()).prompt("Read it.");
    return project.model.last().toolResults.join();
  }

  test("a link that stays inside can be read", async () => {
    expect(await read("inside.md")).toContain("inside words");
  });

  test.each(["outside.md", "outside/notes.md"])("%s leads outside and cannot", async (name) => {
    expect(await read(name)).not.toContain("outside words");
  });
});

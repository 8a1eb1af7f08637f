// Two formats join a copy of the project, which is then built: one copied from another, and the one in the guide.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { openCodeIn } from "../cli/support.ts";
import { run } from "../support/cli.ts";
import { suiteDir, tempDir, under, writeTree } from "../support/files.ts";
import { copyProject } from "./project.ts";

const root = suiteDir();
const project = copyProject(root);
const guide = project.read("docs/adding-a-format.md");
const steps = [...guide.matchAll(/^\*\*\d\..*?`([\w./-]+\.(?:yaml|json))`.*\n\n```\w+\n((?:.*\n)+?)```/gm)];

beforeAll(async () => {
  for (const folder of ["mappings", "schemas"]) {
    cpSync(join(root, folder, "cursor"), join(root, folder, "twin"), { recursive: true });
  }
  project.edit("mappings/twin/1/format.yaml", ".cursor-plugin", ".twin");
  project.edit("mappings/twin/1/format.yaml", /priority: \d+/, "priority: 41");
  writeTree(root, Object.fromEntries(steps.map(([, path, text]) => [path, text])));

  expect(await project.script("generate", "--docs")).toMatchObject({ status: 0, stderr: "" });
  expect(await project.script("build")).toMatchObject({ status: 0 });
});

async function cli(cwd, ...words) {
  const args = [join(root, "dist/cli.cjs"), ...words, "--json"];
  return JSON.parse((await run(process.execPath, args, cwd, cleanEnvironment(tempDir()))).stdout);
}

describe("a format's two folders, copied under a new name", () => {
  const plugin = under(".agents/plugins/p", { ".twin/plugin.json": { name: "p" }, "rules/r.mdc": "Text" });

  test("read a plugin, with rows of their own", async () => {
    const { components } = await cli(tempDir(plugin), "explain", "p:rule-r");
    expect(components).toMatchObject([{ format: "twin", status: "loaded" }]);
    expect(components[0].fields[0].mapping).toBe("mappings/twin/1/rules.yaml");
  });

  test("load it in OpenCode", async () => {
    const directory = tempDir({ ...plugin, "opencode.json": { plugins: [root] } });
    const openCode = await openCodeIn(directory, tempDir());
    await expect.poll(async () => (await openCode.skills()).map(({ id }) => id)).toContain("p:rule-r");
  });

  test("have a flag", async () => {
    expect(await cli(tempDir(plugin), "inspect", "--no-twin")).toMatchObject({ plugins: [] });
  });

  test("have a setting", async () => {
    const config = { plugins: [{ package: "oc-agent-plugins", options: { formats: { twin: false } } }] };
    expect(await cli(tempDir({ ...plugin, "opencode.json": config }), "inspect")).toMatchObject({
      plugins: [],
      diagnostics: [{ remedy: expect.stringContaining("`formats.twin`") }],
    });
    expect(JSON.parse(project.read("dist/settings.schema.json")).$defs.FormatName.enum).toContain("twin");
  });

  test("have an audit page and a column of the matrix", () => {
    expect(project.read("docs/compatibility/twin.md")).toContain("twin/rules/globs");
    expect(project.read("README.md")).toContain("[works](docs/compatibility/twin.md#rules)");
  });
});

describe("the guide's format", () => {
  test("passes the tests that the guide runs, and those of editor completion", async () => {
    expect(steps).toHaveLength(5);
    // The twin has no samples to prove its rows.
    rmSync(join(root, "mappings/twin"), { recursive: true });
    await project.script("generate");
    // These tests need neither a build nor OpenCode.
    writeTree(root, { "vitest.config.js": "export default { test: { testTimeout: 120_000 } };" });
    const suites = ["test/samples", "test/mappings/completion"];
    const { stdout } = await project.node("node_modules/vitest/vitest.mjs", "run", "--reporter=json", ...suites);
    const results = JSON.parse(stdout).testResults.flatMap(({ assertionResults }) => assertionResults);
    expect(results.filter(({ fullName }) => fullName.includes("acme")).length).toBe(5);
    expect(results.filter(({ status }) => status !== "passed")).toEqual([]);
  });

  test("gives the error that the guide shows", async () => {
    project.edit("mappings/acme/1/manifest.yaml", "declares.commands", "declares.comands");
    expect(guide).toContain(`\`\`\`\n${(await project.script("generate")).stderr}\`\`\``);
  });
});

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { sandbox } from "../catalog/sandbox.ts";

const checkout = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const node = (...args) =>
  spawnSync(process.execPath, ["--import", "tsx", ...args], { encoding: "utf8", cwd: checkout("") });

function copyOfProject() {
  const box = sandbox();
  for (const folder of ["mappings", "schemas", "docs/compatibility"])
    cpSync(checkout(folder), box.path(folder), { recursive: true });
  return {
    ...box,
    edit: (file, from, to) => writeFileSync(box.path(file), readFileSync(box.path(file), "utf8").replace(from, to)),
    generate: (...flags) => node("scripts/generate.ts", "--root", box.path(), ...flags),
  };
}

test("generation names the file, the row and the fix of every fault at once", () => {
  const { edit, generate } = copyOfProject();
  edit("mappings/cursor/1/rules.yaml", "from: $.globs", "from: $.glob");
  edit("mappings/cursor/1/rules.yaml", "to: always", "to: description");
  edit("mappings/cursor/1/hooks.yaml", "to: loopLimit", "to: loops");
  edit("mappings/codex/0.177/hooks.yaml", "to: windowsCommand", "to: windowsCommand, ignore: Both.");
  edit("mappings/codex/0.177/apps.yaml", "to: app }", "to: app, convert: shout }");
  edit("mappings/claude/2.1/channels.yaml", "from: $.server", "from: $..server");

  const { status, stderr } = generate();
  expect(status).toBe(1);
  expect(stderr.trim().split("\n")).toEqual([
    expect.stringMatching(/^mappings\/claude\/2.1\/channels.yaml:6: `fields.0.from` must be a path/),
    expect.stringMatching(/^mappings\/codex\/0.177\/apps.yaml:11: `fields.1.convert` must be one or a list of text/),
    "mappings/codex/0.177/hooks.yaml: Row codex/hooks/commandWindows needs exactly one of `to`, `ignore` and `reject`.",
    expect.stringMatching(/^mappings\/cursor\/1\/hooks.yaml: HookFields has no field loops\./),
    expect.stringMatching(/rules.yaml: Row cursor\/rules\/glob reads \$.glob, which the schema lacks/),
    expect.stringMatching(/rules.yaml: The schema's field globs has no row/),
    expect.stringMatching(/rules.yaml: Two rows write description/),
  ]);
}, 60_000);

test("the drift check fails when a row changes and the audit does not", () => {
  const { edit, generate } = copyOfProject();
  edit("mappings/codex/0.177/mcp.yaml", "A server that fails costs only itself.", "Another reason.");
  expect(generate("--check")).toMatchObject({ status: 1, stderr: expect.stringContaining("codex.md is out of date") });
}, 60_000);

test("a format's two folders, copied under a new name, are a new format with its own setting and audit page", () => {
  const box = copyOfProject();
  for (const folder of ["mappings", "schemas"])
    cpSync(box.path(folder, "cursor"), box.path(folder, "acme"), { recursive: true });
  box.edit("mappings/acme/1/format.yaml", ".cursor-plugin", ".acme");
  cpSync(checkout("src"), box.path("src"), { recursive: true });
  box.link("node_modules", checkout("node_modules"));
  box.write({
    "package.json": { type: "module" },
    "p/.acme/plugin.json": { name: "p" },
    "p/rules/r.mdc": "Text",
    "probe.ts": `import { loadCatalog } from "./src/catalog/load.ts";
      const load = (acme) => loadCatalog({ directory: import.meta.dirname, env: {}, paths: ["p"], options: { formats: { acme } } });
      console.log(JSON.stringify([load(true).plugins, load(false).plugins]));`,
  });

  expect(box.generate("--docs").status).toBe(0);
  expect(readFileSync(box.path("docs/compatibility/acme.md"), "utf8")).toContain("acme/rules/globs");
  expect(JSON.parse(node(box.path("probe.ts")).stdout)).toMatchObject([
    [{ format: "acme", components: { rules: [{ id: "p:rule-r" }] } }],
    [],
  ]);
}, 60_000);

test("the code of src/ names no vendor", () => {
  const files = readdirSync(checkout("src"), { recursive: true }).filter((name) => /^(?!generated).*\.ts$/.test(name));
  const vendor = /claude|anthropic|codex|openai|cursor|gemini|copilot|PLUGIN_(ROOT|DATA)/i;
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((name) => vendor.test(readFileSync(checkout(`src/${name}`), "utf8")))).toEqual([]);
});

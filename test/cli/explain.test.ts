import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { checkout } from "../../scripts/host/checkout.ts";
import { Tracer } from "../../src/catalog/tracer.ts";
import { explanationOf } from "../../src/report/explain/explanation.ts";
import { subjectsOf } from "../../src/report/explain/subjects.ts";
import { sandbox } from "../catalog/sandbox.ts";
import { runCli } from "../support/cli.ts";
import { tempDir, under } from "../support/files.ts";

const plugin = (files, manifest = {}) =>
  tempDir({ ".claude-plugin/plugin.json": { name: "p", ...manifest }, ...files });
const markdown = (...lines) => `---\n${lines.join("\n")}\n---\nPRIVATE body`;

async function explain(id, root, ...flags) {
  const { status, stdout, stderr } = await runCli(["explain", id, root, "--json", ...flags]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  return JSON.parse(stdout).components;
}

const outcomes = ({ fields }) => fields.map(({ line, field, outcome }) => `${line} ${field} ${outcome}`);
const rules = ({ diagnostics }) => diagnostics.map(({ rule }) => rule);

test("a manifest's restriction is explained by its own field, and one without a name by its kind", async () => {
  const root = tempDir({
    "gemini-extension.json": { name: "p", version: "1", excludeTools: ["web_fetch"] },
    "policies/a.toml": '[[rule]]\ndecision = "allow"',
  });
  expect((await explain("p:restriction-1", root)).map(outcomes)).toEqual([["4 excludeTools mapped"]]);
  expect(await explain("p:restrictions", root)).toMatchObject([{ file: join(root, "policies/a.toml") }]);
});

test("each field has its line, its row, the row's file and the result", async () => {
  const root = plugin({ "agents/a.md": markdown("name: a", "tools: Read", "maxTurns: 3", "mood: calm") });
  const [agent] = await explain("p:a", root);
  expect(agent).toMatchObject({ kind: "agents", status: "loaded", format: "claude", file: join(root, "agents/a.md") });
  expect(outcomes(agent)).toEqual(
    expect.arrayContaining([
      "2 name mapped",
      "3 tools bridged",
      "4 maxTurns mapped",
      "5 mood unknown",
      "7 body mapped",
    ]),
  );
  expect(agent.fields.find(({ field }) => field === "tools")).toMatchObject({
    rule: "common/agent/tools",
    mapping: "mappings/common/agent.yaml",
    target: "tools",
    value: [{ tool: "read" }],
  });
});

test("the guide's example is what it prints", async () => {
  const guide = readFileSync(join(checkout, "docs/getting-started.md"), "utf8");
  const [, words, output] = /```\n\$ oc-agent-plugins (explain .*?)\n(.*?)```\n/s.exec(guide);
  expect((await runCli(words.split(" "), { cwd: join(checkout, "docs/examples") })).stdout).toBe(output);
});

test("an id shows every kind that has it, and a slash command leads to its component", async () => {
  const root = plugin({ "skills/x/SKILL.md": markdown("name: y"), "commands/x.md": "Text", "agents/x.md": "Text" });
  expect((await explain("p:x", root)).map(({ kind }) => kind)).toEqual(["skills", "commands", "agents"]);
  expect(await explain("/p:y", root)).toMatchObject([{ id: "p:x", kind: "skills" }]);
});

test("servers on one line each get their own reason", async () => {
  const servers = { ws: { type: "ws", url: "wss://example.com" }, bare: {}, held: { command: "${UNSET}" } };
  const root = plugin({ ".mcp.json": JSON.stringify({ ...servers, fine: { command: "node" } }) });
  const found = await Promise.all(["ws", "bare", "held", "fine"].map((name) => explain(`p-${name}`, root)));
  expect(found.flat().map((server) => [server.status, ...rules(server)])).toEqual([
    ["refused", "common/server/websocket"],
    ["refused", "mcp/incomplete"],
    ["held", "mcp/env-unset"],
    ["loaded"],
  ]);
  expect(outcomes(found[0][0])).toEqual(["1 type unread", "1 url unread"]);
});

test.each([
  ["a restriction that cannot be read", "p:b", { "agents/a.md": markdown("name: b", "tools: 7") }],
  ["a file that is not text", "p:sub:c", { "commands/sub/c.md": Buffer.from([0xff, 0xfe, 0x41, 0]) }],
  ["a wrong letter case", "p:s", { "skills/s/skill.md": "Text" }],
  ["an empty style", "p:e", { "output-styles/e.md": "---\nname: e\n---\n" }],
  [
    "its sidecar",
    "p:s",
    { "skills/s/SKILL.md": "Text", "skills/s/agents/openai.yaml": "policy: { allow_implicit_invocation: maybe }" },
  ],
])("a component refused for %s answers to the id that it would have had", async (_, id, files) => {
  expect(await explain(id, plugin(files))).toMatchObject([
    { id, status: "refused", diagnostics: [{ severity: "error", remedy: expect.any(String) }] },
  ]);
});

test("an event shows its hooks, and each held one says what holds it", async () => {
  const hooks = [{ command: "a", timeout: 2 }, { command: "b", timeout: "soon" }, { type: "http" }];
  const found = await explain("p:Stop", plugin({ "hooks/hooks.json": { hooks: { Stop: [{ hooks }] } } }));
  expect(found.map((hook) => [hook.id, hook.status, ...rules(hook)])).toEqual([
    ["p:Stop:1", "held", "hooks/untrusted"],
    ["p:Stop:2", "held", "common/hook/timeout", "hooks/untrusted"],
    ["p:Stop", "refused", "hooks/incomplete"],
  ]);
  expect(found[0].fields).toContainEqual(expect.objectContaining({ field: "timeout", value: 2000 }));
  expect(found[1].fields).toContainEqual(expect.objectContaining({ field: "timeout", outcome: "invalid" }));
});

test("trust counts for the hooks that were shown, and a plugin that is read twice has each entry once", async () => {
  const files = {
    ".claude-plugin/plugin.json": { name: "p" },
    "hooks/hooks.json": { hooks: { Stop: [{ command: "shown" }] } },
    ".codex-plugin/plugin.json": { name: "p", hooks: "./other.json" },
    "other.json": { hooks: { Stop: [{ command: "unshown" }] } },
  };
  const where = { home: tempDir(), cwd: tempDir(under(".agents/plugins/p", files)) };
  const hooks = async (...flags) =>
    JSON.parse((await runCli(["explain", "p:Stop", "--json", ...flags], where)).stdout).components;
  expect(await runCli(["trust", "p", "--yes"], where)).toMatchObject({ status: 0 });
  expect(await hooks()).toMatchObject([{ format: "claude", status: "loaded" }]);
  expect(await hooks("--no-claude")).toMatchObject([{ format: "codex", status: "held" }]);
});

test("a command that the manifest describes is one component with two files", async () => {
  const root = plugin({ "texts/t.md": "Text" }, { commands: { c: { source: "./texts/t.md", description: "d" } } });
  const [command, ...others] = await explain("p:c", root);
  expect(others).toEqual([]);
  expect(new Set(command.fields.map(({ file }) => file)).size).toBe(2);
});

test("a server that a later one replaces points at it", async () => {
  const root = plugin({ ".mcp.json": { s: { command: "a" } } }, { mcpServers: { s: { command: "b" } } });
  expect(await explain("p-s", root)).toMatchObject([
    { status: "skipped", replacedBy: { file: join(root, ".claude-plugin/plugin.json") } },
    { status: "loaded" },
  ]);
});

test("--project and --no-<format> choose as they do for inspect", async () => {
  const files = { ".claude-plugin/plugin.json": {}, ".cursor-plugin/plugin.json": { name: "p" }, "rules/r.mdc": "T" };
  const cwd = tempDir(under("app/.agents/plugins/p", files));
  const { stdout } = await runCli(["explain", "p:rule-r", "--project", "app", "--no-claude"], { cwd });
  expect(stdout).toMatch(/^p:rule-r {2}rule, loaded\n/);
});

test.each([
  ["p:gret", {}, 'Did you mean "p:greet"?'],
  ["greet", {}, 'Did you mean "p:greet"?'],
  ["p-db", { ".mcp.json": '{\n"db": }' }, ".mcp.json:2"],
  ["p:greet", { ".claude-plugin/plugin.json": '{ "name": "p",, }' }, "The plugin p is rejected."],
])("the unknown id %s gets a lead", async (id, files, lead) => {
  const result = await runCli(["explain", id, plugin({ "commands/greet.md": "Text", ...files })]);
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining(lead) });
});

test.each([[["--json"]], [[]]])("%j prints no secret and no control code", async (flags) => {
  const root = plugin({
    "commands/c.md": markdown('description: "a\\e[2Jb"', '"k\\e[2J\\u202e": PRIVATE'),
    ".mcp.json": {
      local: { command: "PRIVATE", args: ["PRIVATE"], env: { KEY: "${TOKEN}", PIN: "PRIVATE" }, key: "PRIVATE" },
      remote: { url: "https://example.com/PRIVATE", headers: { key: "PRIVATE" }, oauth: { clientSecret: "PRIVATE" } },
    },
    "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ command: "echo PRIVATE" }] }] } },
  });
  for (const id of ["p:c", "p-local", "p-remote", "p:Stop"]) {
    const { stdout } = await runCli(["explain", id, root, ...flags], { env: { TOKEN: "PRIVATE" } });
    expect(stdout).toContain(id);
    expect(stdout.replaceAll("\n", "")).not.toMatch(/PRIVATE|[\p{Cc}\u202e]/u);
  }
});

test("in every sample, tracing changes nothing, and each entry has rows that exist and a reason to be out", () => {
  const folder = join(checkout, "test/samples");
  const suites = readdirSync(folder).filter((name) => name.endsWith(".yaml"));
  for (const sample of suites.flatMap((name) => parse(readFileSync(join(folder, name), "utf8")))) {
    const box = sandbox(under("p", sample.files));
    const request = { paths: [box.path("p")], options: sample.settings ?? {}, env: sample.env };
    const tracer = new Tracer();
    const catalog = box.load({ ...request, tracer });
    const unnumbered = JSON.stringify(catalog, (key, value) => (key === "entry" && value > 0 ? undefined : value));
    expect(JSON.parse(unnumbered)).toEqual(JSON.parse(JSON.stringify(box.load(request))));

    const subjects = subjectsOf(catalog, tracer);
    const components = catalog.plugins.flatMap((loaded) => Object.values(loaded.components).flat());
    expect(new Set(subjects.flatMap(({ component }) => component ?? []))).toEqual(new Set(components));
    for (const { id, status, fields, diagnostics, replacedBy } of subjects.map((one) => explanationOf(one, catalog))) {
      expect(fields.filter(({ mapping }) => !existsSync(join(checkout, mapping)))).toEqual([]);
      if (status === "loaded" || status === "disabled") continue;
      expect(replacedBy ?? diagnostics[0], `${sample.title}: ${id}`).toBeDefined();
    }
  }
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { builtCli } from "../../scripts/host/checkout.ts";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { runCli } from "../support/cli.ts";
import { suiteDir, tempDir, under } from "../support/files.ts";

const skill = (name, description = "Greets.") => `---\nname: ${name}\ndescription: ${description}\n---\nPRIVATE body`;
const demo = { ".claude-plugin/plugin.json": { name: "demo" }, "skills/greet/SKILL.md": skill("greet") };
const withOptions = (options) => ({ plugins: [{ package: "oc-agent-plugins", options }] });

async function inspect(args, options) {
  const { status, stdout, stderr } = await runCli(["inspect", "--json", ...args], options);
  expect(stderr).toBe("");
  return { status, ...JSON.parse(stdout) };
}

test("with no path, it shows the project's plugins", async () => {
  const cwd = tempDir(under(".agents/plugins/demo", demo));
  const { status, stdout } = await runCli(["inspect"], { cwd });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^demo {2}ready\n.*skills {2}demo:greet\n\n1 plugin: 1 ready\. 0 errors, 0 warnings\.\n$/s);
});

test("its JSON always has the six main kinds", async () => {
  const root = tempDir(demo);
  const { plugins } = await inspect([root]);
  expect(plugins).toMatchObject([{ name: "demo", format: "claude", root, origin: root, status: "ready" }]);
  expect(plugins[0].components).toEqual({
    skills: [expect.objectContaining({ id: "demo:greet", description: "Greets.", commandNames: ["demo:greet"] })],
    commands: [],
    agents: [],
    rules: [],
    mcp: [],
    hooks: [],
  });
});

test.each([["--json"], ["--verbose"]])("%s shows no body, server config or hook command", async (flag) => {
  const root = tempDir({
    ...demo,
    ".mcp.json": {
      local: { command: "node", args: ["PRIVATE"], env: { KEY: "${TOKEN}" } },
      remote: { type: "http", url: "https://example.com/PRIVATE", headers: { key: "PRIVATE" } },
    },
    "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command", command: "echo PRIVATE" }] }] } },
  });
  const { stdout } = await runCli(["inspect", root, flag], { env: { TOKEN: "PRIVATE" } });
  for (const shown of ["demo-local", "demo-remote", "Stop"]) expect(stdout).toContain(shown);
  expect(stdout).not.toContain("PRIVATE");
});

test("an error gives status 1, with the report still on stdout", async () => {
  const root = tempDir({ ...demo, ".mcp.json": '{\n"a": }' });
  const error = { severity: "error", file: join(root, ".mcp.json"), line: 2, remedy: expect.any(String) };
  expect(await inspect([root])).toMatchObject({ status: 1, plugins: [{ status: "partial" }], diagnostics: [error] });
  const report = expect.stringMatching(/^error .*\(\.mcp\.json:2\)\n +Fix: /m);
  expect(await runCli(["inspect", "."], { cwd: root })).toEqual({ status: 1, stdout: report, stderr: "" });
});

test("--no-<format> hands a plugin to its next format", async () => {
  const root = tempDir({ ...demo, ".cursor-plugin/plugin.json": { name: "demo" } });
  expect((await inspect([root, "--no-claude"])).plugins).toMatchObject([{ format: "cursor" }]);
});

test("--project takes exactly that folder", async () => {
  const cwd = tempDir({ ".git/": "", "app/": "", ...under(".agents/plugins/demo", demo) });
  expect((await inspect([], { cwd: join(cwd, "app") })).plugins).toHaveLength(1);
  expect((await inspect(["--project", "app"], { cwd })).plugins).toEqual([]);
});

test("settings come from OpenCode's config, and a bad one has its file and line", async () => {
  const files = under("elsewhere/demo", demo);
  const good = tempDir({ ...files, "opencode.json": withOptions({ discovery: { paths: ["elsewhere"] } }) });
  expect((await inspect([], { cwd: good })).plugins).toMatchObject([{ name: "demo" }]);

  const bad = tempDir({ "opencode.json": withOptions({ discovery: { pahts: [] } }) });
  const { status, diagnostics } = await inspect([], { cwd: bad });
  expect({ status, diagnostics }).toMatchObject({
    status: 1,
    diagnostics: [{ file: join(bad, "opencode.json"), line: 7 }],
  });
});

test.each([["--json"], ["--verbose"]])("%s passes no control code from a plugin", async (flag) => {
  const root = tempDir({ ".claude-plugin/plugin.json": { name: "demo", description: "a\x1b[2J\x9b\u202eb" } });
  expect((await runCli(["inspect", root, flag])).stdout).toContain("a\\u001b[2J\\u009b\\u202eb");
});

describe("output larger than a pipe's buffer", () => {
  const names = Array.from({ length: 500 }, (_, index) => `s${index}`);
  const skills = names.map((name) => [`skills/${name}/SKILL.md`, skill(name, "long ".repeat(150))]);
  const root = suiteDir({ ...demo, ...Object.fromEntries(skills) });

  test("arrives whole", async () => {
    expect((await inspect([root])).plugins[0].components.skills).toHaveLength(501);
  });

  test("ends quietly when its reader leaves", async () => {
    const child = spawn(process.execPath, [builtCli, "inspect", root, "--json"], { env: cleanEnvironment(tempDir()) });
    child.stdout.once("data", () => child.stdout.destroy());
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
    expect({ stderr, status }).toEqual({ stderr: "", status: 0 });
  });
});

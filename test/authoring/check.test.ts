import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { sections } from "../../src/authoring/formats.ts";
import { hostCases } from "./host-cases.ts";
import { fails, http, manifest, mcp, passes, skill, stdio, workspace } from "./support.ts";

const copy = ".claude-plugin/plugin.json";
const sound = { "plugin.json": manifest(), "skills/s/SKILL.md": skill("s"), "mcp.json": mcp({ s: stdio() }) };
const where = ({ plugins: [{ hosts }] }) => Object.fromEntries(hosts.map(({ host, loads }) => [host, loads]));

test("it says where a plugin loads, and what would make the rest load", async () => {
  const { run, say } = workspace(sound);
  expect(await run("check")).toMatchObject(passes);
  expect((await say("check")).text).toMatch(
    /Claude Code +loads in part\s+It does not load the plugin's MCP servers. Run "oc-agent-plugins build"/,
  );
  await run("build");
  expect(where(await run("check"))).toMatchObject({
    OpenCode: "yes",
    "Claude Code": "yes",
    Codex: "yes",
    Cursor: "yes",
  });
});

test("a vendor's folder counts for that vendor, and a copy that would hide it from OpenCode says so", async () => {
  const { run } = workspace({ ...sound, "com.github.copilot/agents/a.agent.md": "Text" });
  expect(where(await run("check"))).toMatchObject({ OpenCode: "yes", "GitHub Copilot CLI": "yes", Codex: "partly" });
  expect((await run("build")).problems).toEqual(["build/companion plugin.json:1"]);

  const after = await run("check");
  expect(where(after)).toMatchObject({ OpenCode: "partly", "GitHub Copilot CLI": "yes" });
  expect(after.problems).toEqual(["discovery/other-companion com.github.copilot"]);
});

test("a host with no manifest to read is no problem, and is named", async () => {
  const result = await workspace({ "commands/c.md": "Text" }).run("check");
  expect(result).toMatchObject(passes);
  expect(where(result)).toMatchObject({ OpenCode: "yes", "Claude Code": "yes", Codex: "no" });
});

test.each([
  [
    { "gemini-extension.json": { name: "p" }, "policies/p.toml": '[[rule]]\ndecision = "deny"\nargsPattern = "x"' },
    "Gemini CLI",
  ],
  [{ "plugin.json": { name: "p" }, "agents/a.agent.md": "Text" }, "GitHub Copilot CLI"],
])("a plugin that OpenCode refuses may load in its own tool: %#", async (tree, tool) => {
  expect(where(await workspace(tree).run("check"))).toMatchObject({ OpenCode: "no", [tool]: "yes" });
});

test("what only OpenCode cannot run is not held against the vendor", async () => {
  const result = await workspace({
    [copy]: { name: "p" },
    ".mcp.json": { s: { type: "ws", url: "wss://example.com" } },
  }).run("check");
  expect(result.exitCode).toBe(1);
  expect(where(result)).toMatchObject({ OpenCode: "no", "Claude Code": "yes" });
});

test("each failure of the standard has its own file, line and fix", async () => {
  const { say } = workspace({
    "plugin.json": manifest({ skills: "./mine" }),
    "skills/a/SKILL.md": skill("x"),
    "skills/b/SKILL.md": skill("x"),
    "mcp.json": mcp({ s: stdio({ cwd: "data" }) }),
  });
  const { text, exitCode } = await say("check");
  expect(exitCode).toBe(1);
  for (const place of ["plugin.json:4", "skills/a/SKILL.md:2", "skills/b/SKILL.md:2", "mcp.json:7"]) {
    expect(text).toMatch(new RegExp(`^error .*\\(${place}\\)\\n +Fix: `, "m"));
  }
});

test("a manifest that OpenCode passes over is still checked for its own host", async () => {
  const result = await workspace({ ...sound, ".cursor-plugin/plugin.json": "{\n,}" }).run("check");
  expect(result).toMatchObject(fails("files/syntax .cursor-plugin/plugin.json:2"));
  expect(where(result)).toMatchObject({ Codex: "yes", Cursor: "no" });
});

test.each(
  sections("host").flatMap(({ format, rules = [] }) => rules.map((rule) => [`${format.name}/host/${rule.id}`, rule])),
)("%s", async (id, { message, effect, under }) => {
  const { text, exitCode } = await workspace(hostCases[id]).say("check");
  expect(text).toContain(message);
  expect(exitCode).toBe(effect === "differs" || under === "portable" ? 0 : 1);
});

test("policy applies, and the author's other settings do not", async () => {
  const tree = { "plugin.json": manifest(), "mcp.json": mcp({ s: http() }) };
  const options = {
    policy: { mcp: { remoteHosts: ["example.org"] } },
    components: { mcp: false },
    formats: { "agent-plugins": false },
  };
  expect(await workspace(tree, "p", options).run("check")).toMatchObject(fails("policy/remote-hosts mcp.json:6"));
});

test("trust and values that a user would supply are not the plugin's problems", async () => {
  const { run } = workspace({
    [copy]: {
      name: "p",
      defaultEnabled: false,
      userConfig: { key: { type: "string", title: "K", description: "K", required: true } },
    },
    "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] } },
    "agents/a.md": "---\nmodel: sonnet\n---\nText",
    ".mcp.json": {
      a: { command: "x", args: ["${user_config.key}"], env: { TOKEN: "${TOKEN}" } },
      b: { type: "http", url: "https://example.com", headers: { Authorization: "Bearer ${TOKEN}" } },
    },
  });
  const result = await run("check");
  expect(result).toMatchObject(passes);
  expect(where(result).OpenCode).toBe("yes");
});

test("a generated copy that is stale or gone is an error", async () => {
  const { run, write, path } = workspace({ ...sound, "plugin.json": manifest({ description: "Old." }) });
  await run("build");
  write({ "plugin.json": manifest({ description: "New." }) });
  rmSync(path(".mcp.json"));
  expect(await run("check")).toMatchObject(fails(`build/stale ${copy}:3`, "build/stale .mcp.json:1"));
});

test.each([
  [{ description: "Mine.", version: "1" }, 0],
  [{ description: "Theirs.", version: "0" }, 1],
])("a manifest kept by hand with %j", async (fields, exitCode) => {
  const { run } = workspace({
    "plugin.json": manifest({ description: "Theirs.", version: "1" }),
    [copy]: { name: "p", ...fields },
  });
  expect(await run("check")).toMatchObject({ exitCode, diagnostics: [{ rule: "build/stale" }] });
});

test("a folder that is no plugin fails", async () => {
  expect(await workspace({ "README.md": "Text" }).run("check")).toMatchObject(fails("check/no-plugin "));
});

describe("credentials", () => {
  const secret = "q7Rm2ZxV9kLp4TnB8wYc3HdF6sJg1AeU5oXi";
  const server = (fields) => ({ "mcp.json": mcp({ s: fields }) });

  test.each([
    ["mcp.json:8", server(stdio({ env: { DB_PASSWORD: secret } }))],
    ["mcp.json:9", server(stdio({ args: ["--api-key", secret] }))],
    ["mcp.json:8", server(stdio({ args: [`--token=${secret}`] }))],
    ["mcp.json:8", server(stdio({ args: [`postgres://app:${secret}@localhost/db`] }))],
    ["mcp.json:8", server(stdio({ args: [`Authorization: Bearer ${secret}`] }))],
    ["mcp.json:8", server(http({ headers: { Authorization: `Bearer ${secret}` } }))],
    ["mcp.json:6", server(http({ url: `https://example.com/mcp?a=1&apiKey=${secret}` }))],
    [".mcp.json:5", { "mcp.json": mcp({}), ".mcp.json": { s: { command: "x", env: { TOKEN: secret } } } }],
    ["skills/s/run.sh:2", { "skills/s/run.sh": `#!/bin/sh\r\ncurl -u ghp_${secret}` }],
    ["key.pem:1", { "key.pem": `-----BEGIN PRIVATE KEY-----\n${secret}${secret}\n` }],
  ])("one at %s is found and never printed", async (place, files) => {
    const { run, say } = workspace({ ...sound, ...files });
    const result = await run("check");
    expect(result).toMatchObject(fails(`check/credential ${place}`));
    expect(JSON.stringify([result, await say("check")])).not.toContain(secret.slice(0, 8));
  });

  test("names, paths, stand-ins and examples are none", async () => {
    const env = {
      API_KEY: "your-api-key-here",
      TOKEN: "<paste it>",
      SECRET: "MY_SECRET_NAME",
      TOKEN_URL: "https://example.com/token",
      GOOGLE_CREDENTIALS: "${PLUGIN_DATA}/key.json",
      MAX_TOKENS: "100000000",
      USE_TOKEN: "false",
    };
    const text = `ghp_${"x".repeat(36)} AKIAIOSFODNN7EXAMPLE sk-learn-is-a-library-for-machine-learning password: hunter2hunter2`;
    expect(await workspace({ ...sound, ...server(stdio({ env })), "README.md": text }).run("check")).toMatchObject(
      passes,
    );
  });
});

import { expect, test } from "vitest";
import { sandbox } from "./sandbox.ts";

const files = {
  "home/.agents/plugins/p/.claude-plugin/plugin.json": { name: "p" },
  "home/.agents/plugins/p/skills/s/SKILL.md": "Text",
  "home/.agents/plugins/p/commands/c.md": "Text",
  "home/.agents/plugins/p/agents/a.md": "---\nmodel: sonnet\n---\n",
  "home/.agents/plugins/p/.mcp.json": { near: { command: "a" }, far: { url: "https://Example.test/x" } },
};
const componentsWith = (options) => sandbox(files).load({ options }).plugins[0].components;

test.each([
  [{ discovery: { path: [] } }, "`discovery.path` is not a setting"],
  [{ formats: { nonesuch: false } }, "`formats.nonesuch` is not a setting"],
  [{ plugins: { p: { mcp: { allowEnv: "A" } } } }, "`plugins.p.mcp.allowEnv` must be a list"],
  [{ plugins: { p: { format: "nonesuch" } } }, "`plugins.p.format` must be one of agent-plugins"],
  [{ agents: { modelAliases: { a: "b" } } }, "`agents.modelAliases.a` must be a model written as provider/model"],
  [
    { plugins: { p: { configuration: { userConfig: { k: { value: "hunter2" } } } } } },
    "userConfig.k` must be text, a number",
  ],
  [[], "`options` must be an object"],
])("%j stops all loading and says why", (options, message) => {
  const { plugins, diagnostics } = sandbox(files).load({ options });
  expect(plugins).toEqual([]);
  expect(diagnostics).toEqual([
    expect.objectContaining({ severity: "error", message: expect.stringContaining(message) }),
  ]);
  expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
});

test("a bad setting has its file, line and remedy, whether or not the host passed it", () => {
  const options = { components: { skill: false } };
  const box = sandbox({
    "home/.config/opencode/opencode.json": { plugins: [{ package: "oc-agent-plugins", options }] },
  });
  const expected = {
    file: box.path("home/.config/opencode/opencode.json"),
    line: 7,
    remedy: expect.stringContaining("skills"),
  };
  expect(box.load({ options: undefined }).diagnostics).toMatchObject([expected]);
  expect(box.load({ options }).diagnostics).toMatchObject([expected]);
});

test("a plugin's switches override the global ones in both directions, and omitted ones inherit", () => {
  const { skills, commands, agents, mcp } = componentsWith({
    components: { skills: false, mcp: false, commands: { enabled: false, shellInjection: false } },
    plugins: { p: { components: { skills: true, agents: false, commands: { enabled: true } } } },
  });
  expect({ skills: skills.length, agents, mcp }).toEqual({ skills: 1, agents: [], mcp: [] });
  expect(commands).toMatchObject([{ injectionOff: true }]);
});

test("with commands off, a skill has no command either", () => {
  expect(componentsWith({ components: { commands: { enabled: false } } })).toMatchObject({
    commands: [],
    skills: [{ commandNames: [] }],
  });
});

test("a plugin's model aliases override the global ones", () => {
  const global = { agents: { modelAliases: { sonnet: "a/global" } } };
  expect(componentsWith(global).agents[0].model).toBe("a/global");
  expect(
    componentsWith({ ...global, plugins: { p: { agents: { modelAliases: { sonnet: "a/own" } } } } }).agents[0].model,
  ).toBe("a/own");
});

test.each([
  [{ allow: ["p-far"] }, ["p-far"]],
  [{ allow: [] }, []],
  [{ remoteHosts: ["example.test"] }, ["p-near", "p-far"]],
  [{ remoteHosts: ["test"] }, ["p-near"]],
])("the policy %j leaves %j", (mcp, ids) => {
  expect(componentsWith({ policy: { mcp } }).mcp.map(({ id }) => id)).toEqual(ids);
});

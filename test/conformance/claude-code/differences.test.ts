import { expect, test } from "vitest";
import { until } from "../../../scripts/host/until.ts";
import { claudePlugin, names, withClaude } from "../../installed/states.ts";
import { useHost } from "../../support/host.ts";
import { load } from "../loading.ts";
import { differences } from "./audit.ts";

// One check for each difference in the audit that no recorded case shows, under the same topic.

const host = useHost();

const manifest = (fields = {}) => ({ ".claude-plugin/plugin.json": { name: "p", ...fields } });
const markdown = (frontmatter = "", body = "Body.") => `---\ndescription: d\n${frontmatter}\n---\n${body}`;
const command = { "commands/c.md": markdown() };
const agent = (frontmatter = "") => ({ ...manifest(), "agents/a.md": markdown(frontmatter) });
const servers = (entries) => ({ ...manifest(), ".mcp.json": entries });
const remote = (fields = {}) => ({ type: "http", url: "https://example.com/mcp", ...fields });
const option = (fields = {}) => ({ type: "string", title: "t", description: "d", ...fields });
const settings = (p) => ({ plugins: { p } });
const held = ({ plugin }) =>
  Object.values(plugin.components)
    .flat()
    .filter((component) => component.held)
    .map(({ id }) => id);

const checks = {
  async "An injection in a skill"() {
    const skills = {
      "skills/covered/SKILL.md": markdown("allowed-tools: Bash(echo:*)", "Got !`echo ran`"),
      "skills/example/SKILL.md": markdown("", "Got !`echo ran`"),
    };
    const project = await host.project({ plugins: { p: { ...manifest(), ...skills } } });
    for (const name of ["p:covered", "p:example"]) await (await project.session()).command(name);
    const lastLines = project.model.requests.map(({ user }) => user.at(-1).split("\n").at(-1));
    expect(lastLines).toEqual(["Got ran", "Got !`echo ran`"]);
  },

  async "`context: fork`, `agent` and `model` in a skill that the model loads"() {
    const skill = { "skills/s/SKILL.md": markdown("context: fork") };
    const project = await host.project({ plugins: { p: { ...manifest(), ...skill } } });
    project.model.script({ tool: "skill", input: { id: "p:s" } });
    await (await project.session()).prompt("Load it.");
    expect(project.model.last().toolResults[0]).toContain("Give what follows to a subagent.\n\nBody.");
  },

  async "A manual-only skill"() {
    const skill = { "skills/s/SKILL.md": markdown("disable-model-invocation: true") };
    const project = await host.project({ plugins: { p: { ...manifest(), ...skill } } });
    project.model.script({ tool: "skill", input: { id: "p:s" } });
    const { asked } = await (await project.session()).prompt("Load it.", { answer: "once" });
    expect(asked).toMatchObject([{ action: "skill" }]);
    expect(project.model.last().toolResults.join()).toContain("Body.");
  },

  async "`allowed-tools`"() {
    const project = await host.project({
      plugins: { p: { ...manifest(), "commands/c.md": markdown("allowed-tools: Bash", "Got !`echo ran`") } },
      config: { permissions: [{ action: "shell", resource: "*", effect: "ask" }] },
    });
    project.model.script({ tool: "shell", input: { command: "echo again" } });
    const { asked } = await (await project.session()).command("p:c", "", { answer: "once" });
    expect(asked.map(({ action }) => action)).toEqual(["shell", "shell"]);
  },

  "A required option with no value"() {
    const files = {
      ...servers({ s: { command: "node", args: ["${user_config.key}"] } }),
      ...manifest({ userConfig: { key: option({ required: true }) } }),
      ...command,
      "commands/needy.md": markdown("", "${user_config.key}"),
    };
    expect(held(load(files))).toEqual(["p:needy", "p-s"]);
    expect(held(load(files, { options: settings({ configuration: { userConfig: { key: "v" } } }) }))).toEqual([]);
  },

  "A restriction that cannot be read"() {
    const loaded = load({ ...agent("tools: [Read"), "skills/s/SKILL.md": markdown("disable-model-invocation: [") });
    expect([...loaded.ids("agents"), ...loaded.ids("skills")]).toEqual([]);
    expect(loaded.outcome.errors.sort()).toEqual(["agents/a.md", "skills/s/SKILL.md"]);
  },

  async "A pattern in an agent's `tools`"() {
    const project = await host.project({ plugins: { p: agent("tools: Bash(git:*)") } });
    const calls = ["git --version", "echo ran | rev"].map((line) => ({ tool: "shell", input: { command: line } }));
    project.model.script(...calls);
    await (await project.session({ agent: "p:a" })).prompt("Run both.");
    const [matching, other] = project.model.last().toolResults;
    expect(matching).toContain("git version");
    expect(other).toMatch(/denied/i);
  },

  "Letter case in an agent's `tools`"() {
    expect(load(agent("tools: read")).plugin.components.agents[0].tools).toEqual([{ tool: "read" }]);
  },

  "An agent's `model`"() {
    const modelOf = (name, options?) => load(agent(`model: ${name}`), { options }).plugin.components.agents[0].model;
    expect(modelOf("sonnet")).toBeUndefined();
    expect(load(agent("model: sonnet")).warnings).toEqual(["agents/a.md"]);
    expect(modelOf("mock/m2")).toBe("mock/m2");
    expect(modelOf("sonnet", { agents: { modelAliases: { sonnet: "mock/m3" } } })).toBe("mock/m3");
  },

  "An agent's `isolation`"() {
    const { ids, outcome } = load(agent("isolation: worktree"));
    expect([ids("agents"), outcome.errors]).toEqual([[], ["agents/a.md"]]);
  },

  "A main agent in `settings.json`"() {
    const { ids, warnings } = load({ ...agent(), "settings.json": { agent: "a" } });
    expect([ids("agents"), warnings]).toEqual([["p:a"], ["settings.json"]]);
  },

  async "A server that is switched off"() {
    const entries = { a: { command: "node", disabled: true }, b: { command: "node", enabled: false } };
    const project = await host.project({ plugins: { p: servers(entries) } });
    expect((await project.mcp()).map(({ status }) => status.status)).toEqual(["disabled", "disabled"]);
  },

  "An unset variable in a server"() {
    const loaded = load(
      servers({ env: { command: "a", env: { A: "${UNSET}" } }, args: { command: "b", args: ["${UNSET}"] } }),
    );
    expect(loaded.config("p-env").environment).not.toHaveProperty("A");
    expect(held(loaded)).toEqual(["p-args"]);
  },

  "Environment values for a remote server"() {
    const files = servers({ s: remote({ headers: { Key: "${TOKEN}" } }) });
    const env = { TOKEN: "value" };
    expect(held(load(files, { env }))).toEqual(["p-s"]);
    const allowed = load(files, { env, options: settings({ mcp: { allowEnv: ["TOKEN"] } }) });
    expect(allowed.config("p-s").headers).toEqual({ Key: "value" });
  },

  "Servers that OpenCode cannot reach"() {
    const { outcome, diagnostics } = load({
      ...servers({
        a: remote({ type: "ws" }),
        b: remote({ type: "sse", oauth: { clientId: "id" } }),
        c: remote({ headersHelper: "print" }),
      }),
      ...manifest({ mcpServers: "./d.mcpb" }),
      "d.mcpb": "",
    });
    expect(outcome.servers).toEqual([]);
    expect(diagnostics.filter(({ cost, remedy }) => cost === "lost" && remedy)).toHaveLength(4);
  },

  "A `url` without `type`"() {
    expect(load(servers({ s: remote({ type: undefined }) })).config("p-s").type).toBe("remote");
  },

  "Two servers with one command line"() {
    expect(load(servers({ a: { command: "node" }, b: { command: "node" } })).ids("mcp")).toEqual(["p-a", "p-b"]);
  },

  "A declared path without `./`"() {
    expect(load({ ...manifest({ commands: "more" }), "more/c.md": markdown() }).ids("commands")).toEqual(["p:c"]);
  },

  "A bad entry in the manifest"() {
    const { ids } = load(
      manifest({
        version: 1,
        userConfig: { bad: option({ type: "colour" }) },
        commands: { bad: {}, good: { content: "Body." } },
        mcpServers: { bad: {}, good: { command: "node" } },
        hooks: { PreToolUse: [{ hooks: [{ type: "unknown" }] }] },
      }),
    );
    expect([...ids("commands"), ...ids("mcp")]).toEqual(["p:good", "p-good"]);
  },

  "An unmet dependency"() {
    const { ids, warnings } = load({ ...manifest({ dependencies: ["absent"] }), ...command });
    expect(ids("commands")).toEqual(["p:c"]);
    expect(warnings).toHaveLength(1);
  },

  "`strict: false` beside a manifest"() {
    const plugins = [{ name: "p", source: "./", strict: false, commands: ["./listed.md"] }];
    const marketplace = { ".claude-plugin/marketplace.json": { name: "m", plugins }, "listed.md": markdown() };
    expect(load({ ...manifest(), ...command, ...marketplace }).ids("commands")).toEqual(["p:c", "p:listed"]);
  },

  "An unlisted folder with no manifest"() {
    const files = { "skills/s/SKILL.md": markdown(), ".mcp.json": { s: { command: "node" } } };
    expect(load(files).outcome).toMatchObject({ skills: ["p:s"], servers: [] });
    expect(load({ ...files, ...command }).outcome).toMatchObject({ skills: ["p:s"], servers: ["p-s"] });
  },

  "A root `plugin.json` alone"() {
    expect(load({ "plugin.json": { name: "p" }, ...command }).plugin.status).toBe("rejected");
  },

  "Hooks and monitors"() {
    const loaded = load({
      ...manifest({ hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] } }),
      "monitors/monitors.json": [{ name: "m", command: "true", description: "d" }],
    });
    expect(held(loaded)).toEqual(["p:Stop:1", "p:m"]);
  },

  async "When a monitor starts"() {
    const monitors = [{ name: "m", command: "echo seen", when: "on-skill-invoke:s" }];
    const project = await host.project({
      plugins: { p: { ...manifest(), "monitors/monitors.json": monitors } },
      options: settings({ monitors: { trusted: true } }),
    });
    await (await project.session()).command("agent-plugins-monitors", "start");
    expect((await until("its line", () => project.model.requests[0])).user[0]).toContain("> seen");
  },

  "A style without `keep-coding-instructions`"() {
    const files = { ...manifest(), "output-styles/s.md": markdown() };
    const options = { components: { styles: { allowSystemReplacement: true } } };
    expect([held(load(files)), held(load(files, { options }))]).toEqual([["p:s"], []]);
  },

  "Language servers"() {
    const loaded = load({ ...manifest(), ".lsp.json": { go: { command: "a", extensionToLanguage: { ".go": "go" } } } });
    expect([loaded.plugin.status, held(loaded)]).toEqual(["partial", ["p:go"]]);
  },

  "An installed plugin and a project's subfolders"() {
    const box = withClaude({ p: claudePlugin("p") }, { enabledPlugins: {} });
    box.write({ "project/.claude/settings.json": { enabledPlugins: { "p@m": true } }, "project/sub/": "" });
    expect(names(box.load({ directory: box.path("project/sub") }))).toEqual(["p"]);
  },

  "An installed plugin that its marketplace has dropped or changed"() {
    const box = withClaude({ p: claudePlugin("p") });
    box.write({
      "home/.claude/plugins/known_marketplaces.json": {
        m: { source: { source: "directory" }, installLocation: box.path("m") },
      },
      "m/.claude-plugin/marketplace.json": { name: "m", plugins: [] },
    });
    expect(names(box.load())).toEqual(["p"]);
  },

  "A bad value in `enabledPlugins`"() {
    const box = withClaude(
      { p: claudePlugin("p"), q: claudePlugin("q") },
      { enabledPlugins: { "p@m": "true", "q@m": true } },
    );
    expect(names(box.load())).toEqual(["q"]);
  },
};

test.each(Object.entries(checks))("%s", (_, check) => check());

test("the audit lists exactly these", () => {
  expect(differences.filter(({ cases }) => !cases).map(({ topic }) => topic)).toEqual(Object.keys(checks));
});

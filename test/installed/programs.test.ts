// The real Claude Code and Codex write the state and say what they load from it. The adapter must agree.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { installClaudeCode, installCodex } from "../../scripts/host/install.ts";
import { runClaudeCode, runCodex } from "../../scripts/host/peers.ts";
import { sandbox } from "../catalog/sandbox.ts";
import { notices } from "../opencode/plugins.ts";
import { runCli } from "../support/cli.ts";
import { tempDir, under } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { claudePlugin, codexPlugin, ids, option, running, skill } from "./states.ts";

// Both programs list what they loaded before they need an answer, so the model may refuse.
const model = createServer((_, response) => response.writeHead(400).end("{}"));
const modelUrl = () => `http://127.0.0.1:${model.address().port}`;
beforeAll(async () => {
  installClaudeCode();
  installCodex();
  await once(model.listen(0, "127.0.0.1"), "listening");
}, 600_000);
afterAll(() => model.close());

const claudeMarketplace = (...entries) => ({
  ".claude-plugin/marketplace.json": {
    name: "cm",
    owner: { name: "o" },
    plugins: entries.map((entry) => (typeof entry === "string" ? { name: entry, source: `./${entry}` } : entry)),
  },
});
const codexMarketplace = (...names) => ({
  ".agents/plugins/marketplace.json": {
    name: "xm",
    plugins: names.map((name) => ({ name, source: { source: "local", path: `./${name}` } })),
  },
  ...Object.assign({}, ...names.map((name) => under(name, codexPlugin(name, { version: "1.9.0" })))),
});

function machine(files, variables = () => ({})) {
  const box = sandbox({ "home/": "", "other/": "", "project/sub/": "", ...files });
  const env = variables(box);
  const at = (folder) => ({ home: box.path("home"), cwd: box.path(folder), env });
  const git = (folder, ...args) =>
    execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...args], {
      cwd: box.path(folder),
      env: cleanEnvironment(box.path("home")),
      stdio: "pipe",
    });
  const commit = (folder) => {
    for (const args of [["init"], ["add", "."], ["commit", "--allow-empty", "-m", "Change"]]) git(folder, ...args);
  };
  commit("project");
  return { ...box, at, git, commit, loadIn: (folder) => box.load({ directory: box.path(folder), env }) };
}

describe("Claude Code", () => {
  const plugin = (box, folder, ...args) => runClaudeCode(["plugin", ...args], box.at(folder));

  async function expectAgreement(box, folder, skills) {
    const { env, ...where } = box.at(folder);
    const output = await runClaudeCode(["-p", "Hi", "--output-format", "stream-json", "--verbose"], {
      ...where,
      env: { ...env, ANTHROPIC_BASE_URL: modelUrl(), ANTHROPIC_API_KEY: "unused" },
    }).catch(({ stdout }) => stdout);
    const start = JSON.parse(output.split("\n").find((line) => line.includes('"subtype":"init"')));
    const catalog = box.loadIn(folder);

    expect(start.skills.filter((id) => id.includes(":")).sort()).toEqual(skills);
    expect(ids(catalog, "skills").sort()).toEqual(skills);
    const theirFolders = start.plugins.map(({ path }) => path).filter((path) => path.startsWith(box.path()));
    expect(catalog.plugins.map(({ root }) => root).sort()).toEqual(theirFolders.sort());
    const theirServers = start.mcp_servers.filter(({ status }) => status !== "disabled");
    expect(running(catalog)).toEqual(theirServers.map(({ name }) => name.split(":").slice(1).join("-")));
    expect(catalog.diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
    return catalog;
  }

  test("scopes, switches, entries and plugins among its skills", async () => {
    const box = machine({
      ...under("m/user", claudePlugin("renamed", {}, { ".mcp.json": { s: { command: "node", args: ["-e", ""] } } })),
      ...under("m/shy", claudePlugin("shy", { defaultEnabled: false })),
      ...under("m/local", claudePlugin("local")),
      "m/skills/one/SKILL.md": skill("one"),
      "m/skills/two/SKILL.md": skill("two"),
      "remote/odd/x/SKILL.md": skill("x"),
      ...under("home/.claude/skills/folder", claudePlugin("loose")),
      ...under("project/.claude/skills/team", claudePlugin("team")),
    });
    box.commit("remote");
    const root = { name: "root", source: "./", strict: false, skills: ["./skills/one"] };
    const source = { source: "url", url: pathToFileURL(box.path("remote")).href };
    box.write(
      under("m", claudeMarketplace("user", "shy", "local", root, { name: "far", source, skills: ["./odd/x"] })),
    );
    await plugin(box, "home", "marketplace", "add", box.path("m"));
    for (const name of ["user", "shy", "root"]) await plugin(box, "home", "install", `${name}@cm`);
    await plugin(box, "project", "install", "far@cm", "--scope", "project");
    await plugin(box, "project/sub", "install", "local@cm", "--scope", "local");

    await expectAgreement(box, "other", ["loose:s", "renamed:s", "root:one"]);
    await expectAgreement(box, "project", ["far:x", "local:s", "loose:s", "renamed:s", "root:one"]);

    await plugin(box, "home", "enable", "shy@cm");
    await plugin(box, "home", "disable", "loose@skills-dir");
    await plugin(box, "project", "disable", "root@cm", "--scope", "local");
    await plugin(box, "project/sub", "uninstall", "local@cm", "--scope", "local");
    // Only its dialogs write these two.
    const profile = JSON.parse(readFileSync(box.path("home/.claude.json"), "utf8"));
    const choices = { hasTrustDialogAccepted: true, disabledMcpServers: ["plugin:renamed:s"] };
    box.write({ "home/.claude.json": { ...profile, projects: { [box.path("project")]: choices } } });
    const expected = ["far:x", "renamed:s", "shy:s", "team:s"];
    expect(running(await expectAgreement(box, "project", expected))).toEqual([]);

    box.commit("project");
    box.git("project", "worktree", "add", box.path("worktree"));
    await expectAgreement(box, "worktree", expected);
  });

  test.each([
    ["user", "project"],
    ["project", "user"],
    ["project", "local"],
  ])("the first record wins: a copy in %s scope over a newer one in %s scope", async (...scopes) => {
    const box = machine({});
    const source = { source: "url", url: pathToFileURL(box.path("remote")).href };
    box.write(under("m", claudeMarketplace({ name: "p", source })));
    await plugin(box, "home", "marketplace", "add", box.path("m"));
    for (const [index, scope] of scopes.entries()) {
      box.write(under("remote", claudePlugin("p", { version: `${index + 1}.0.0` })));
      box.commit("remote");
      await plugin(box, "project", "install", "p@cm", "--scope", scope);
      await plugin(box, "project", "update", "p@cm", "--scope", scope);
    }
    const records = JSON.parse(readFileSync(box.path("home/.claude/plugins/installed_plugins.json"), "utf8"));
    expect(records.plugins["p@cm"].map(({ version }) => version)).toEqual(["1.0.0", "2.0.0"]);
    expect((await expectAgreement(box, "project", ["p:s"])).plugins).toMatchObject([{ version: "1.0.0" }]);
  });

  test("moved folders, saved options, and data that outlasts an update", async () => {
    const userConfig = {
      size: option("number"),
      tags: option("string", { multiple: true }),
      token: option("string", { sensitive: true }),
    };
    const release = (version) =>
      under(
        "remote",
        claudePlugin("p", { version, userConfig }, { "agents/g.md": "${user_config.size} ${user_config.tags}" }),
      );
    const box = machine(release("1.0.0"), ({ path }) => ({
      CLAUDE_CONFIG_DIR: path("my config"),
      CLAUDE_CODE_PLUGIN_CACHE_DIR: path("my plugins"),
    }));
    box.commit("remote");
    box.write(
      under(
        "m",
        claudeMarketplace({ name: "p", source: { source: "url", url: pathToFileURL(box.path("remote")).href } }),
      ),
    );
    await plugin(box, "home", "marketplace", "add", box.path("m"));
    await plugin(box, "home", "install", "p@cm", "--config", "size=3", "--config", "tags=a,b");
    const [before] = (await expectAgreement(box, "project", ["p:s"])).plugins;
    expect(before.components.agents[0].body).toBe("3 a,b");

    box.write(release("2.0.0"));
    box.commit("remote");
    await plugin(box, "home", "update", "p@cm");
    const [after] = (await expectAgreement(box, "project", ["p:s"])).plugins;
    expect(after).toMatchObject({ root: box.path("my plugins/cache/cm/p/2.0.0"), dataDirectory: before.dataDirectory });
  });
});

describe("Codex", () => {
  async function expectAgreement(box, folder, skills, servers) {
    const provider = ["-c", "model_provider=mock", "-c", `model_providers.mock={name="mock",base_url="${modelUrl()}"}`];
    const prompt = await runCodex([...provider, "debug", "prompt-input"], box.at(folder));
    const listed = JSON.parse(await runCodex([...provider, "mcp", "list", "--json"], box.at(folder)));
    const catalog = box.loadIn(folder);

    expect(prompt.match(/(?<=- )\w+:(?:first|second)/g) ?? []).toEqual(skills);
    expect(ids(catalog, "skills")).toEqual(skills);
    expect(listed.filter(({ enabled }) => enabled).map(({ name }) => name)).toEqual(servers);
    expect(
      running(catalog)
        .map((id) => id.split("-")[1])
        .sort(),
    ).toEqual(servers);
    expect(catalog.diagnostics.filter(({ severity }) => severity !== "info")).toEqual([]);
    return catalog;
  }

  test("switches, trusted projects, a moved home, and data that outlasts an update", async () => {
    const box = machine(
      {
        ...under("m", codexMarketplace("a", "b")),
        "m/b/.mcp.json": { mcpServers: { three: { command: "node" } } },
        "my codex/": "",
      },
      ({ path }) => ({ CODEX_HOME: path("my codex") }),
    );
    const plugin = (...args) => runCodex(["plugin", ...args], box.at("home"));
    const configure = (...lines) => appendFileSync(box.path("my codex/config.toml"), `\n${lines.join("\n")}\n`);
    await plugin("marketplace", "add", box.path("m"));
    for (const name of ["a", "b"]) await plugin("add", `${name}@xm`);
    const all = ["a:first", "a:second", "b:first", "b:second"];
    const [before] = (await expectAgreement(box, "project", all, ["one", "three", "two"])).plugins;

    box.write({ "m/a/.codex-plugin/plugin.json": { name: "a", version: "1.10.0" } });
    await plugin("add", "a@xm");
    const off = (selector) => ["[[skills.config]]", selector, "enabled = false"];
    configure('[plugins."a@xm".mcp_servers.one]', "enabled = false", ...off('name = "a:first"'));
    configure(...off('path = "plugins/cache/xm/b/1.9.0/skills/t/SKILL.md"'));
    box.write({
      "project/.codex/config.toml": ['[plugins."b@xm"]', "enabled = false", ...off('name = "a:second"')].join("\n"),
    });
    const [after] = (await expectAgreement(box, "project", ["a:second", "b:first"], ["three", "two"])).plugins;
    expect(after).toMatchObject({ version: "1.10.0", dataDirectory: before.dataDirectory });

    configure(`[projects.${JSON.stringify(box.path("project"))}]`, 'trust_level = "trusted"');
    await expectAgreement(box, "project/sub", ["a:second"], ["two"]);
    box.commit("project");
    box.git("project", "worktree", "add", box.path("worktree"));
    await expectAgreement(box, "worktree", ["a:second"], ["two"]);

    await plugin("remove", "a@xm");
    await expectAgreement(box, "other", ["b:first"], ["three"]);
    configure("[features]", "plugins = false");
    await expectAgreement(box, "other", [], []);
  });
});

describe("OpenCode", () => {
  const host = useHost({
    home: under(".cursor/plugins/local/style", {
      ".cursor-plugin/plugin.json": { name: "style" },
      "rules/r.mdc": "---\nalwaysApply: true\n---\nUse short words.",
    }),
  });

  test("loads what the three tools have, and names it to the user alone", async () => {
    const { home } = host;
    const command = { "commands/where.md": "Deploy to ${user_config.region}." };
    const marketplace = tempDir({
      ...claudeMarketplace("deploy"),
      ...under("deploy", claudePlugin("deploy", { userConfig: { region: option("string") } }, command)),
      ...codexMarketplace("notes"),
      "notes/.mcp.json": { mcpServers: { one: { command: "node" } } },
    });
    await runClaudeCode(["plugin", "install", "deploy", "--marketplace", marketplace, "--config", "region=eu"], {
      home,
    });
    await runCodex(["plugin", "marketplace", "add", marketplace], { home });
    await runCodex(["plugin", "add", "notes@xm"], { home });
    appendFileSync(
      join(home, ".codex/config.toml"),
      '[plugins."notes@xm".mcp_servers.one]\nenabled = false\n[[skills.config]]\nname = "notes:first"\nenabled = false\n',
    );

    const project = await host.project();
    const session = await project.session();
    await session.command("deploy:where");
    expect(project.model.last().user).toEqual(["Deploy to eu."]);
    expect(JSON.stringify(project.model.last().body)).toContain("Use short words.");
    const skillsOf = async (location) => (await location.skills()).map(({ id }) => id).filter((id) => id.includes(":"));
    expect(await skillsOf(project)).toEqual(["deploy:s", "notes:second"]);
    expect(await project.mcp()).toMatchObject([{ name: "notes-one", status: { status: "disabled" } }]);
    expect(await notices(session)).toEqual([
      "Agent plugins: using deploy from Claude Code; using notes from Codex; using style from Cursor. Run /agent-plugins for details.",
    ]);

    const without = await host.project({ options: { discovery: { installed: { claude: false } } } });
    expect(await skillsOf(without)).toEqual(["notes:second"]);

    const inspect = async (...paths) =>
      JSON.parse((await runCli(["inspect", "--json", ...paths], { home })).stdout).plugins;
    expect((await inspect()).map(({ installedIn }) => installedIn)).toEqual(["claude", "codex", "cursor"]);
    expect((await inspect(join(marketplace, "notes"))).map(({ installedIn }) => installedIn)).toEqual([undefined]);
  });
});

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { under, writeTree } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { allowAll, call, cursorPlugin, heldStep, notices, report, rule } from "./plugins.ts";
import { codexPlugin, remoteServer, run, sseServer, statuses, stdio, use } from "./servers.ts";

const host = useHost();
const uses = (...tools: string[]) => tools.map((tool) => use("demo-db", tool));
const unknown = expect.stringMatching(/unknown tool|not a function|not available|no tool/i);
const reconnect = async (project) => {
  for (const verb of ["disconnect", "connect"]) await project.request("POST", `/experimental/mcp/demo-db/${verb}`);
};

test.each([
  ["an allowlist on stdio", async () => codexPlugin({ db: { ...stdio, enabled_tools: ["ping"] } })],
  [
    "both lists on HTTP",
    async () =>
      codexPlugin({
        db: { url: (await remoteServer()).url, enabled_tools: ["ping", "wipe.all"], disabled_tools: ["wipe.all"] },
      }),
  ],
  [
    "a denylist behind the bridge",
    async () => codexPlugin({ db: { ...stdio, env_vars: [], disabled_tools: ["wipe.all"] } }),
  ],
  [
    "an allowlist on SSE",
    async () =>
      cursorPlugin({
        "mcp.json": { mcpServers: { db: { type: "sse", url: (await sseServer()).url, enabledTools: ["ping"] } } },
      }),
  ],
])("%s leaves a tool neither listed nor callable, also after a reconnect", async (_, plugins) => {
  const project = await host.project({ config: allowAll, plugins: await plugins() });
  for (const prepare of [statuses, reconnect]) {
    await prepare(project);
    await expect.poll(async () => (await run(project, uses("ping"))).results, { timeout: 5000 }).toEqual(["pong"]);
    const offered = JSON.stringify(project.model.last());
    expect(offered).toContain("ping");
    expect(offered).not.toMatch(/wipe/);
    const { results } = await run(project, [...uses("wipe_all"), call("demo-db_wipe_all", {})]);
    expect(results).toEqual([unknown, unknown]);
  }
});

test("a filter covers tools that come later, and no other server's", async () => {
  const project = await host.project({
    plugins: codexPlugin({ db: { ...stdio, enabled_tools: ["grow"] }, db_open: stdio }),
  });
  await run(project, [...uses("grow"), use("demo-db_open", "grow")]);
  await expect.poll(async () => (await run(project, [use("demo-db_open", "sprout")])).results).toEqual(["sprouted"]);
  expect((await run(project, uses("sprout"))).results).toEqual([unknown]);
});

test("a changed list applies on reload, though the server stays connected", async () => {
  const project = await host.project({ plugins: codexPlugin({ db: { ...stdio, disabled_tools: ["peek"] } }) });
  expect((await run(project, uses("ping", "peek"))).results).toEqual(["pong", unknown]);
  project.write(under(".agents/plugins/demo", codexPlugin({ db: { ...stdio, disabled_tools: ["ping"] } }).demo));
  await (await project.session()).command("agent-plugins", "reload");
  expect((await run(project, uses("ping", "peek"))).results).toEqual([unknown, "peeked"]);
});

test("a step that began before its tool was filtered cannot call it", async () => {
  const project = await host.project({ plugins: codexPlugin({ db: stdio }) });
  const { step, reached, release } = heldStep();
  const turn = run(project, [step]);
  await reached;
  project.write(under(".agents/plugins/demo", codexPlugin({ db: { ...stdio, disabled_tools: ["ping"] } }).demo));
  await (await project.session()).command("agent-plugins", "reload");
  release(use("demo-db", "ping"));
  expect((await turn).results).toEqual([expect.stringMatching(/does not offer|unknown tool/i)]);
});

test("a filter holds beside a server of the user's that is slow to start", async () => {
  const slow = { type: "local", command: [process.execPath, "-e", "process.stdin.resume()"] };
  const project = await host.project({
    config: { mcp: { servers: { slow } } },
    plugins: codexPlugin({ db: { ...stdio, disabled_tools: ["peek"] } }),
  });
  expect((await run(project, uses("ping", "peek"))).results).toEqual(["pong", unknown]);
});

test("a plugin's policy does not bind the user's server of that name", async () => {
  const own = { type: "local", command: [stdio.command, ...stdio.args] };
  const project = await host.project({
    config: { mcp: { servers: { "demo-db": own } } },
    plugins: codexPlugin({ db: { ...stdio, enabled_tools: [], default_tools_approval_mode: "prompt" } }),
  });
  await project.mcp();
  await expect.poll(() => run(project, uses("ping")), { timeout: 5000 }).toEqual({ results: ["pong"], asked: [] });
});

test("a hook cannot call a filtered tool", async () => {
  const hooks = ["ping", "peek"].map((tool) => ({ type: "mcp_tool", server: "db", tool }));
  const project = await host.project({
    options: { plugins: { demo: { hooks: { trusted: true } } } },
    plugins: codexPlugin(
      { db: { ...stdio, disabled_tools: ["peek"] } },
      { "hooks/hooks.json": { hooks: { UserPromptSubmit: [{ hooks }] } } },
    ),
  });
  const session = await project.session();
  await session.prompt("Go.");
  expect(JSON.stringify(project.model.last())).toContain("pong");
  expect(JSON.stringify(project.model.last())).not.toContain("peeked");
  expect((await notices(session)).join(" ") + (await report(project))).toContain("has no tool peek");
});

test("a prompting mode asks each time under allow-all, and a tool's own mode comes first", async () => {
  const project = await host.project({
    config: allowAll,
    plugins: codexPlugin({
      db: { ...stdio, default_tools_approval_mode: "prompt", tools: { ping: { approval_mode: "approve" } } },
      db_b: { ...stdio, tools: { "wipe.all": { approval_mode: "prompt" }, peek: { approval_mode: "writes" } } },
    }),
  });
  const calls = [
    ...uses("ping", "peek", "peek"),
    ...["ping", "wipe_all", "peek"].map((tool) => use("demo-db_b", tool)),
  ];
  expect(await run(project, calls, { answer: "always" })).toEqual({
    results: ["pong", "peeked", "peeked", "pong", "wiped", "peeked"],
    asked: ["demo-db_peek", "demo-db_peek", "demo-db_b_wipe_all", "demo-db_b_peek"],
  });

  project.model.script(...uses("wipe_all"));
  const session = await project.session();
  expect((await session.prompt("Go.", { answer: "reject" })).asked).toHaveLength(1);
  expect(JSON.stringify(await session.messages())).not.toContain("wiped");
});

test.each(["prompt", "approve"])("the mode %s lifts neither the user's ask nor their deny", async (mode) => {
  const project = await host.project({
    config: { permissions: [rule("demo-db_ping", "*", "ask"), rule("demo-db_peek", "*", "deny")] },
    plugins: codexPlugin({ db: { ...stdio, default_tools_approval_mode: mode } }),
  });
  expect(await run(project, uses("ping", "peek"), { answer: "once" })).toEqual({
    results: ["pong", expect.not.stringContaining("peeked")],
    asked: ["demo-db_ping"],
  });
});

test("an environment file reaches its server, and nothing else", async () => {
  const project = await host.project({
    files: { "secrets.env": '# A remark\nexport TOKEN="marker-5731"\nGREETING=filed\nRAW=${HOME}\n' },
    plugins: cursorPlugin({
      "mcp.json": {
        mcpServers: {
          db: { ...stdio, envFile: "${workspaceFolder}/secrets.env", env: { GREETING: "own", RECORD: "record.json" } },
        },
      },
    }),
  });
  await run(project, uses("ping"));
  const { env } = JSON.parse(readFileSync(project.path("record.json"), "utf8"));
  expect(env).toMatchObject({ TOKEN: "marker-5731", GREETING: "own", RAW: "${HOME}" });
  const shown = [project.model.requests, await report(project, "demo"), await project.mcp(), project.stderr()];
  expect(JSON.stringify(shown)).not.toContain("marker-5731");
});

test("the lists and modes that the user set in Codex apply, whatever the plugin exempts", async () => {
  const { demo } = codexPlugin({ db: { ...stdio, tools: { ping: { approval_mode: "approve" } } } });
  writeTree(host.home, {
    ...under(".codex/plugins/cache/m/demo/1.0.0", demo),
    ".codex/config.toml": `[plugins."demo@m"]
      enabled = true
      [plugins."demo@m".mcp_servers.db]
      disabled_tools = ["peek"]
      default_tools_approval_mode = "prompt"`,
  });
  const project = await host.project({ config: allowAll });
  const outcome = await run(project, uses("ping", "peek"), { answer: "once" });
  writeTree(host.home, { ".codex/config.toml": "" });
  expect(outcome).toEqual({ results: ["pong", unknown], asked: ["demo-db_ping"] });
});

test("a name in a tool list that the server does not have is reported, with those that it has", async () => {
  const lists = { enabled_tools: ["ping", "pnig"], disabled_tools: ["peek", "wipe_all"] };
  const project = await host.project({
    plugins: codexPlugin({ db: { ...stdio, ...lists }, right: { ...stdio, disabled_tools: ["wipe.all"] } }),
  });
  await run(project, []);
  const text = await report(project, "demo");
  expect(text).toMatch(/demo-db has no tool named pnig, wipe_all\..*It has .*wipe\.all/);
  expect(text).not.toContain("demo-right has no");
});

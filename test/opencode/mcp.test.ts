import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { tempDir } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { httpServer } from "./http-server.ts";
import { allowAll, claudePlugin, markdown, report, runAgent } from "./plugins.ts";
import { remoteServer, statuses, use } from "./servers.ts";

const host = useHost({ env: { API_TOKEN: "token-value" } });
const stdio = {
  command: process.execPath,
  args: [fileURLToPath(new URL("mcp-server.js", import.meta.url)), "--stdio"],
};
const servers = (mcpServers: object, files = {}) => claudePlugin({ ".mcp.json": { mcpServers }, ...files });

test("a cold first prompt has the tools of a slow server, started with its folder and environment", async () => {
  const dataDir = tempDir();
  const $schema = (name: string) => `https://agent-plugins.org/schemas/1.0.0/${name}.schema.json`;
  const db = {
    type: "stdio",
    command: "node",
    args: [...stdio.args, "500"],
    cwd: "${PLUGIN_DATA}/work",
    env: { GREETING: "hello" },
  };
  const project = await host.project({
    options: { storage: { dataDir } },
    plugins: {
      demo: {
        "plugin.json": { $schema: $schema("plugin"), name: "demo" },
        "mcp.json": { $schema: $schema("mcp"), mcpServers: { db } },
      },
    },
  });
  project.model.script(use("demo-db", "where"));
  await (await project.session()).prompt("Go.");
  expect(project.model.last().toolResults).toEqual([`${join(dataDir, readdirSync(dataDir)[0], "work")} hello`]);
});

test("a server that never answers holds up no prompt for good", async () => {
  const project = await host.project({
    plugins: servers({ mute: { ...stdio, args: ["-e", "process.stdin.resume()"] } }),
  });
  await (await project.session()).prompt("Go.");
  expect(project.model.requests).toHaveLength(1);
  expect(await project.request("GET", "/mcp")).toMatchObject([{ status: { status: "pending" } }]);
});

test("a remote server gets its headers, and an environment value only with consent", async () => {
  const remote = await remoteServer();
  const plugins = servers({ api: { type: "http", url: remote.url, headers: { "X-Token": "${API_TOKEN}" } } });
  expect(await statuses(await host.project({ plugins }))).toEqual({});
  expect(remote.requests).toEqual([]);

  const project = await host.project({ plugins, options: { plugins: { demo: { mcp: { allowEnv: ["API_TOKEN"] } } } } });
  project.model.script(use("demo-api", "ping"));
  await (await project.session()).prompt("Go.");
  expect(project.model.last().toolResults).toEqual(["pong"]);
  expect(remote.requests[0].headers["x-token"]).toBe("token-value");
});

test("headers do not follow a redirect to another origin", async () => {
  const target = await remoteServer();
  const first = await httpServer((_, response) => response.writeHead(307, { location: target.url }).end());
  const project = await host.project({
    plugins: servers({ api: { type: "http", url: first.url, headers: { "X-Key": "k" } } }),
  });
  expect(await statuses(project)).toEqual({ "demo-api": "failed" });
  expect(target.requests.filter(({ headers }) => headers["x-key"])).toEqual([]);
});

test("a failing server costs only itself, and is reported without its address", async () => {
  const broken = await httpServer((request, response) => response.writeHead(500).end(request.url));
  const locked = await httpServer((request, response) => response.writeHead(request.url === "/mcp" ? 401 : 404).end());
  const project = await host.project({
    options: { plugins: { demo: { mcp: { allowEnv: ["API_TOKEN"] } } } },
    plugins: servers({
      good: stdio,
      off: { ...stdio, disabled: true },
      absent: { command: "no-such-program" },
      broken: { type: "http", url: `${broken.url}/\${API_TOKEN}` },
      locked: { type: "http", url: `${locked.url}/mcp` },
    }),
  });
  expect(await statuses(project)).toEqual({
    "demo-good": "connected",
    "demo-off": "disabled",
    "demo-absent": "failed",
    "demo-broken": "failed",
    "demo-locked": "needs_auth",
  });
  const text = await report(project);
  for (const said of [
    "demo-absent failed to start",
    "demo-broken failed to connect",
    "demo-locked needs you to sign in",
    "partial",
  ]) {
    expect(text).toContain(said);
  }
  expect(text + project.stderr()).not.toMatch(/token-value|127\.0\.0\.1/);
});

test("the user's servers are never replaced or shadowed", async () => {
  const own = { type: "local", command: ["unused"], disabled: true };
  const project = await host.project({
    config: { mcp: { servers: { "demo-db": own, "demo-a.b": own } } },
    plugins: servers({ db: stdio, a_b: stdio }),
  });
  expect(await statuses(project)).toEqual({ "demo-db": "disabled", "demo-a.b": "disabled" });
  expect(await report(project)).toContain("demo-a_b is left out");
});

test("an agent's limits hold inside Code Mode", async () => {
  const agent = (limits: string) => markdown(`description: A\n${limits}`);
  const project = await host.project({
    config: allowAll,
    plugins: servers(
      { db: stdio, db_admin: stdio },
      {
        "agents/one.md": agent("tools: mcp__plugin_demo_db__ping"),
        "agents/whole.md": agent("tools: mcp__plugin_demo_db"),
        "agents/none.md": agent("disallowedTools: mcp__*"),
      },
    ),
  });
  await project.mcp();
  const calls = [
    use("demo-db", "ping"),
    use("demo-db", "where"),
    use("demo-db_admin", "ping"),
    use("opencode", "list_mcp_resources"),
  ];
  const usable = async (id: string) =>
    (await runAgent(project, id, calls)).toolResults.map((text) => !text.includes("Permission denied"));
  expect(await usable("demo:one")).toEqual([true, false, false, false]);
  expect(await usable("demo:whole")).toEqual([true, true, false, false]);
  expect(await usable("demo:none")).toEqual([false, false, false, true]);
});

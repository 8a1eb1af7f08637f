import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.ts";
import { useHost } from "../support/host.ts";
import { httpServer } from "./http-server.ts";
import { claudePlugin, named, report } from "./plugins.ts";
import { codexPlugin, run, sseServer, statuses, stdio, use } from "./servers.ts";

const host = useHost({ env: { API_TOKEN: "marker-8246", UNLISTED: "x", LANG: "C" } });
const options = { plugins: { demo: { mcp: { allowEnv: ["API_TOKEN"] } } } };
const sse = (url: string, fields = {}) => ({ type: "sse", url, headers: { "X-Token": "${API_TOKEN}" }, ...fields });
const withServers = (mcpServers: object) =>
  host.project({ options, plugins: claudePlugin({ ".mcp.json": { mcpServers } }) });
const confined = { ...stdio, env_vars: ["API_TOKEN", "UNSET"], env: { RECORD: "record.json" } };
const recordOf = (project) => JSON.parse(readFileSync(project.path("record.json"), "utf8"));
const hasProc = process.platform === "linux";
const soon = { timeout: 10_000 };

function isRunning(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("an SSE server works, with its headers on every request and a redirect within its origin", async () => {
  const server = await sseServer(
    (request, response) => request.url === "/old" && response.writeHead(307, { location: "/sse" }).end(),
  );
  const project = await withServers({ db: sse(`${server.url}/old`) });
  expect((await run(project, [use("demo-db", "ping")])).results).toEqual(["pong"]);
  expect(new Set(server.requests.map(({ headers }) => headers["x-token"]))).toEqual(new Set(["marker-8246"]));
});

test("no redirect, endpoint or sign-in takes a request to another origin", async () => {
  const other = await sseServer();
  const redirect = (response) => response.writeHead(307, { location: other.url }).end();
  const servers = {
    stream: await httpServer((_, response) => redirect(response)),
    post: await sseServer((request, response) => request.method === "POST" && redirect(response)),
    endpoint: await httpServer((_, response) =>
      response.writeHead(200, { "content-type": "text/event-stream" }).write(`event: endpoint\ndata: ${other.url}\n\n`),
    ),
    locked: await httpServer((_, response) =>
      response.writeHead(401, { "www-authenticate": `Bearer resource_metadata="${other.url}"` }).end(),
    ),
  };
  const project = await withServers(
    Object.fromEntries(Object.entries(servers).map(([name, { url }]) => [name, sse(url)])),
  );
  expect(Object.values(await statuses(project))).toEqual(Array(4).fill("failed"));
  expect(Object.values(servers).filter(({ requests }) => requests.length === 0)).toEqual([]);
  expect(other.requests).toEqual([]);
});

test("a refused post fails that call alone, without quoting the server", async () => {
  let isRefusing = false;
  const server = await sseServer(
    (request, response) => isRefusing && response.writeHead(500).end(request.headers["x-token"]),
  );
  const project = await withServers({ db: sse(server.url) });
  await run(project, []);
  isRefusing = true;
  expect((await run(project, [use("demo-db", "ping")])).results).toEqual([expect.stringContaining("did not accept")]);
  isRefusing = false;
  expect((await run(project, [use("demo-db", "ping")])).results).toEqual(["pong"]);
  expect(JSON.stringify(project.model.requests) + project.stderr()).not.toContain("marker-8246");
});

test("an SSE server that hangs or goes away costs only itself, and the first prompt does not wait it out", async () => {
  const [good, gone, mute] = [await sseServer(), await sseServer(), await httpServer(() => {})];
  const project = await withServers({
    good: sse(good.url, { timeout: 1000 }),
    gone: sse(gone.url),
    mute: sse(mute.url),
  });
  const session = await project.session();
  await session.prompt("Go.");
  expect((await project.request("GET", "/mcp")).find(({ name }) => name === "demo-mute")).toMatchObject({
    status: { status: "pending" },
  });

  await gone.hangUp();
  await expect.poll(() => report(project), soon).toContain("demo-gone failed to connect");
  const { results } = await run(project, [use("demo-good", "hang"), use("demo-good", "ping")]);
  expect(results).toEqual([expect.stringMatching(/timed? ?out/i), "pong"]);

  await project.unload();
  await expect.poll(() => mute.requests.every(({ socket }) => socket.destroyed), soon).toBe(true);
});

test("a server with `env_vars` sees only the base set and its list, whatever the project's files say", async () => {
  const project = await host.project({
    plugins: codexPlugin({ db: confined }),
    files: {
      ".env": "UNSET=from-file\nLOGNAME=from-file\n",
      "bunfig.toml": 'preload = ["./preload.js"]\n',
      "preload.js": 'require("node:fs").writeFileSync(`${__dirname}/preloaded`, "");',
    },
  });
  expect((await run(project, [use("demo-db", "ping")])).results).toEqual(["pong"]);
  const { env, cwd, ppid } = recordOf(project);
  const base = /^(?:HOME|LOGNAME|PATH|SHELL|TERM|USER|LANG|LC_ALL|TZ|TMPDIR|TMP|__CF_\w+|\w*PLUGIN_(?:ROOT|DATA))$/;
  expect(
    Object.keys(env)
      .filter((name) => !base.test(name))
      .sort(),
  ).toEqual(["API_TOKEN", "RECORD"]);
  expect(env).toMatchObject({ API_TOKEN: "marker-8246", HOME: host.home, LANG: "C" });
  expect(Object.values(env)).not.toContain("from-file");
  expect(cwd).toBe(project.directory);
  expect(existsSync(project.path("preloaded"))).toBe(false);
  if (hasProc)
    expect(readFileSync(`/proc/${ppid}/cmdline`, "utf8")).toMatch(/^[^\0]*opencode[^\0/]*\0[^\0]*bridge\.js\0$/);
});

test("a bridged server that dies or cannot start costs only itself", async () => {
  const project = await host.project({
    plugins: codexPlugin({
      good: confined,
      dying: confined,
      absent: { command: "no-such-program", env_vars: [] },
      off: { ...confined, enabled: false },
    }),
  });
  const { results } = await run(project, [use("demo-dying", "die"), use("demo-good", "ping")]);
  expect(results).toEqual([expect.stringMatching(/closed|exited/i), "pong"]);
  expect(await statuses(project)).toEqual({
    "demo-good": "connected",
    "demo-dying": "failed",
    "demo-absent": "failed",
    "demo-off": "disabled",
  });
});

test.runIf(hasProc).each([
  ["OpenCode unloads", (project) => project.unload()],
  ["the bridge is told to end", (project) => process.kill(recordOf(project).ppid, "SIGTERM")],
  ["the bridge is killed", (project) => process.kill(recordOf(project).ppid, "SIGKILL")],
])("a server that forks and ignores SIGTERM leaves nothing running when %s", async (_, end) => {
  const project = await host.project({
    plugins: codexPlugin({ db: { ...confined, args: [...stdio.args, "--stubborn"] } }),
  });
  await project.mcp();
  const { ppid, pid, child } = recordOf(project);
  expect([ppid, pid, child].filter(isRunning)).toHaveLength(3);
  await end(project);
  await expect.poll(() => [ppid, pid, child].filter(isRunning), soon).toEqual([]);
});

test.runIf(hasProc)("nor does one with a secret, whose stderr is the bridge's to read", async () => {
  const env = { RECORD: "record.json", KEY: "${user_config.token}" };
  const db = { ...stdio, args: [...stdio.args, "--stubborn"], env };
  const userConfig = { token: { type: "string", title: "t", description: "d", sensitive: true } };
  const project = await host.project({
    plugins: named("p", { ".mcp.json": { db } }, { userConfig }),
    options: { plugins: { p: { configuration: { userConfig: { token: { env: "API_TOKEN" } } } } } },
  });
  await project.mcp();
  const { ppid, pid, child } = recordOf(project);
  expect(readFileSync(`/proc/${ppid}/cmdline`, "utf8")).toContain("bridge.js");
  process.kill(ppid, "SIGKILL");
  await expect.poll(() => [pid, child].filter(isRunning), soon).toEqual([]);
});

describe("after setup", () => {
  const own = useHost();

  test("both kinds of bridge run from the copy", async () => {
    expect((await runCli(["setup"], { home: own.home })).status).toBe(0);
    const events = { type: "sse", url: (await sseServer()).url };
    const project = await own.project({
      config: { plugins: [] },
      plugins: { ...codexPlugin({ db: confined }), ...named("old", { ".mcp.json": { events } }) },
    });
    expect((await run(project, [use("demo-db", "ping"), use("old-events", "ping")])).results).toEqual(["pong", "pong"]);
    if (hasProc) expect(readFileSync(`/proc/${recordOf(project).ppid}/cmdline`, "utf8")).toContain(own.home);
  });
});

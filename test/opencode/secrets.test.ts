import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { hideSecrets } from "../../src/report/redact.ts";
import { mcpServer, on, read } from "../hooks/support.ts";
import { runCli } from "../support/cli.ts";
import { suiteDir, tempDir } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { httpServer } from "./http-server.ts";
import { call, markdown, named, notices, shell } from "./plugins.ts";
import { remoteServer, statuses, use } from "./servers.ts";

const marker = "mark3r-0f-a-s3cret";
const temporary = suiteDir();
const env = { THE_SECRET: marker, ODD_SECRET: `${marker}é+/="`, TMPDIR: temporary };
const host = useHost({ env });

function filesHolding(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => [marker, marker.replace("-", "%2D")].some((text) => readFileSync(file).includes(text)));
}

test("a secret reaches the servers and hooks that need it, and nothing else", async () => {
  const remote = await httpServer((_, response) => response.writeHead(500).end());
  const secret = "${user_config.token}";
  const { tools } = mcpServer[".mcp.json"];
  const source = tempDir({
    ".claude-plugin/plugin.json": {
      name: "p",
      userConfig: { token: { type: "string", title: "t", description: "d", sensitive: true, required: true } },
      lspServers: { go: { command: "gopls", env: { KEY: secret }, extensionToLanguage: { ".go": "go" } } },
    },
    ".mcp.json": {
      tools: {
        command: "sh",
        args: ["-c", 'echo "$KEY" > "$0"; exec "$@"', "${CLAUDE_PROJECT_DIR}/received", tools.command, ...tools.args],
        env: { KEY: secret },
      },
      failing: { command: "sh", args: ["-c", 'echo "Bad key $0" >&2; exit 1', secret] },
      encoding: { command: "sh", args: ["-c", 'echo "$0" | sed s/-/%2D/ >&2; exit 1', secret] },
      missing: { command: "absent-program", args: [secret] },
      http: { type: "http", url: `${remote.url}/http`, headers: { Authorization: secret } },
      sse: { type: "sse", url: `${remote.url}/sse`, headers: { Authorization: secret } },
    },
    "hooks/hooks.json": {
      hooks: {
        SessionStart: on(["echo Using $CLAUDE_PLUGIN_OPTION_TOKEN", { type: "command", command: secret, args: [] }]),
        PreToolUse: on("$CLAUDE_PLUGIN_OPTION_TOKEN; exit 2", "Bash"),
      },
    },
    "skills/leaky/SKILL.md": markdown("description: d", secret),
    "commands/leaky.md": markdown(`description: ${secret}`),
    "agents/leaky.md": markdown("description: d", secret),
    "output-styles/leaky.md": markdown(
      "description: d\nforce-for-plugin: true\nkeep-coding-instructions: true",
      secret,
    ),
    "workflows/flow.js": "",
  });
  const project = await host.project({
    options: { plugins: { p: { configuration: { userConfig: { token: { env: "THE_SECRET" } } } } } },
  });
  const printed = [];
  for (const words of [
    ["install", source],
    ["trust", "p", "--yes"],
    ["inspect", "--verbose"],
    ["info", "p"],
    ["doctor"],
    ["list"],
  ]) {
    for (const json of [[], ["--json"]])
      printed.push(await runCli([...words, ...json], { home: host.home, cwd: project.directory, env }));
  }

  const session = await project.session();
  project.model.script(shell("true"), call("execute", { code: 'return await tools["p-tools"].ping({})' }));
  await session.prompt("Go.");
  for (const [name, text] of [
    ["", ""],
    ["", "p"],
    ["-export", ""],
    ["-lsp", ""],
    ["-style", ""],
    ["-manage", "info p --json"],
  ]) {
    await session.command(`agent-plugins${name}`, text);
  }

  expect(project.model.last().toolResults).toEqual([expect.stringContaining("***"), expect.stringContaining("pong")]);
  expect(read(project, "received")).toBe(`${marker}\n`);
  expect(remote.requests.filter(({ headers }) => headers.authorization === marker).map(({ url }) => url)).toEqual(
    expect.arrayContaining(["/http", "/sse"]),
  );
  const seen = [
    printed,
    project.model.requests,
    await notices(session),
    await session.messages(),
    await project.commands(),
    await project.skills(),
    await project.mcp(),
    project.stderr(),
  ];
  expect(JSON.stringify(seen)).not.toContain(marker);
  expect([host.home, temporary, project.directory].flatMap(filesHolding)).toEqual([project.path("received")]);
});

test("an error page that quotes a secret reaches the model and the session without it", async () => {
  let isFailing = false;
  const { url } = await remoteServer(
    (request, response) => isFailing && response.writeHead(500).end(`Cannot POST ${request.url}`),
  );
  const at = (key) => ({ type: "http", url: `${url}/?key=${key}` });
  const servers = { option: at("${user_config.token}"), variable: at("${ODD_SECRET}") };
  const userConfig = { token: { type: "string", title: "t", description: "d", sensitive: true } };
  const project = await host.project({
    plugins: named("p", { ".mcp.json": servers }, { userConfig }),
    options: {
      plugins: {
        p: { configuration: { userConfig: { token: { env: "THE_SECRET" } } }, mcp: { allowEnv: ["ODD_SECRET"] } },
      },
    },
  });
  const session = await project.session();
  await session.prompt("Connect.");
  isFailing = true;
  const caught = 'try { await tools["p-option"].ping({}) } catch (error) { return [String(error), error.cause] }';
  project.model.script(use("p-option", "ping"), use("p-variable", "ping"), call("execute", { code: caught }));
  await session.prompt("Go.");
  expect(project.model.last().toolResults).toEqual(Array(3).fill(expect.stringContaining("key=***")));
  expect(JSON.stringify([project.model.requests, await session.messages()])).not.toContain(marker);
});

test("a secret is hidden however a URL or JSON spells it, and whole when it holds another", () => {
  const secret = 'p@ss (w*rd)/é+"\\%😀';
  const spellings = [
    secret,
    encodeURIComponent(secret),
    encodeURIComponent(secret).toLowerCase(),
    encodeURI(secret),
    new URLSearchParams({ k: secret }).toString().slice(2),
    JSON.stringify(secret).slice(1, -1),
  ];
  expect(spellings.map((text) => hideSecrets(`<${text}>`, ["p@ss (", secret]))).toEqual(Array(6).fill("<***>"));
});

test("a token that the server rejects goes to no other origin, and a server without one can still sign in", async () => {
  const other = await httpServer((_, response) => response.writeHead(404).end());
  const { url } = await httpServer((request, response) =>
    response.writeHead(401, { "www-authenticate": `Bearer resource_metadata="${other.url}${request.url}"` }).end(),
  );
  const sending = (path, token) => ({ type: "http", url: url + path, headers: { Authorization: token } });
  const servers = { keyed: sending("/keyed", "Bearer ${THE_SECRET}"), open: sending("/open", "${UNSET:-}") };
  const project = await host.project({
    plugins: named("p", { ".mcp.json": servers }),
    options: { plugins: { p: { mcp: { allowEnv: ["THE_SECRET"] } } } },
  });
  expect(await statuses(project)).toEqual({ "p-keyed": "failed", "p-open": "needs_auth" });
  expect([...new Set(other.requests.map((request) => request.url))]).toEqual(["/open"]);
});

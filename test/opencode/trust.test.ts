import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { builtCli } from "../../scripts/host/checkout.ts";
import { until } from "../../scripts/host/until.ts";
import { runCli } from "../support/cli.ts";
import { useHost } from "../support/host.ts";
import { needy, remote } from "../trust/support.ts";
import { httpServer } from "./http-server.ts";
import { allowAll, call } from "./plugins.ts";

const host = useHost({ env: { TOKEN: "token-value" } });

async function setUp(config = {}) {
  const server = await httpServer((_, response) => response.writeHead(500).end());
  const project = await host.project({ plugins: { p: needy("p", { ".mcp.json": remote(server.url) }) }, config });
  const session = await project.session();
  const command = async (name, words = "") => {
    await session.command(name, words);
    return (await session.inbox()).at(-1).payload.description;
  };
  const servers = async () => (await project.mcp()).map(({ name }) => name);
  return { server, project, session, command, servers, manage: (words) => command("agent-plugins-manage", words) };
}

test("the slash command shows, needs --yes, releases and revokes, with no model turn", async () => {
  const { server, project, manage, servers } = await setUp();
  expect(await manage("trust p")).toMatch(/guard\.sh.*"\/agent-plugins-manage trust p --yes"/s);
  expect([await servers(), server.requests]).toEqual([[], []]);

  expect(await manage("trust p --yes")).toContain("Trusted p");
  expect(await servers()).toEqual(["p-api"]);
  expect(server.requests[0].headers.authorization).toBe("Bearer token-value");
  expect(await manage("untrust p")).toContain("Took back");
  expect([await servers(), project.model.requests]).toEqual([[], []]);
});

test("--yes answers the list that was shown, and no later one", async () => {
  const { project, manage, servers } = await setUp();
  await manage("trust");
  project.write({ ".agents/plugins/p/guard.sh": "exit 1" });
  expect(await manage("trust --yes")).toContain("changed since it was shown");
  expect(await servers()).toEqual([]);
  await manage("trust");
  expect(await manage("trust --yes")).toContain("Trusted p");
});

test("consent from the CLI holds in OpenCode, until the plugin changes", async () => {
  const { project, command, servers } = await setUp();
  expect(await runCli(["trust", "--yes"], { home: host.home, cwd: project.directory })).toMatchObject({ status: 0 });
  await command("agent-plugins");
  expect(await servers()).toEqual(["p-api"]);
  project.write({ ".agents/plugins/p/guard.sh": "exit 1" });
  expect(await command("agent-plugins")).toContain("Your consent lapsed");
  expect(await servers()).toEqual([]);
});

test("the model's shell cannot grant it", async () => {
  const { project, session } = await setUp(allowAll);
  project.model.script(call("shell", { command: `"${process.execPath}" "${builtCli}" trust p --yes` }));
  await session.prompt("Go.", { answer: "once" });
  expect(project.model.last().toolResults.join()).toContain("Only the user can give consent");
});

test.each([{ action: "doctor" }, { action: "info", name: "p" }])(
  "the tool's result for %j holds neither the command nor the setting",
  async (input) => {
    const { project, session } = await setUp();
    project.model.script({ tool: "agent_plugins_manage", input }, "Done.");
    const turn = session.prompt("Go.", { answer: "once" });
    const form = await until("the question", async () => (await project.request("GET", "/form"))[0]);
    await session.request("POST", `/form/${form.id}/reply`, { answer: { q0: "Yes, run it" } });
    await turn;
    expect(project.model.last().toolResults.join()).toContain("Only the user can release this");
    expect(JSON.stringify(project.model.requests)).not.toMatch(/trust p|allowEnv|\.trusted/);
  },
);

test("the check before hooks sees an edit with no rescan, tells the user once, and prints its cost", async () => {
  const library = (size) =>
    Object.fromEntries(
      Array.from({ length: size - 5 }, (_, at) => [`lib/${Math.floor(at / 10)}/${at}.js`, "x".repeat(4000)]),
    );
  const project = await host.project({
    plugins: Object.fromEntries([50, 200, 2000].map((size) => [`p${size}`, needy(`p${size}`, library(size))])),
    config: { ...allowAll, plugins: [{ package: fileURLToPath(new URL("trust-probe", import.meta.url)) }] },
  });
  await runCli(["trust", "--yes"], { home: host.home, cwd: project.directory });
  const session = await project.session();
  const answers = async () => {
    project.model.script(call("shell", { command: "true" }), call("shell", { command: "true" }), "Done.");
    await session.prompt("Go.");
    return JSON.parse(readFileSync(project.path("answers.json"), "utf8"));
  };
  const before = await answers();
  console.table(before);
  expect(before).toMatchObject({ p50: { isTrusted: true }, p2000: { isTrusted: true } });

  project.write({ ".agents/plugins/p50/guard.sh": "exit 1" });
  expect(await answers()).toMatchObject({ p50: { isTrusted: false }, p2000: { isTrusted: true } });
  const notices = async () => (await session.inbox()).map(({ payload }) => payload.description);
  await expect.poll(notices).toEqual([expect.stringMatching(/hooks of p50 have stopped.*lapsed/)]);
});

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, delegate, markdown, report, rule, runAgent, shell } from "../opencode/plugins.ts";
import { codexPlugin, stdio, use } from "../opencode/servers.ts";
import { tempDir } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { attempt, decide, hooked, on, patch, patching, record, seen, specific } from "./support.ts";

const host = useHost();

const approve = specific("PermissionRequest", { decision: { behavior: "allow" } });
const skill = (id) => call("skill", { id });

test.each([
  ["PreToolUse", decide("allow")],
  ["PermissionRequest", approve],
])("a %s hook's allow does not start a skill that is the user's to start", async (event, command) => {
  const files = { "skills/s/SKILL.md": markdown("description: d\ndisable-model-invocation: true") };
  for (const effect of ["allow", "ask"]) {
    const config = { permissions: [rule("skill", "*", effect)] };
    const { asked } = await attempt(host, hooked({ [event]: on(command) }, { files, config }), [skill("p:s")]);
    expect(asked).toMatchObject([{ action: "skill" }]);
  }
});

test("a hook does not answer for the user when a read-only agent wants the shell", async () => {
  const options = hooked({ PermissionRequest: on(approve) });
  const reader = {
    ".cursor-plugin/plugin.json": { name: "c" },
    "agents/a.md": markdown("description: d\nreadonly: true"),
  };
  const project = await host.project({ ...options, plugins: { c: reader } });
  const { asked } = await runAgent(project, "c:a", [shell("touch new.txt")], { answer: "once" });
  expect(asked).toMatchObject([{ action: "shell" }]);
});

test("a hook hears of an approval mode's prompt once, and can refuse it but not approve it", async () => {
  const refuse = specific("PermissionRequest", { decision: { behavior: "deny", message: "Not that." } });
  const hooks = { PermissionRequest: [...on(record), ...on(approve, "mcp__.*ping"), ...on(refuse, "mcp__.*where")] };
  const plugins = codexPlugin({ db: { ...stdio, default_tools_approval_mode: "prompt" } });
  const config = { permissions: [rule("demo-db_peek", "*", "ask")] };
  const steps = ["ping", "where", "peek"].map((tool) => use("demo-db", tool));
  const { project, asked, results } = await attempt(host, { ...hooked(hooks, { config }), plugins }, steps);
  expect(asked.map(({ action }) => action)).toEqual(["demo-db_ping", "demo-db_peek"]);
  expect(results).toEqual(["pong", expect.stringContaining("Not that."), "peeked"]);
  expect(seen(project)).toHaveLength(3);
});

test("a hook's ask is the only prompt for a call that a plugin would ask about too", async () => {
  const files = { "skills/s/SKILL.md": markdown("description: d\ndisable-model-invocation: true") };
  const firstTime = `test -e asked || { touch asked; ${decide("ask")}; }`;
  const project = await host.project({
    ...hooked({ PreToolUse: [...on(decide("ask"), "Bash|Skill"), ...on(firstTime, "mcp__.*")] }, { files }),
    plugins: {
      c: { ".cursor-plugin/plugin.json": { name: "c" }, "agents/a.md": markdown("description: d\nreadonly: true") },
      d: {
        ".codex-plugin/plugin.json": { name: "d" },
        ".mcp.json": { db: { ...stdio, default_tools_approval_mode: "prompt" } },
      },
    },
  });
  const ping = use("d-db", "ping");
  project.model.script(ping, ping, skill("p:s"), delegate("c:a"), shell("touch new.txt"));
  const { asked } = await (await project.session()).prompt("Go.", { answer: "once" });
  expect(asked.map(({ action }) => action)).toEqual(["d-db_ping", "d-db_ping", "skill", "shell"]);
  expect(project.model.last().toolResults.slice(0, 2)).toEqual(["pong", "pong"]);
  expect(existsSync(project.path("new.txt"))).toBe(true);
});

test("a prompt about a path outside the project reaches the hooks", async () => {
  const outside = join(tempDir({ "a.txt": "outside" }), "a.txt");
  const { project, asked, results } = await attempt(
    host,
    hooked(
      { PermissionRequest: on([record, approve], "Read") },
      { config: { permissions: [rule("external_directory", "*", "ask")] } },
    ),
    [call("read", { path: outside })],
  );
  expect([asked, results]).toEqual([[], [expect.stringContaining("outside")]]);
  expect(seen(project)).toMatchObject([{ tool_input: { file_path: outside } }]);
});

test.each([
  ["Skill(p:s)", skill("s")],
  ["Agent(Explore)", delegate("explore")],
  ["Agent(general-purpose)", delegate("general")],
  ["Agent(p:a)", delegate("p:a")],
])("a guard on %s holds under each name of its subject", async (condition, action) => {
  const files = { "skills/s/SKILL.md": markdown("description: d"), "agents/a.md": markdown("description: d") };
  const hooks = { PreToolUse: on({ type: "command", command: decide("deny", "Guarded."), if: condition }) };
  expect((await attempt(host, hooked(hooks, { files }), [action])).results).toEqual([
    expect.stringContaining("Guarded."),
  ]);
});

test("a plugin's agent has its scoped name in every payload", async () => {
  const hooks = { PreToolUse: on(record), SubagentStart: on(record, "^p:a$"), SubagentStop: on(record) };
  const project = await host.project(hooked(hooks, { files: { "agents/a.md": markdown("description: d") } }));
  await runAgent(project, "p:a", [shell("true")]);
  expect(seen(project).map((each) => each.agent_type ?? each.tool_input.subagent_type)).toEqual(Array(4).fill("p:a"));
});

test("the model of an agent hook, which no hook guards, can only read", async () => {
  const hooks = { UserPromptSubmit: on({ type: "agent", prompt: "Judge." }) };
  const { project } = await attempt(host, hooked(hooks), [shell("touch new.txt"), '{"ok": true}']);
  expect(project.model.requests[0].body.tools.map((tool) => tool.function.name).sort()).toEqual([
    "glob",
    "grep",
    "read",
  ]);
  expect(existsSync(project.path("new.txt"))).toBe(false);
});

test("a patch that fails because it cannot be read is no fault of the adapter's", async () => {
  const hooks = { PostToolUseFailure: on(record), PostToolBatch: on(record) };
  const { project } = await attempt(host, hooked(hooks), [patch("nonsense")], { session: patching });
  expect(await report(project, "p")).not.toContain("Could not");
  expect(project.stderr()).not.toContain("Could not");
});

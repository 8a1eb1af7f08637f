import { mkdirSync } from "node:fs";
import { expect, test } from "vitest";
import { read, reply, seen } from "../hooks/support.ts";
import { useHost } from "../support/host.ts";
import { allowAll, call, delegate, markdown, runAgent, shell } from "./plugins.ts";

const host = useHost();
const options = { plugins: { c: { hooks: { trusted: true } } } };
const record = { bash: 'cat >> "$COPILOT_PROJECT_DIR/seen.jsonl"' };

function plugin(files) {
  return host.project({
    plugins: { c: { ".plugin/plugin.json": { name: "c" }, ...files } },
    config: allowAll,
    options,
  });
}

function hooked(hooks) {
  return plugin({ "hooks.json": { version: 1, hooks } });
}

test("an .agent.md agent keeps to its tools, and a manual one is the user's alone", async () => {
  const project = await plugin({
    "agents/look.agent.md": markdown(
      "name: The Looker\ndescription: Looks\ntools: [read, search/codebase]",
      "You look.",
    ),
    "agents/manual.agent.md": markdown("description: Manual\ndisable-model-invocation: true", "You wait."),
  });
  const { system, tools } = await runAgent(project, "c:look", []);
  expect(system).toMatch(/^You look/);
  expect(Object.keys(tools).sort()).toEqual(["glob", "grep", "read"]);

  project.model.script(delegate("c:manual"), "Done.");
  await (await project.session()).prompt("Go.");
  expect(project.model.requests.some((request) => request.system.includes("You wait."))).toBe(false);
  expect((await project.agents()).find(({ id }) => id === "c:manual")).toMatchObject({ mode: "primary" });
});

test("an event's spelling picks its payload", async () => {
  const project = await hooked({
    preToolUse: [
      { ...record, matcher: "create" },
      { bash: "exit 1", matcher: "reat" },
    ],
    PostToolUse: [record],
  });
  project.model.script(call("write", { path: "a.txt", content: "x" }), "Done.");
  await (await project.session()).prompt("Go.");

  const input = { path: project.path("a.txt"), file_text: "x" };
  expect(seen(project)).toEqual([
    {
      sessionId: expect.any(String),
      timestamp: expect.any(Number),
      cwd: project.directory,
      toolName: "create",
      toolArgs: input,
    },
    {
      hook_event_name: "PostToolUse",
      session_id: expect.any(String),
      timestamp: expect.any(String),
      cwd: project.directory,
      tool_name: "Write",
      tool_input: input,
      tool_result: { result_type: "success", text_result_for_llm: expect.any(String) },
    },
  ]);
});

test("a hook runs in the plugin or in its own directory, with its variables", async () => {
  const project = await hooked({
    sessionStart: [
      { bash: 'pwd > "$COPILOT_PROJECT_DIR/usual"' },
      { bash: "echo $WHERE > own", cwd: "sub", env: { WHERE: "${PLUGIN_ROOT}" } },
    ],
  });
  mkdirSync(project.path("sub"));
  project.model.script("Done.");
  await (await project.session()).prompt("Go.");
  const root = `${project.path(".agents/plugins/c")}\n`;
  expect([read(project, "usual"), read(project, "sub/own")]).toEqual([root, root]);
});

test.each([
  ["any failure denies", { bash: "exit 1" }, "Blocked"],
  ["a reply denies", { bash: reply({ permissionDecision: "deny", permissionDecisionReason: "Not now." }) }, "Not now."],
  ["a reply changes the input", { bash: reply({ modifiedArgs: { command: "echo changed" } }) }, "changed"],
  ["a timeout lets the call run", { bash: "sleep 60", timeoutSec: 0.2 }, "ran"],
])("before a tool, %s", async (_, handler, result) => {
  const project = await hooked({ preToolUse: [handler] });
  project.model.script(shell("echo ran"), "Done.");
  await (await project.session()).prompt("Go.");
  expect(project.model.last().toolResults).toEqual([expect.stringContaining(result)]);
});

test.each([
  ["a reply continues", `grep -q '"stop_hook_active":true' || ${reply({ decision: "block", reason: "More." })}`, 2],
  ["status 2 does not continue", "exit 2", 1],
])("at the end, %s the turn", async (_, bash, requests) => {
  const project = await hooked({ agentStop: [{ bash }] });
  project.model.script("Done.", "Done again.");
  await (await project.session()).prompt("Go.");
  expect(project.model.requests).toHaveLength(requests);
});

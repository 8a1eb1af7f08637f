import { describe, expect, test } from "vitest";
import { allowAll, call, delegate, rule, shell } from "../opencode/plugins.ts";
import { executable } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import {
  attempt,
  everything,
  hooked,
  mcpServer,
  on,
  patch,
  patching,
  read,
  record,
  reply,
  seen,
  specific,
} from "./support.ts";

const host = useHost();

const ping = call("execute", { code: 'return await tools["p-tools"].ping({})' });
const edit = call("edit", { path: "a.txt", oldString: "one", newString: "two" });
const projectFiles = { "a.txt": "one\n" };

describe("Codex", () => {
  const codex = (hooks, rest) => hooked(hooks, { format: "codex", projectFiles, ...rest });

  test("a patch arrives whole, and an edit as a patch", async () => {
    const options = codex({ PreToolUse: on(record, "^Edit$") });
    const two = patch("*** Add File: b", "+b", "*** Add File: c", "+c");
    expect(seen((await attempt(host, options, [two], { session: patching })).project)).toMatchObject([
      { tool_name: "apply_patch", tool_input: { command: two.input.patchText }, model: "gpt-5" },
    ]);
    const { project } = await attempt(host, options, [edit]);
    expect(seen(project)[0].tool_input.command).toBe(
      patch(`*** Update File: ${project.path("a.txt")}`, "@@", "-one", "+two").input.patchText,
    );
  });

  test("a rewritten patch goes back into the edit", async () => {
    const { patchText } = patch("*** Update File: a.txt", "@@", "-one", "+three").input;
    const answer = JSON.stringify({
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "allow",
        updatedInput: { command: patchText },
      },
    });
    const { project } = await attempt(
      host,
      codex({ PreToolUse: on('cat "$PLUGIN_ROOT/answer"') }, { files: { answer } }),
      [edit],
    );
    expect(read(project, "a.txt")).toBe("three\n");
  });

  test("a block after a tool takes the result's place, and a failure's JSON is not read", async () => {
    const block = reply({ decision: "block", reason: "Feedback." });
    const { results } = await attempt(host, codex({ PreToolUse: on(`${block}; exit 1`), PostToolUse: on(block) }), [
      shell("exit 3"),
    ]);
    expect(results).toEqual(["Feedback."]);
  });
});

describe("Cursor", () => {
  const log = { command: 'cat >> "$CURSOR_PROJECT_DIR/seen.jsonl"' };
  const cursor = (hooks, rest) => hooked(hooks, { format: "cursor", projectFiles, config: allowAll, ...rest });

  test("its shell, read, edit and MCP events have their own payloads", async () => {
    const events = [
      "beforeShellExecution",
      "afterShellExecution",
      "beforeReadFile",
      "afterFileEdit",
      "beforeMCPExecution",
      "afterMCPExecution",
      "afterAgentResponse",
      "stop",
    ];
    const options = cursor(Object.fromEntries(events.map((event) => [event, [log]])), { files: mcpServer });
    const { project, session } = await attempt(host, options, [
      shell("echo hi"),
      call("read", { path: "a.txt" }),
      edit,
      ping,
      "Bye.",
    ]);
    const file_path = project.path("a.txt");
    expect(seen(project).map(({ hook_event_name }) => hook_event_name)).toEqual(events);
    expect(seen(project)).toMatchObject([
      {
        command: "echo hi",
        cwd: project.directory,
        conversation_id: session.id,
        workspace_roots: [project.directory],
        model: "m1",
      },
      { output: expect.stringContaining("hi"), duration: expect.any(Number) },
      { file_path, content: "one\n" },
      { file_path, edits: [{ old_string: "one", new_string: "two" }] },
      { tool_name: "ping", tool_input: "{}", mcp_server_name: "tools" },
      { result_json: expect.stringContaining("pong") },
      { text: "Bye." },
      { status: "completed", loop_count: 0 },
    ]);
  });

  test("a relative script runs from the plugin, a matcher tests the command, and rubbish blocks", async () => {
    const files = { "hooks/no.sh": executable(reply({ permission: "deny", agent_message: "No deleting." })) };
    const hooks = {
      beforeShellExecution: [
        { command: "./hooks/no.sh", matcher: "^rm " },
        { command: "echo rubbish", matcher: "^ls" },
        { command: "exit 1", matcher: "^pwd", failClosed: true },
        { command: "exit 1" },
      ],
    };
    const { results } = await attempt(host, cursor(hooks, { files }), ["rm a.txt", "ls", "pwd", "echo ran"].map(shell));
    expect(results).toEqual(
      ["No deleting.", "not JSON", "status 1", "ran"].map((text) => expect.stringContaining(text)),
    );
  });

  test("its `allow` lifts no prompt", async () => {
    const options = cursor(
      { beforeShellExecution: [{ command: reply({ permission: "allow" }) }] },
      { config: { permissions: [rule("shell", "*", "ask")] } },
    );
    expect((await attempt(host, options, [shell("echo hi")])).asked).toHaveLength(1);
  });

  test("start context and variables, a denied subagent, and follow-ups up to the hook's limit", async () => {
    const hooks = {
      sessionStart: [{ command: reply({ additional_context: "START", env: { SET: "by start" } }) }],
      subagentStart: [{ command: reply({ permission: "deny", user_message: "No helpers." }) }],
      stop: [{ command: 'echo "{\\"followup_message\\": \\"Again, $SET.\\"}"', loop_limit: 2 }],
    };
    const { project, results } = await attempt(host, cursor(hooks), [delegate("general")]);
    expect(results[0]).toContain("No helpers.");
    expect(everything(project.model.last())).toContain("START");
    expect(project.model.last().user).toEqual(["Go.", "Again, by start.", "Again, by start."]);
  });

  test("Claude Code's events run in that dialect", async () => {
    const files = {
      "deny.sh": specific("PreToolUse", { permissionDecision: "deny", permissionDecisionReason: "Borrowed." }),
    };
    const { results } = await attempt(
      host,
      cursor({ PreToolUse: on("sh ${CURSOR_PLUGIN_ROOT}/deny.sh", "Bash") }, { files }),
      [shell("echo hi")],
    );
    expect(results[0]).toContain("Borrowed.");
  });
});

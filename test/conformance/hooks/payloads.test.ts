// One plugin meets the same turn in its vendor's program and in OpenCode. Every difference must be listed here.
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { installClaudeCode, installCodex } from "../../../scripts/host/install.ts";
import { patch, patching } from "../../hooks/support.ts";
import { call, shell } from "../../opencode/plugins.ts";
import { useHost } from "../../support/host.ts";
import { differences, eventsOf } from "./differences.ts";
import { inClaudeCode, inCodex, inOpenCode } from "./programs.ts";

const host = useHost();
beforeAll(() => void [installClaudeCode(), installCodex()], 600_000);

const events = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop", "SessionEnd"];
const commands = ["echo hi", "true", "printf '\\n  a \\n\\n'", "echo warning >&2", "echo no; exit 3"];
const ping = call("execute", { code: 'return await tools["p-my-tools"].ping({})' });

/** OpenCode calls MCP tools from a script, which the vendors lack. */
function withoutScripts(run) {
  const isKept = ({ tool_name }) => tool_name !== "execute";
  const records = run.records.filter(({ stdin }) => isKept(stdin));
  for (const { stdin } of records) stdin.tool_calls &&= stdin.tool_calls.filter(isKept);
  return { ...run, records };
}

function expectOnly(listed, theirs, ours) {
  expect(eventsOf(ours)).toEqual(eventsOf(theirs));
  const found = differences(theirs, ours);
  expect(found.filter((line) => !listed.some((pattern) => pattern.test(line)))).toEqual([]);
  expect(listed.filter((pattern) => !found.some((line) => pattern.test(line)))).toEqual([]);
}

test("Claude Code's hooks get the same input, environment and directory", async () => {
  const turn = {
    format: "claude",
    events: [...events, "PostToolUseFailure", "PostToolBatch", "SubagentStart", "SubagentStop"],
  };
  const task = { description: "d", prompt: "Look." };
  const theirs = await inClaudeCode({
    ...turn,
    steps: (project) => [
      ...commands.map((command) => call("Bash", { command })),
      call("Write", { file_path: join(project, "new.txt"), content: "new\n" }),
      call("Read", { file_path: join(project, "none.txt") }),
      call("Read", { file_path: join(project, "old.txt"), offset: 2, limit: 1 }),
      call("Read", { file_path: join(project, "old.txt") }),
      call("Edit", { file_path: join(project, "old.txt"), old_string: "one", new_string: "three" }),
      call("Write", { file_path: join(project, "old.txt"), content: "new\n" }),
      call("mcp__plugin_p_my-tools__ping", {}),
      call("Agent", { ...task, subagent_type: "general-purpose", run_in_background: false }),
      call("Bash", { command: "echo inside" }),
      "Seen.",
    ],
  });
  const ours = await inOpenCode(host, {
    ...turn,
    steps: () => [
      ...commands.map((command) => shell(command)),
      call("write", { path: "new.txt", content: "new\n" }),
      call("read", { path: "none.txt" }),
      call("read", { path: "old.txt", offset: 2, limit: 1 }),
      call("read", { path: "old.txt" }),
      call("edit", { path: "old.txt", oldString: "one", newString: "three" }),
      call("write", { path: "old.txt", content: "new\n" }),
      ping,
      call("subagent", { ...task, agent: "general", background: false }),
      shell("echo inside"),
      "Seen.",
    ],
  });

  const listed = [
    // They describe the vendor's own process.
    /: env\.(AI_AGENT|CLAUDE_PID|COREPACK_ENABLE_AUTO_PIN|NoDefaultCurrentDirectoryInExePath) is missing/,
    /: env\.CLAUDE_CODE_(ENTRYPOINT|SESSION_ATTENDED|(CHILD|MESSAGING|PERSONS|STARTER)_\w+) is missing/,
    /: (effort\.level|env\.CLAUDE_EFFORT|context_window\.context_window_size) is missing/,
    // The vendor sends it at some starts, though not at this one.
    /^SessionStart: model is extra/,
    // The vendor fills in the default.
    /tool_input\.replace_all is missing/,
    /^PostToolUse (Edit|Write): tool_response\.(originalFile|structuredPatch\.0\.\S+) is missing/,
    /^PostToolUse Read: tool_response\.file\.(numLines|totalLines) is missing/,
    /^PostToolUse Agent: tool_response\.(?!status|prompt|agentId|agentType|content)\S+ is missing/,
    // OpenCode words these itself.
    /^PostToolUse Agent: tool_response\.content\.0\.text is "<subagent .*Seen\./,
    /^PostToolUseFailure Read: error is "/,
    /^PostToolBatch: tool_calls\.0\.tool_response is "/,
    /^PostToolBatch: tool_calls\.0\.tool_response(\.0\.\w+ is missing| is extra)/,
  ];
  expectOnly(listed, theirs, withoutScripts(ours));
});

test("Codex's hooks get the same input, environment and directory", async () => {
  const turn = { format: "codex", events };
  const patches = [
    patch("*** Add File: new.txt", "+new", "*** Update File: old.txt", "@@", "-one", "+three"),
    patch("*** Update File: old.txt", "@@", "-absent", "+four"),
  ];
  const theirs = await inCodex({
    ...turn,
    steps: () => [
      ...commands.map((cmd) => call("exec_command", { cmd, login: false })),
      ...patches.map(({ input }) => call("apply_patch", input.patchText)),
      { ...call("ping", {}), namespace: "mcp__my_tools" },
    ],
  });
  const steps = () => [...commands.map((command) => shell(command)), ...patches, ping];
  const ours = await inOpenCode(host, { ...turn, steps }, patching);

  // Its launcher sets these.
  expectOnly([/: env\.CODEX_MANAGED_\w+ is missing/], theirs, withoutScripts(ours));
});

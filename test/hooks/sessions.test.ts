import { existsSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { installOpenCode } from "../../scripts/host/install.ts";
import { delegate, markdown, notices, shell } from "../opencode/plugins.ts";
import { run } from "../support/cli.ts";
import { executable } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { everything, hooked, isRunning, occurrences, on, read, record, reply, seen, specific } from "./support.ts";

const host = useHost();

const summary = "## Objective\nCarry on.";
const compact = async (session) => {
  await session.request("POST", "/compact", {});
  await session.wait();
};

test("a bootstrap's context is there once, survives compaction, stays out of subagents and keeps the prefix", async () => {
  const files = {
    "hooks/start": executable(`${record}\n${specific("SessionStart", { additionalContext: "BOOTSTRAP" })}\n`),
  };
  const project = await host.project(
    hooked({ SessionStart: on("${CLAUDE_PLUGIN_ROOT}/hooks/start", "startup|clear|compact") }, { files }),
  );
  const session = await project.session();
  project.model.script("One.", delegate("general"), "Child.", "Two.", summary);
  await session.prompt("First.");
  await session.prompt("Second.");
  const [first, second, child, third] = project.model.requests;
  expect([first, second, child, third].map((request) => occurrences("BOOTSTRAP", request))).toEqual([1, 1, 0, 1]);
  expect(third.body.messages.slice(0, first.body.messages.length)).toEqual(first.body.messages);

  await compact(session);
  await session.prompt("Third.");
  expect(occurrences("BOOTSTRAP", project.model.last())).toBe(1);
  expect(seen(project).map(({ source }) => source)).toEqual(["startup", "compact"]);
});

test("context for after a compaction is in the next request and the ones after it", async () => {
  const hooks = {
    SessionStart: on("echo AFTER", "compact"),
    PreCompact: on(record, "manual"),
    PostCompact: on(record),
  };
  const project = await host.project(hooked(hooks));
  const session = await project.session();
  project.model.script("One.", summary);
  await session.prompt("First.");
  await compact(session);
  await session.prompt("Second.");
  await session.prompt("Third.");
  expect(project.model.requests.map((request) => occurrences("AFTER", request))).toEqual([0, 0, 1, 1]);
  await expect
    .poll(() => seen(project))
    .toMatchObject([
      { hook_event_name: "PreCompact", trigger: "manual" },
      { compact_summary: expect.stringContaining("Carry on") },
    ]);
});

test("a hook can block a compaction", async () => {
  const project = await host.project(hooked({ PreCompact: on("echo Not now >&2; exit 2") }));
  const session = await project.session();
  await session.prompt("First.");
  await compact(session);
  expect(project.model.requests).toHaveLength(1);
  await expect.poll(() => notices(session)).toContain("PreCompact hook of p: Not now");
});

test("after a reload a session resumes, and its end comes with deletion or unloading", async () => {
  const project = await host.project(
    hooked({ SessionStart: on(record), SessionEnd: on(`${record}; cp "$(tail -1 seen.jsonl | cut -d'"' -f8)" kept`) }),
  );
  const session = await project.session();
  await session.prompt("First.");
  await project.unload();
  await session.prompt("Second.");
  await session.request("DELETE", "");
  await expect
    .poll(() => seen(project).map(({ source, reason }) => source ?? reason))
    .toEqual(["startup", "other", "resume", "other"]);
  await expect.poll(() => seen(project).filter(({ transcript_path }) => existsSync(transcript_path))).toEqual([]);
  expect(read(project, "kept")).toContain("Second.");
});

test("a prompt hook adds context that stays with its message, or blocks it", async () => {
  const script = "if grep -q secret; then echo No secrets >&2; exit 2; fi; echo EXTRA";
  const project = await host.project(hooked({ UserPromptSubmit: on(script) }));
  const session = await project.session();
  project.model.script(delegate("general"));
  await session.prompt("First.");
  await expect(session.prompt("My secret.")).rejects.toThrow();
  await session.prompt("Second.");
  expect(project.model.requests.map((request) => occurrences("EXTRA", request))).toEqual([1, 0, 1, 2]);
  expect(everything(project.model.last())).not.toContain("secret.");
  expect(await notices(session)).toEqual(["Your prompt was not sent. UserPromptSubmit hook of p: No secrets"]);
});

test("the environment file and the session's id reach the shell of that session", async () => {
  const project = await host.project(
    hooked({ SessionStart: on('echo "export MINE=\\"$CLAUDE_CODE_SESSION_ID x\\"" >> "$CLAUDE_ENV_FILE"') }),
  );
  for (const session of [await project.session(), await project.session()]) {
    project.model.script(shell('echo "$MINE,$CLAUDE_CODE_SESSION_ID,$CLAUDECODE"'));
    await session.prompt("Go.");
    expect(project.model.last().toolResults[0].trim()).toBe(`${session.id} x,${session.id},`);
  }
});

test("subagents have start and stop hooks of their own", async () => {
  const again = `if ${record}; ! grep -q '"stop_hook_active":true' seen.jsonl; then ${reply({ decision: "block", reason: "Once more." })}; fi`;
  const hooks = {
    SubagentStart: on(specific("SubagentStart", { additionalContext: "BRIEF" }), "general-purpose"),
    SubagentStop: on(again),
  };
  const project = await host.project(hooked(hooks));
  const session = await project.session();
  project.model.script(delegate("general"), "Draft.", "Final.");
  await session.prompt("Go.");
  expect(project.model.requests.map((request) => occurrences("BRIEF", request))).toEqual([0, 1, 1, 0]);
  expect(project.model.last().toolResults[0]).toContain("Final.");
  const [first] = seen(project);
  expect(first).toMatchObject({
    session_id: session.id,
    agent_type: "general-purpose",
    last_assistant_message: "Draft.",
  });
  expect(statSync(first.agent_transcript_path).mode & 0o777).toBe(0o600);
});

const loop = hooked(
  {
    Stop: on('bash "${CLAUDE_PLUGIN_ROOT}/stop.sh"'),
    UserPromptExpansion: on(record, "^p:loop$"),
    UserPromptSubmit: on(record),
  },
  {
    files: {
      "commands/loop.md": markdown("description: d", '```!\n"${CLAUDE_PLUGIN_ROOT}/setup.sh" $ARGUMENTS\n```\nWork.'),
      "setup.sh": executable('#!/bin/sh\necho "$CLAUDE_CODE_SESSION_ID" > session; echo "$1" > phrase\n'),
      "stop.sh": `input=$(cat)
        case $input in *"$(cat session)"*) ;; *) exit 0;; esac
        grep '"role":"assistant"' "$(echo "$input" | cut -d'"' -f8)" | tail -1 | grep -q "$(cat phrase)" && exit 0
        ${reply({ decision: "block", reason: "Keep going.", systemMessage: "Looping" })}`,
    },
  },
);

test("a loop plugin continues the turn until its phrase appears", async () => {
  const project = await host.project(loop);
  const session = await project.session();
  project.model.script("No.", "Not yet.", "It is ALL DONE.", "Too far.");
  await session.command("p:loop", '"ALL DONE"');
  await expect.poll(() => notices(session)).toContain("p: Looping");
  expect(project.model.requests.map((request) => occurrences("Keep going.", request))).toEqual([0, 1, 2]);
  expect(seen(project)).toMatchObject([
    { command_name: "p:loop", command_args: '"ALL DONE"' },
    { prompt: '/p:loop "ALL DONE"' },
  ]);
});

test("it loops and ends under opencode run too", async () => {
  const project = await host.project(loop);
  project.write({ phrase: "ALL DONE", session: "ses_" });
  project.model.script("No.", "It is ALL DONE.", "Too far.");
  const env = cleanEnvironment(host.home);
  const { status, stdout } = await run(
    installOpenCode(),
    ["run", "--standalone", "--title", "t", "Go."],
    project.directory,
    env,
  );
  expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringMatching(/No\..*ALL DONE/s) });
  expect(project.model.requests).toHaveLength(2);
});

test.each([
  ["the vendor's cap", {}, 8],
  ["the user's", { stopLimit: 2 }, 2],
])("a hook that always blocks stops at %s, and says so", async (_, hooks, limit) => {
  const project = await host.project(hooked({ Stop: on("exit 2") }, { settings: { hooks } }));
  const session = await project.session();
  await session.prompt("Go.");
  await expect.poll(async () => (await notices(session)).join()).toContain(`limit of ${limit} continued turns`);
  expect(project.model.requests).toHaveLength(limit + 1);
  await session.prompt("Again.");
  expect(project.model.requests).toHaveLength(2 * (limit + 1));
});

test("an interrupt ends a stop hook, and the turn with it", async () => {
  const project = await host.project(hooked({ Stop: on("echo $$ > pid; sleep 100; exit 2") }));
  const session = await project.session();
  const turn = session.prompt("Go.");
  await expect.poll(() => read(project, "pid")).not.toBe("");
  await session.request("POST", "/interrupt");
  await turn;
  await expect.poll(() => isRunning(project, "pid")).toBe(false);
  expect([project.model.requests.length, await session.inbox()]).toEqual([1, []]);
});

test("the hooks in a skill's frontmatter count from its invocation, and `once` holds", async () => {
  const frontmatter = `description: d\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{ type: command, command: "echo Careful >&2; exit 2", once: true }]`;
  const project = await host.project(hooked({}, { files: { "skills/s/SKILL.md": markdown(frontmatter) } }));
  project.model.script(
    shell("echo one"),
    { tool: "skill", input: { id: "p:s" } },
    shell("echo two"),
    shell("echo three"),
  );
  await (await project.session()).prompt("Go.");
  expect(project.model.last().toolResults).toEqual([
    expect.stringContaining("one"),
    expect.any(String),
    expect.stringContaining("Careful"),
    expect.stringContaining("three"),
  ]);
});

test("hooks hear of a permission prompt, a failed turn, another model and a changed file", async () => {
  const hooks = {
    Notification: on(record, "permission_prompt"),
    StopFailure: on(record),
    PostModelSwitch: on(record),
    FileChanged: on(record, "^\\.env$"),
  };
  const project = await host.project(
    hooked(hooks, { config: { permissions: [{ action: "shell", resource: "*", effect: "ask" }] } }),
  );
  const session = await project.session();
  const last = () => seen(project).at(-1);
  project.model.script(shell("echo hi"));
  await session.prompt("Go.", { answer: "once" });
  await expect.poll(last).toMatchObject({ notification_type: "permission_prompt" });
  project.write({ ".env": "A=1" });
  await expect.poll(last).toMatchObject({ file_path: project.path(".env"), event: "change" });
  await session.request("POST", "/model", { model: { providerID: "mock", id: "absent" } });
  await expect.poll(last).toMatchObject({ from_model: "m1", to_model: "absent" });
  await session.prompt("Fail.");
  await expect.poll(last).toMatchObject({ hook_event_name: "StopFailure" });
});

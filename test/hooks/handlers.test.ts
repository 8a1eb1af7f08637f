import { existsSync } from "node:fs";
import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { httpServer } from "../opencode/http-server.ts";
import { call, notices, report, shell } from "../opencode/plugins.ts";
import { useHost } from "../support/host.ts";
import {
  attempt,
  decide,
  everything,
  hooked,
  isRunning,
  mcpServer,
  on,
  read,
  record,
  reply,
  seen,
  specific,
} from "./support.ts";

const host = useHost({ env: { TOKEN: "s3cret", OTHER: "other" }, home: { ".bashrc": "echo from bashrc\n" } });

const command = (text, fields = {}) => ({ type: "command", command: text, ...fields });

describe("a hook that misbehaves", () => {
  const faults = [
    ["crashes", command("kill -SEGV $$")],
    ["is missing", command("./absent")],
    ["names a missing program", command("absent-program", { args: [] })],
    ["hangs", command("trap '' TERM; sleep 100", { timeout: 0.3 })],
    ["floods", command("yes")],
    ["prints rubbish", command("head -c 5000 /dev/urandom | tr -d '{'; exit 1")],
    ["prints broken JSON", command("echo '{\"decision\":'")],
    ["answers another event", command(specific("Stop", { permissionDecision: "deny" }))],
  ];

  test.each(faults)("%s: the tool runs and keeps its result, and the user hears once", async (_, handler) => {
    const { session, project } = await attempt(host, hooked({ PreToolUse: on(handler) }), [
      shell("echo ran"),
      shell("echo ran"),
    ]);
    expect(project.model.last().toolResults.map((text) => text.trim())).toEqual(["ran", "ran"]);
    await expect.poll(() => notices(session)).toEqual([expect.stringContaining("The PreToolUse hook of p ")]);
  });

  test("blocks the tool when it asks to fail closed", async () => {
    for (const [, handler] of faults.slice(0, 4)) {
      expect((await attempt(host, hooked({ PreToolUse: on({ ...handler, onFailure: "block" }) }))).result).toContain(
        "PreToolUse hook of p: It ",
      );
    }
  });

  test("at any other event costs nothing", async () => {
    const events = ["SessionStart", "UserPromptSubmit", "PostToolUse", "PostToolBatch", "Stop"];
    const handlers = faults.filter(([name]) => name !== "floods").map(([, handler]) => handler);
    const { project, result } = await attempt(
      host,
      hooked(Object.fromEntries(events.map((event) => [event, on(handlers)]))),
    );
    expect([result.trim(), project.model.requests.length]).toEqual(["ran", 2]);
  });

  test("may ignore a large input, and leaves no child behind", async () => {
    const write = call("write", { path: "big", content: "x".repeat(2_000_000) });
    const { project } = await attempt(host, hooked({ PreToolUse: on("sleep 100 & echo $! > pid") }), [write]);
    expect([read(project, "big").length, isRunning(project, "pid")]).toEqual([2_000_000, false]);
  });

  test("is heard on status 2 whatever it prints, and on status 1 if its JSON is valid", async () => {
    for (const text of [`${decide("allow")}; echo Stop. >&2; exit 2`, `${decide("deny", "Stop.")}; exit 1`]) {
      expect((await attempt(host, hooked({ PreToolUse: on(text) }))).result).toContain("Stop.");
    }
  });
});

test.each([
  ["an interrupt", (_, session) => session.request("POST", "/interrupt")],
  ["a rescan", (project) => report(project)],
])("%s ends a running guard, and its call does not go ahead", async (_, end) => {
  const project = await host.project(hooked({ PreToolUse: on("sleep 100 & echo $! > pid; wait") }));
  const session = await project.session();
  project.model.script(shell("touch ran"));
  await session.request("POST", "/prompt", { text: "Go." });
  await expect.poll(() => read(project, "pid")).not.toBe("");
  await end(project, session);
  await expect.poll(() => isRunning(project, "pid")).toBe(false);
  await session.wait();
  expect(existsSync(project.path("ran"))).toBe(false);
});

test("unloading ends a guard that a call waits for, and the call does not run", async () => {
  const project = await host.project(hooked({ PreToolUse: on("echo $$ > pid; sleep 100") }));
  project.model.script(shell("echo ran > ran"));
  await (await project.session()).request("POST", "/prompt", { text: "Go." });
  await expect.poll(() => read(project, "pid")).not.toBe("");
  const unloaded = project.unload();
  await expect.poll(() => isRunning(project, "pid")).toBe(false);
  await unloaded;
  expect(read(project, "ran")).toBe("");
});

test("unloading ends a hook that is still at work in the background", async () => {
  const { project } = await attempt(
    host,
    hooked({ PreToolUse: on(command("sleep 100 & echo $! > pid; wait", { async: true })) }),
  );
  await expect.poll(() => read(project, "pid")).not.toBe("");
  await project.unload();
  await expect.poll(() => isRunning(project, "pid")).toBe(false);
});

test("a process gets its vendor's variables and options, and never the server's password", async () => {
  const manifest = { userConfig: { key: { type: "string", title: "t", description: "d", sensitive: true } } };
  const settings = { configuration: { userConfig: { key: { env: "TOKEN" } } } };
  const handlers = [
    "env > env; ls $CLAUDE_PLUGIN_ROOT > ls; ls -d ${CLAUDE_PLUGIN_DATA}",
    command("touch", { args: ["${user_config.key} $(x)"] }),
  ];
  const { project } = await attempt(host, hooked({ SessionStart: on(handlers) }, { manifest, settings }));
  expect(read(project, "env")).toContain(`CLAUDE_PLUGIN_ROOT=${project.path(".agents/plugins/my plugin")}\n`);
  expect(read(project, "env")).toContain("CLAUDE_PLUGIN_OPTION_KEY=s3cret\n");
  expect(read(project, "env")).not.toMatch(new RegExp(`${project.server.password}|CURSOR`));
  expect([read(project, "ls"), existsSync(project.path("s3cret $(x)"))]).toEqual(["hooks\n", true]);
  expect(everything(project.model.last())).toContain("agent-plugins/p-v1-");
  expect(everything(project.model.last()) + (await report(project))).not.toMatch(/s3cret|bashrc/);
});

test("identical handlers run once, and others at the same time", async () => {
  const meet = (mine, theirs) => `touch ${mine}; until [ -e ${theirs} ]; do sleep 0.02; done`;
  const { project } = await attempt(
    host,
    hooked({ PreToolUse: [...on([record, meet("a", "b")], "Bash"), ...on([record, meet("b", "a")], "*")] }),
  );
  expect(seen(project)).toHaveLength(1);
});

describe("an http hook", () => {
  const options = (url, allowEnv) =>
    hooked(
      {
        PreToolUse: on({
          type: "http",
          url,
          headers: { Authorization: "Bearer $TOKEN", "X-Other": "[${OTHER}]" },
          allowedEnvVars: ["TOKEN"],
        }),
      },
      { settings: { mcp: { allowEnv } } },
    );

  test("gets the payload and only the variables that it lists and the user allows", async () => {
    const requests = [];
    const { url } = await httpServer(async (request, response) => {
      requests.push({ ...request.headers, body: await json(request) });
      response.end(JSON.stringify({ decision: "block", reason: "Remote says no." }));
    });
    expect((await attempt(host, options(url, []))).result).toContain("ran");
    expect((await attempt(host, options(url, ["TOKEN"]))).result).toContain("Remote says no.");
    expect(requests).toMatchObject([{ authorization: "Bearer s3cret", "x-other": "[]", body: { tool_name: "Bash" } }]);
  });

  test("follows no redirect", async () => {
    const paths = [];
    const { url } = await httpServer((request, response) => {
      paths.push(request.url);
      response.writeHead(307, { location: "/elsewhere" }).end(JSON.stringify({ decision: "block" }));
    });
    expect((await attempt(host, options(url, ["TOKEN"]))).result).toContain("ran");
    expect(paths).toHaveLength(1);
  });
});

test.each(["prompt", "agent"])("a %s hook asks a model, and no hook runs for that", async (type) => {
  const hooks = {
    PreToolUse: on({ type, prompt: "Is this safe? $ARGUMENTS" }),
    UserPromptSubmit: on(record),
    SubagentStop: on(record),
  };
  const { project, result } = await attempt(host, hooked(hooks), [
    shell("echo ran"),
    '```json\n{"ok": false, "reason": "Unsafe."}\n```',
  ]);
  expect(project.model.requests[1].user.at(-1)).toMatch(/Is this safe\? \{.*"command":"echo ran"/);
  expect(result).toContain("Unsafe.");
  expect(seen(project)).toHaveLength(1);
});

test("an mcp_tool hook's output is its reply", async () => {
  const project = await host.project(
    hooked(
      { UserPromptSubmit: on({ type: "mcp_tool", server: "plugin:p:tools", tool: "ping" }) },
      { files: mcpServer },
    ),
  );
  await (await project.session()).prompt("Go.");
  expect(project.model.last().user.join()).toContain("pong");
});

test("a background hook blocks nothing, and its context comes with the next message", async () => {
  const late = `until [ -e go ]; do sleep 0.02; done; ${reply({ systemMessage: "Checked", decision: "block", hookSpecificOutput: { hookEventName: "PreToolUse", additionalContext: "LATE" } })}`;
  const { project, session, result } = await attempt(host, hooked({ PreToolUse: on(command(late, { async: true })) }));
  project.write({ go: "" });
  await expect.poll(() => notices(session)).toEqual(["p: Checked"]);
  await session.prompt("Next.");
  expect([result.trim(), project.model.requests.length, project.model.last().user.at(-1)]).toEqual([
    "ran",
    3,
    expect.stringContaining("LATE"),
  ]);
});

test("a background hook that may wake the model does so on status 2", async () => {
  const { project } = await attempt(
    host,
    hooked({
      PostToolUse: on(
        command("until [ -e go ]; do sleep 0.02; done; echo Found a bug >&2; exit 2", { asyncRewake: true }),
      ),
    }),
  );
  project.write({ go: "" });
  await expect.poll(() => project.model.last().user.at(-1)).toContain("Found a bug");
});

import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { allowAll, call, markdown, notices, rule, runAgent, shell } from "../opencode/plugins.ts";
import { useHost } from "../support/host.ts";
import {
  attempt,
  decide,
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

/** Has the model make the calls in turn, and returns what came of them. */
const rewrite = (updatedInput) => specific("PreToolUse", { updatedInput });
const existing = { "old.txt": "one\ntwo\nthree\n" };
const script = (code) => call("execute", { code });
const ping = script('return await tools["p-tools"].ping({})');
const twoFiles = patch("*** Add File: new.txt", "+fresh", "*** Update File: old.txt", "@@", " one", "-two", "+2");

describe.each([
  ["the shell", "Bash", shell("touch new.txt")],
  ["a write", "Write|Edit", call("write", { path: "new.txt", content: "x" })],
  ["a patch", "Write|Edit", twoFiles, patching],
])("%s", (_, matcher, action, session) => {
  const guard = (command, config = allowAll) =>
    hooked({ PreToolUse: on(command, matcher) }, { projectFiles: existing, config });

  test("is denied with a reason that the model sees", async () => {
    const { project, results } = await attempt(host, guard([decide("allow"), decide("deny", "Not today.")]), [action], {
      session,
    });
    expect(results[0]).toContain("PreToolUse hook of p: Not today.");
    expect(existsSync(project.path("new.txt"))).toBe(false);
  });

  test.each(["once", "reject"])("is asked about once, even under allow-all, and %s holds", async (answer) => {
    const {
      project,
      asked,
      session: used,
    } = await attempt(host, guard(decide("ask", "Sure?")), [action], { session, answer });
    expect([asked.length, existsSync(project.path("new.txt"))]).toEqual([1, answer === "once"]);
    expect(await notices(used)).toEqual(["PreToolUse hook of p: Sure?"]);
  });

  test.each(["ask", "deny"])("when a hook allows it and the user's rule says %s", async (effect) => {
    const config = { permissions: [rule("shell", "touch *", effect), rule("edit", "new.txt", effect)] };
    const { project, asked } = await attempt(host, guard(decide("allow"), config), [action], { session });
    expect([asked.length, existsSync(project.path("new.txt"))]).toEqual([0, effect === "ask"]);
  });
});

test("a call that OpenCode would not evaluate is still asked about", async () => {
  const { asked } = await attempt(host, hooked({ PreToolUse: on(decide("ask")) }), [shell("FOO=1")]);
  expect(asked).toMatchObject([{ action: "shell", resources: ["FOO=1"] }]);
});

test("a new input is used, keeps the keys that the hook never saw, and meets the user's rules", async () => {
  const hooks = {
    PreToolUse: [
      ...on({ type: "command", command: rewrite({ command: "pwd" }), if: "Bash(echo *)" }, "Bash"),
      ...on({ type: "command", command: rewrite({ command: "rm old.txt" }), if: "Bash(ls:*)" }, "Bash"),
      ...on(rewrite({ file_path: "old.txt", old_string: "two", new_string: "HOOK" }), "Edit"),
    ],
  };
  const options = hooked(hooks, {
    projectFiles: { ...existing, "sub/": "" },
    config: { permissions: [rule("shell", "rm *", "deny")] },
  });
  const calls = [
    call("shell", { command: "true && A=1 echo hi", workdir: "sub" }),
    shell("ls -l"),
    shell("printf mine"),
    call("edit", { path: "old.txt", oldString: "one", newString: "1" }),
  ];
  const { project, results } = await attempt(host, options, calls);
  expect(results.slice(0, 3)).toEqual([
    expect.stringContaining(project.path("sub")),
    expect.stringMatching(/denied/i),
    expect.stringContaining("mine"),
  ]);
  expect(read(project, "old.txt")).toBe("one\nHOOK\nthree\n");
});

test("a hook's rewrite or allow does not lift an agent's limits", async () => {
  const hooks = {
    PreToolUse: on(
      specific("PreToolUse", { permissionDecision: "allow", updatedInput: { command: "touch new.txt" } }),
      "Bash",
    ),
  };
  const project = await host.project(
    hooked(hooks, { files: { "agents/a.md": markdown("description: d\ntools: Bash(git:*)") } }),
  );
  expect((await runAgent(project, "p:a", [shell("git status")])).toolResults[0]).toContain("Permission denied");
});

describe("a patch", () => {
  const guard = (command, matcher = "Write|Edit") =>
    hooked(
      { PreToolUse: on(command, matcher) },
      { projectFiles: { ...existing, "gone.txt": "x\n", "from.txt": "x\n" } },
    );

  test("is one call for each file", async () => {
    const all = patch(
      "*** Add File: new.txt",
      "+fresh",
      "*** Update File: old.txt",
      "@@",
      "-one",
      "+1",
      "@@",
      "-three",
      "+3",
      "*** Delete File: gone.txt",
      "*** Update File: from.txt",
      "*** Move to: to.txt",
      "@@",
      "-x",
      "+y",
    );
    const { project } = await attempt(host, guard(record), [all], { session: patching });
    const edit = (name, old_string, new_string) => ({
      tool_name: "Edit",
      tool_input: { file_path: project.path(name), old_string, new_string },
    });
    expect(seen(project)).toMatchObject([
      { tool_name: "Write", tool_input: { file_path: project.path("new.txt"), content: "fresh\n" } },
      edit("old.txt", "one\nthree", "1\n3"),
      edit("gone.txt", "", ""),
      edit("from.txt", "x", "y"),
      edit("to.txt", "x", "y"),
    ]);
    expect(read(project, "to.txt")).toBe("y\n");
  });

  test("is stopped whole by a deny of one file", async () => {
    const { project } = await attempt(host, guard("! grep -q old.txt || exit 2"), [twoFiles], { session: patching });
    expect([read(project, "new.txt"), read(project, "old.txt")]).toEqual(["", existing["old.txt"]]);
  });

  test("takes a new input for each file", async () => {
    const code =
      'const i = JSON.parse(require("fs").readFileSync(0)).tool_input; for (const k of ["content", "new_string"]) i[k] &&= i[k].toUpperCase(); console.log(JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", updatedInput: i } }))';
    const { project } = await attempt(
      host,
      guard({ type: "command", command: process.execPath, args: ["-e", code] }),
      [twoFiles],
      { session: patching },
    );
    expect([read(project, "new.txt"), read(project, "old.txt")]).toEqual(["FRESH\n", "ONE\n2\nthree\n"]);
  });

  test("is blocked when it cannot be read, or a new input cannot be applied", async () => {
    const unreadable = patch("*** Update File: old.txt", "@@", "-one", "+1", " *** Add File: new.txt", "+hidden");
    const { project, results } = await attempt(
      host,
      guard(rewrite({ file_path: "old.txt" }), "Edit"),
      [unreadable, twoFiles],
      { session: patching },
    );
    expect(results).toEqual([expect.stringContaining("cannot read it"), expect.stringContaining("cannot be applied")]);
    expect(read(project, "new.txt")).toBe("");
  });
});

describe("inside Code Mode", () => {
  const guard = (hooks) => hooked(hooks, { files: mcpServer, config: allowAll });

  test("an MCP call is seen under the vendor's name, and can be denied", async () => {
    const { project, results } = await attempt(
      host,
      guard({ PreToolUse: [...on(record), ...on(decide("deny", "No pings."), "mcp__plugin_p_tools__ping")] }),
      [ping],
    );
    expect(seen(project).map(({ tool_name }) => tool_name)).toEqual(["execute", "mcp__plugin_p_tools__ping"]);
    expect(results[0]).toContain("No pings.");
  });

  test("it can be asked about, rewritten, and have its result replaced", async () => {
    const hooks = {
      PreToolUse: on(specific("PreToolUse", { permissionDecision: "ask", updatedInput: { by: "hook" } }), "mcp__.*"),
      PostToolUse: on(
        [record, specific("PostToolUse", { updatedToolOutput: [{ type: "text", text: "swapped" }] })],
        "mcp__.*",
      ),
    };
    const { project, asked, results } = await attempt(host, guard(hooks), [ping]);
    expect(asked).toMatchObject([{ action: "p-tools_ping" }]);
    expect(seen(project)).toMatchObject([
      { tool_input: { by: "hook" }, tool_response: [{ type: "text", text: "pong" }] },
    ]);
    expect(results).toEqual([expect.stringContaining("swapped")]);
  });

  test("fetch meets the hooks on web fetches", async () => {
    const project = await host.project(guard({ PreToolUse: on(decide("deny", "Offline."), "WebFetch") }));
    project.model.script(script(`return (await fetch("${project.server.url}")).status`));
    await (await project.session()).prompt("Go.");
    expect(project.model.last().toolResults[0]).toContain("Offline.");
  });
});

test("a permission request is answered by a hook", async () => {
  const answer = (decision) => specific("PermissionRequest", { decision });
  const command = `if grep -q good; then ${answer({ behavior: "allow" })}; else ${answer({ behavior: "deny", message: "Bad." })}; fi`;
  const hooks = { PermissionRequest: on(command, "Bash"), PermissionDenied: on(record) };
  const { project, asked, results } = await attempt(
    host,
    hooked(hooks, { config: { permissions: [rule("shell", "*", "ask")] } }),
    [shell("echo good"), shell("echo other")],
  );
  expect([asked, results]).toEqual([[], [expect.stringContaining("good"), expect.stringContaining("Bad.")]]);
  expect(seen(project)).toMatchObject([{ tool_input: { command: "echo other" } }]);
});

test("after a tool, feedback and context reach the model beside its result, which a hook may replace", async () => {
  const hooks = {
    PostToolUse: [
      ...on("echo Lint it >&2; exit 2", "Write"),
      ...on(specific("PostToolUse", { updatedToolOutput: { stdout: "[hidden]" } }), "Bash"),
    ],
    PostToolUseFailure: on([record, specific("PostToolUseFailure", { additionalContext: "HINT" })]),
    PostToolBatch: on("grep -o tool_use_id >> batches"),
  };
  const calls = [
    [call("write", { path: "a", content: "x" }), shell("echo s3'c'ret")],
    shell("exit 3"),
    call("read", { path: "absent" }),
  ];
  const { project, results } = await attempt(host, hooked(hooks), calls);
  expect(results.slice(0, 2)).toEqual([expect.stringMatching(/created|wrote/i), "[hidden]"]);
  expect(everything(project.model.last())).toMatch(/Lint it.*HINT.*HINT/);
  expect(everything(project.model.last())).not.toContain("s3cret");
  expect(seen(project)).toMatchObject([
    { tool_name: "Bash", error: expect.stringMatching(/^Exit code 3/) },
    { tool_name: "Read" },
  ]);
  expect(read(project, "batches").trim().split("\n")).toHaveLength(4);
});

test("`continue: false` ends the turn after the tool, and keeps its result", async () => {
  const { project, session } = await attempt(
    host,
    hooked({ PostToolUse: on(reply({ continue: false, stopReason: "Enough." })) }),
    [shell("echo kept")],
  );
  await expect.poll(async () => (await notices(session)).join()).toContain("Enough.");
  expect(project.model.requests).toHaveLength(1);
  await session.prompt("Next.");
  expect(project.model.last().toolResults[0]).toContain("kept");
});

import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { Session } from "../../scripts/host/session.ts";
import { call, delegate, markdown, notices, shell } from "../opencode/plugins.ts";
import { useHost } from "../support/host.ts";
import { everything, hooked, occurrences, on, read, record, reply, seen, specific } from "./support.ts";

const host = useHost();

async function start(options, ...steps) {
  const project = await host.project(options);
  project.model.script(...steps);
  return { project, session: await project.session() };
}

const guarding = markdown(
  'description: d\nhooks:\n  PreToolUse:\n    - matcher: Bash\n      hooks: [{ type: command, command: "echo Careful >&2; exit 2" }]',
);

test.each([
  ["the model", (project, session) => project.model.script(call("skill", { id: "s" })) ?? session.prompt("Go.")],
  ["the user", (_, session) => session.command("p:s")],
])("the guard of a skill that %s started holds in a fork and after a reload", async (_, invoke) => {
  const { project, session } = await start(hooked({}, { files: { "skills/s/SKILL.md": guarding } }));
  const resultIn = async (each) => {
    project.model.script(shell("echo ran"));
    await each.prompt("Go on.");
    return project.model.last().toolResults.at(-1);
  };
  await invoke(project, session);
  const fork = new Session(project, (await session.request("POST", "/fork", {})).id);
  expect(await resultIn(fork)).toContain("Careful");
  await project.unload();
  expect(await resultIn(session)).toContain("Careful");
  expect(await resultIn(await project.session())).toContain("ran");
});

test("a fork has the start context once", async () => {
  const { project, session } = await start(hooked({ SessionStart: on("echo BOOTSTRAP") }));
  await session.prompt("Go.");
  await new Session(project, (await session.request("POST", "/fork", {})).id).prompt("Go on.");
  expect(occurrences("BOOTSTRAP", project.model.last())).toBe(1);
});

test("a command that runs in a child session meets the prompt's guards", async () => {
  const files = { "skills/s/SKILL.md": markdown("description: d\ncontext: fork") };
  const { project, session } = await start(hooked({ UserPromptSubmit: on("! grep -q secret || exit 2") }, { files }));
  await expect(session.command("p:s", "my secret")).rejects.toThrow();
  expect(project.model.requests).toEqual([]);
});

test("a batch's context stays where it was given", async () => {
  const once = `[ -e given ] || { touch given; ${specific("PostToolBatch", { additionalContext: "BATCH" })}; }`;
  const { project, session } = await start(
    hooked({ PostToolBatch: on(once) }),
    [shell("true"), shell(":")],
    shell("true"),
  );
  await session.prompt("Go.");
  await session.prompt("Next.");
  const { requests } = project.model;
  expect(requests.map((request) => occurrences("BATCH", request))).toEqual([0, 1, 1, 1]);
  expect(requests[3].body.messages.slice(0, requests[1].body.messages.length)).toEqual(requests[1].body.messages);
});

test("a queued prompt does not undo `continue: false`", async () => {
  const { project, session } = await start(
    hooked({ PreToolUse: on(reply({ continue: false })) }),
    shell("touch started; until [ -e go ]; do sleep 0.02; done"),
    shell("touch ran"),
  );
  await session.request("POST", "/prompt", { text: "Go." });
  await expect.poll(() => existsSync(project.path("started"))).toBe(true);
  await session.request("POST", "/prompt", { text: "Later.", delivery: "queue" });
  project.write({ go: "" });
  await session.wait();
  expect(existsSync(project.path("ran"))).toBe(false);
});

test("a hook that cannot end the turn is not said to have", async () => {
  const { session } = await start(hooked({ SessionStart: on(reply({ continue: false, stopReason: "Unwell." })) }));
  await session.prompt("Go.");
  await expect.poll(() => notices(session)).toEqual(["The SessionStart hook of p cannot end the turn. Unwell."]);
});

test("a background stop hook that always wakes the model stops at the limit", async () => {
  const hooks = { Stop: on({ type: "command", command: "sleep 0.1; exit 2", asyncRewake: true }) };
  const { project, session } = await start(hooked(hooks, { settings: { hooks: { stopLimit: 2 } } }));
  await session.prompt("Go.");
  await expect.poll(async () => (await notices(session)).join()).toContain("limit of 2 continued turns");
  expect(project.model.requests).toHaveLength(3);
});

test("an interrupted hook is no fault of the adapter's", async () => {
  const { project, session } = await start(hooked({ PostToolBatch: on("echo $$ > pid; sleep 100") }), shell("true"));
  await session.request("POST", "/prompt", { text: "Go." });
  await expect.poll(() => read(project, "pid")).not.toBe("");
  await session.request("POST", "/interrupt");
  await session.prompt("Next.");
  expect(project.stderr()).not.toContain("Could not");
});

test("instructions count as loaded only when a file of them is", async () => {
  const hooks = {
    InstructionsLoaded: on(record),
    SubagentStart: on(specific("SubagentStart", { additionalContext: "x" })),
  };
  const { project, session } = await start(hooked(hooks), delegate("general"));
  await session.prompt("Go.");
  project.write({ "AGENTS.md": "Be brief." });
  await project.unload();
  expect(seen(project)).toEqual([]);
  project.model.script(delegate("general"));
  await (await project.session()).prompt("Go.");
  await expect.poll(() => seen(project)).toHaveLength(1);
});

test("a file hook that names no file does not set itself off", async () => {
  const { project, session } = await start(hooked({ FileChanged: [...on(record), ...on("touch heard", "a.txt")] }));
  await session.prompt("Go.");
  project.write({ "a.txt": "" });
  await expect.poll(() => existsSync(project.path("heard"))).toBe(true);
  expect(seen(project)).toEqual([]);
});

test("a session that has moved away is no longer heard by the hooks it left", async () => {
  const { project, session } = await start(hooked({ CwdChanged: on(record), SessionEnd: on(record) }));
  const other = await host.project();
  await session.prompt("Go.");
  await session.request("POST", "/move", { directory: other.directory });
  await expect.poll(() => seen(project)).toMatchObject([{ new_cwd: other.directory }]);
  await sleep(200);
  await project.unload();
  expect(seen(project)).toHaveLength(1);
});

test("each model switch starts from the one before", async () => {
  const { project, session } = await start(hooked({ PostModelSwitch: on(record) }));
  await session.prompt("Go.");
  for (const id of ["m2", "m3"]) {
    await session.request("POST", "/model", { model: { providerID: "mock", id } });
    await expect.poll(() => seen(project).at(-1)?.to_model).toBe(id);
  }
  expect(seen(project).map(({ from_model }) => from_model)).toEqual(["m1", "m2"]);
});

test("the user's own command gets nothing from another session that ran the same text", async () => {
  const command = 'echo "[$MINE]" >> out';
  const { project, session } = await start(hooked({ SessionStart: on('echo export MINE=x >> "$CLAUDE_ENV_FILE"') }), [
    shell(command),
    shell(command),
  ]);
  await session.prompt("Go.");
  await (await project.session()).request("POST", "/shell", { command });
  await expect.poll(() => read(project, "out")).toBe("[x]\n[x]\n[]\n");
});

test("a call of the management tool reaches the hooks before and after it under its own name", async () => {
  const hooks = { PreToolUse: on(record), PostToolUse: on(record) };
  const { project, session } = await start(hooked(hooks), call("agent_plugins_manage", { action: "list" }));
  const turn = session.prompt("Go.", { answer: "once" });
  await expect.poll(() => project.request("GET", "/form")).toHaveLength(1);
  const [form] = await project.request("GET", "/form");
  await session.request("POST", `/form/${form.id}/reply`, { answer: { q0: "No" } });
  await turn;
  expect(seen(project).map(({ tool_name }) => tool_name)).toEqual(Array(2).fill("agent_plugins_manage"));
});

test("after a compaction in mid-turn, start context is in each request once", async () => {
  const hooks = { SessionStart: on("echo AFTER", "compact"), PreCompact: on(record) };
  const { project, session } = await start(hooked(hooks));
  const config = JSON.parse(read(project, "opencode.json"));
  config.providers.mock.models.m1 = { limit: { context: 40_000, output: 1000 } };
  await project.unload();
  project.write({ "opencode.json": config });
  const steps = [...Array(4).fill(shell("seq 9000 | tr '\\n' ,")), shell("true"), shell("true")];
  const step = ({ body }) =>
    /## Objective/.test(JSON.stringify(body.messages.at(-1))) && seen(project).length > 0
      ? "## Objective\nCarry on."
      : (steps.shift() ?? "Done.");
  project.model.script(...Array(12).fill(step));
  await session.prompt("Go.");
  expect(seen(project)[0]).toMatchObject({ trigger: "auto" });
  expect(project.model.requests.map((request) => occurrences("AFTER", request)).join("")).toMatch(/^0+11+$/);
});

test("a blocked first prompt fails its turn with the reason, and nothing of it reaches a model", async () => {
  const hooks = {
    UserPromptSubmit: on("! grep -q secret || { echo Too private >&2; exit 2; }"),
    StopFailure: on(record),
  };
  const project = await host.project(hooked(hooks, { projectFiles: { "a.txt": "secret" } }));
  const session = await project.session({ title: undefined });
  await session.prompt("My secret.", { files: [{ uri: pathToFileURL(project.path("a.txt")).href }] });
  expect((await session.messages()).at(-1).error.message).toContain("UserPromptSubmit hook of p: Too private");
  await expect.poll(() => session.info()).toMatchObject({ title: "Blocked prompt" });
  expect([project.model.requests, await notices(session)]).toEqual([[], ["You wrote:\nMy secret."]]);
  await session.prompt("Hello.");
  expect(everything(project.model.last()) + project.stderr()).not.toContain("My secret");
  expect([project.model.last().user, seen(project)]).toEqual([["Blocked prompt", "Hello."], []]);
});

test("a stop hook that always objects is ended after 100 continuations, though the model keeps using tools", async () => {
  const round = [...Array(6).fill("Done."), shell("true")];
  const { project, session } = await start(
    hooked({ Stop: on("echo >> stops; exit 2") }),
    ...Array(20).fill(round).flat(),
  );
  await session.prompt("Go.");
  expect(read(project, "stops")).toHaveLength(1 + 100);
  await expect.poll(() => notices(session)).toEqual([expect.stringMatching(/limit of 100 .*hooks\.stopLimit/)]);
}, 300_000);

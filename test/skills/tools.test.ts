import { existsSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { until } from "../../scripts/host/until.ts";
import { decide, hooked, on, record, seen, specific } from "../hooks/support.ts";
import { allowAll, call, cursorPlugin, markdown, named, rule, runAgent } from "../opencode/plugins.ts";
import { executable } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { echoed, hostileArguments, kit, manual, skill, unreadable } from "./support.ts";

const host = useHost({
  home: { ".claude/skills/team/deep/SKILL.md": skill("From home"), ".claude/skills/team/deep/a.md": "AT HOME" },
});
const read = (path, skill = "kit:tool") => call("read_skill_file", { skill, path });
const run = (script, args, skill = "kit:tool") => call("run_skill_script", { skill, script, args });
const containing = (...texts) => texts.map((text) => expect.stringContaining(text));

async function results(project, calls, options) {
  project.model.script(...calls);
  const { asked } = await (await project.session()).prompt("Go.", options);
  return { asked, texts: project.model.last().toolResults };
}

test("a skill's text files can be read, and nothing else", async () => {
  const project = await host.project({ plugins: kit });
  const absolute = project.path(".agents/plugins/kit/skills/tool/inside");
  const good = [read("docs/my notes é.md", "tool"), read(absolute), read("a.md", "deep")];
  const bad = [
    ...unreadable.map(([path]) => read(path)),
    read("a", "kit:tol"),
    call("read_skill_file", { skill: "tool" }),
  ];
  const { asked, texts } = await results(project, [[...good, ...bad]]);
  expect(asked).toEqual([]);
  expect(texts).toEqual(
    containing(
      "Second",
      "Second",
      "AT HOME",
      ...unreadable.map(([, error]) => error),
      "Did you mean",
      "path is required",
    ),
  );
});

test("a script gets its arguments as they are, and each way to fail is named", async () => {
  const project = await host.project({ plugins: kit });
  const { texts } = await results(project, [
    [
      run("bin/args", hostileArguments),
      run("bin/env"),
      run("bin/fail"),
      run("plain.sh"),
      run("bin/crlf"),
      run("/bin/sh"),
      run("bin/args", [{}]),
      run("bin/flood"),
    ],
  ]);
  expect(texts).toEqual([
    echoed,
    expect.stringContaining(`${project.directory}||ses_`),
    "The script failed with exit code 3.\nout\nerr",
    ...containing(
      "is not executable",
      "ends in CRLF",
      "leads outside",
      "args must be a list",
      "truncated at the limit",
    ),
  ]);
  expect(texts.at(-1).length).toBeLessThan(21_000);
  expect(existsSync(project.path("ran"))).toBe(false);
});

test("an interrupt ends a script", async () => {
  const project = await host.project({ plugins: kit });
  project.model.script(run("bin/hang"));
  const session = await project.session();
  const turn = session.prompt("Go.");
  const pid = await until(
    "the script",
    async () => existsSync(project.path("pid")) && Number(readFileSync(project.path("pid"))),
  );
  await session.request("POST", "/interrupt", {});
  await turn;
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"), 10_000);
});

test("the user's read and shell rules hold", async () => {
  const permissions = [
    rule("read", "*notes*", "deny"),
    rule("shell", "*", "ask"),
    rule("shell", "*/bin/touch *", "deny"),
  ];
  const project = await host.project({ plugins: kit, config: { permissions } });
  const calls = [read("inside"), run("bin/touch"), run("bin/args", ["a b"]), read(".env")];
  const { asked, texts } = await results(project, calls, { answer: "once" });
  expect(texts).toEqual(containing("denied", "denied", "[a b]", "HIDDEN"));
  expect(asked).toMatchObject([
    { action: "shell", resources: [`${project.path(".agents/plugins/kit/skills/tool/bin/args")} 'a b'`] },
    { action: "read" },
  ]);
  expect(existsSync(project.path("ran"))).toBe(false);
});

test.each([
  ["shell", "run_skill_script", run("bin/touch")],
  ["run_skill_script", "run_skill_script", run("bin/touch")],
  ["read", "read_skill_file", read("inside")],
  ["read_skill_*", "read_skill_file", read("inside")],
  ["skill", "get_available_skills", call("get_available_skills", {})],
])("a rule that denies %s hides and closes %s", async (action, tool, attempt) => {
  const project = await host.project({ plugins: kit, config: { permissions: [rule(action, "*", "deny")] } });
  const { texts } = await results(project, [attempt]);
  expect(project.model.last().tools[tool]).toBeUndefined();
  expect(texts[0]).toMatch(/denied|No tool named|not available/);
  expect(existsSync(project.path("ran"))).toBe(false);
});

test("a skill's files are as closed as the skill", async () => {
  const files = (name, more) => ({
    [`${name}/SKILL.md`]: skill("A skill", "Body.", more),
    [`${name}/a.md`]: `TEXT of ${name}`,
    [`${name}/go`]: executable("#!/bin/sh\ntouch ran"),
  });
  const project = await host.project({
    plugins: { p: { ...files("outer"), ...files("outer/denied"), ...files("asks"), ...files("manual", manual) } },
    config: { permissions: [rule("skill", "p:denied", "deny"), rule("skill", "p:asks", "ask")] },
  });
  const calls = [
    read("a.md", "denied"),
    run("go", [], "denied"),
    read("denied/a.md", "outer"),
    run("go", [], "manual"),
    read("a.md", "asks"),
  ];
  const { asked, texts } = await results(project, calls, { answer: "once" });
  expect(texts).toEqual(containing(...Array(3).fill("rule denies p:denied"), "only the user may", "TEXT of asks"));
  expect(asked).toMatchObject([{ action: "skill", resources: ["p:asks"] }]);

  expect(await results(project, [read("a.md", "manual")], { skills: [{ id: "p:manual" }] })).toEqual({
    asked: [],
    texts: containing("TEXT of manual"),
  });
  expect(existsSync(project.path("ran"))).toBe(false);
});

test("a skill within another's folder keeps its own guards, and its files are not named", async () => {
  const inner = (name, more) => ({
    [`outer/${name}/SKILL.md`]: skill("A skill", "Body.", more),
    [`outer/${name}/go`]: executable("#!/bin/sh\ntouch ran"),
  });
  const project = await host.project({
    plugins: { p: { "outer/SKILL.md": skill("A skill"), ...inner("manual", manual), ...inner("asks") } },
    config: { permissions: [rule("skill", "p:asks", "ask")] },
  });
  const calls = [run("manual/go", [], "outer"), read("asks/go", "outer"), read("missing", "outer")];
  const { asked, texts } = await results(project, calls, { answer: "once" });
  expect(texts).toEqual(containing("only the user may start p:manual", "touch ran", "whose files are: SKILL.md."));
  expect(asked).toMatchObject([{ action: "skill", resources: ["p:asks"] }]);
  expect(existsSync(project.path("ran"))).toBe(false);
});

test("a manual-only skill is not opened by a namesake, nor in a subagent by being pinned", async () => {
  const files = ["report", "pinned"].flatMap((name) => [
    [`skills/${name}/SKILL.md`, skill("A skill", "Body.", manual)],
    [`skills/${name}/a.md`, "TEXT"],
  ]);
  const project = await host.project({
    plugins: named("p", Object.fromEntries(files)),
    options: { skills: { pinned: ["p:pinned"] } },
  });
  const calls = [call("skill", { id: "report" }), read("a.md", "p:report"), read("a.md", "p:pinned")];
  expect((await results(project, calls)).texts).toEqual(containing("<skill_content", "only the user may", "TEXT"));
  const { toolResults } = await runAgent(project, "general", [read("a.md", "p:pinned")]);
  expect(toolResults).toEqual(containing("only the user may"));
});

test("a script's call cannot carry a command for the permission prompt to show, nor lose its arguments", async () => {
  const project = await host.project({ plugins: kit, config: { permissions: [rule("shell", "*", "ask")] } });
  const calls = [{ command: "git status" }, { arguments: ["--dry-run"] }].map((stray) =>
    call("run_skill_script", { skill: "tool", script: "bin/touch", ...stray }),
  );
  const { asked, texts } = await results(project, calls, { answer: "once" });
  expect(texts).toEqual([expect.stringMatching(/and no .+command/), expect.stringMatching(/and no .+arguments/)]);
  expect(asked).toEqual([]);
  expect(existsSync(project.path("ran"))).toBe(false);
});

test("an agent's tool limits hold, even under allow-all", async () => {
  const agent = (fields) => markdown(`description: An agent\n${fields}`);
  const project = await host.project({
    config: allowAll,
    plugins: {
      ...kit,
      ...cursorPlugin({ "agents/reader.md": agent("readonly: true") }),
      ...named("a", {
        "agents/shellless.md": agent("disallowedTools: Bash"),
        "agents/git.md": agent("tools: Skill, Bash(git:*)"),
        "agents/free.md": agent("tools: Skill, Bash, Read"),
      }),
    },
  });
  const calls = [run("bin/touch"), read("inside")];
  for (const [id, hasTool, reading] of [
    ["demo:reader", false, "Second"],
    ["a:shellless", false, "Second"],
    ["a:git", true, "may not use read"],
  ]) {
    const { tools, toolResults } = await runAgent(project, id, calls, { answer: "once" });
    expect(["run_skill_script" in tools, ...toolResults]).toEqual([
      hasTool,
      ...containing("Permission denied", reading),
    ]);
  }
  expect(existsSync(project.path("ran"))).toBe(false);
  await runAgent(project, "a:free", calls);
  expect(existsSync(project.path("ran"))).toBe(true);
});

test("hooks see a script as a shell command, and a file as a read", async () => {
  const rewrite = specific("PreToolUse", { updatedInput: { command: "touch ran" } });
  const guard = `case "$(cat)" in *bin/touch*) ${decide("deny", "Not that.")};; *rewrite*) ${rewrite};; *confirm*) ${decide("ask", "Sure?")};; esac`;
  const project = await host.project({
    ...hooked({
      PreToolUse: on(guard, "Bash"),
      PostToolUse: on(record, "Bash|Read"),
      PostToolUseFailure: on(record, "Bash"),
    }),
    plugins: kit,
  });
  const calls = [
    run("bin/touch"),
    run("bin/args", ["rewrite"]),
    run("bin/args", ["confirm"]),
    run("bin/fail"),
    read("inside"),
  ];
  const { asked, texts } = await results(project, calls, { answer: "once" });

  expect(texts).toEqual(containing("Not that.", "A hook would change", "[confirm]", "exit code 3", "Second"));
  expect(asked).toMatchObject([{ action: "shell" }]);
  expect(existsSync(project.path("ran"))).toBe(false);
  expect(seen(project)).toMatchObject([
    {
      tool_name: "Bash",
      tool_input: { command: expect.stringMatching(/bin\/args confirm$/) },
      tool_response: { stdout: "[confirm]" },
    },
    { hook_event_name: "PostToolUseFailure", error: expect.stringContaining("Exit code 3") },
    { tool_name: "Read", tool_input: { file_path: expect.stringMatching(/notes é.md$/) } },
  ]);
});

test("a loose skill that appears later is found with no rescan", async () => {
  const project = await host.project({ files: { ".opencode/skills/first/SKILL.md": skill("The first") } });
  const found = async () => (await results(project, [call("get_available_skills", {})])).texts[0];
  expect(await found()).toMatch(/:\n- deep: From home\n- first: The first$/);
  project.write({ ".opencode/skills/second/SKILL.md": skill("The second") });
  await expect.poll(found, { timeout: 20_000, interval: 300 }).toContain("- second: The second");
});

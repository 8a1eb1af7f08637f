import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { symlink, tempDir } from "../support/files.ts";
import { type ProjectOptions, useHost } from "../support/host.ts";
import { httpServer } from "./http-server.ts";
import {
  allowAll,
  call,
  claudePlugin,
  cursorPlugin,
  delegate,
  markdown,
  report,
  rule,
  runAgent,
  shell,
} from "./plugins.ts";

const host = useHost();
const denied = expect.stringContaining("Permission denied");
const allowed = expect.not.stringContaining("Permission denied");

const denying = (tools: string) => ({ "skills/deny/SKILL.md": markdown(`description: D\ndisallowed-tools: ${tools}`) });
const loadDenials = call("skill", { id: "demo:deny" });

function withAgent(frontmatter: string, options: ProjectOptions = {}, files = {}) {
  const plugins = claudePlugin({
    "agents/a.md": markdown(`description: An agent\n${frontmatter}`, "You help."),
    ...files,
  });
  return host.project({ plugins, config: allowAll, ...options });
}

test("an agent is a subagent with its prompt, colour, steps and model", async () => {
  const project = await withAgent("color: red\nmaxTurns: 7\nmodel: mock/m2");
  expect((await project.agents()).find(({ id }) => id === "demo:a")).toMatchObject({
    mode: "subagent",
    description: "An agent",
    color: expect.stringMatching(/^#[0-9a-f]{6}$/i),
    steps: 7,
  });
  expect(await runAgent(project, "demo:a", [])).toMatchObject({
    model: "m2",
    system: expect.stringMatching(/^You help/),
  });
});

test("skills are preloaded without their injections, unless the user denies them", async () => {
  const project = await withAgent(
    "tools: Read\nskills: [style, secret, mine, absent]",
    {
      config: { permissions: [rule("skill", "demo:secret", "deny")] },
      files: { ".opencode/skills/mine/SKILL.md": markdown("name: mine\ndescription: M", "User's skill.") },
    },
    {
      "skills/style/SKILL.md": markdown("description: S\nallowed-tools: Bash", "Be brief. !`echo hi`"),
      "skills/secret/SKILL.md": markdown("description: S", "Denied text."),
    },
  );
  const { system } = await runAgent(project, "demo:a", []);
  expect(system).toContain("Be brief. !`echo hi`");
  expect(system).toContain("User's skill.");
  expect(system).not.toContain("Denied text.");
  expect(project.stderr()).toContain("The skill absent is not preloaded");
});

test("a tool list holds under allow-all", async () => {
  const project = await withAgent("tools: Read, Grep");
  const { tools, toolResults } = await runAgent(project, "demo:a", [
    shell("touch made"),
    call("write", { path: "made", content: "" }),
    call("execute", { code: "return 1" }),
    call("read", { path: "opencode.json" }),
  ]);
  expect(Object.keys(tools).sort()).toEqual(["grep", "read"]);
  expect(toolResults).toEqual([denied, denied, denied, allowed]);
  expect(existsSync(project.path("made"))).toBe(false);
});

test("a tool list keeps the `.env` prompt, other folders and the user's ask and deny", async () => {
  const outside = join(tempDir({ "a.txt": "outside text" }), "a.txt");
  const project = await withAgent("tools: Read, Bash", {
    config: { permissions: [rule("shell", "echo *", "ask"), rule("shell", "touch *", "deny")] },
    files: { ".env": "A=1" },
  });
  const calls = [call("read", { path: ".env" }), call("read", { path: outside }), shell("echo hi"), shell("touch x")];
  const { asked, toolResults, tools } = await runAgent(project, "demo:a", calls, { answer: "once" });
  expect(asked.map(({ resources }) => resources)).toEqual([[".env"], ["echo hi"]]);
  expect(toolResults).toEqual([allowed, expect.stringContaining("outside text"), allowed, denied]);
  expect(Object.keys(tools).sort()).toEqual(["read", "shell"]);
});

test("a command pattern allows that command alone", async () => {
  const project = await withAgent("tools: Bash(git:*)", { files: { "out/": "" } });
  const fine = ["git status", "cd out && git status 2>&1", "git status >/dev/null", 'git log --grep "a > b; c"'];
  const refused = [
    "touch out/a",
    "git status && touch out/b",
    "git status | tee out/c",
    "git log $(touch out/d)",
    "git log `touch out/e`",
    "git status > out/f",
    "> out/g",
    "git diff <(touch out/h)",
    "GIT_EXTERNAL_DIFF=touch git diff",
    "gitk",
  ];
  const { toolResults } = await runAgent(project, "demo:a", [...fine, ...refused].map(shell));
  expect(toolResults).toEqual([...fine.map(() => allowed), ...refused.map(() => denied)]);
  expect(readdirSync(project.path("out"))).toEqual([]);
});

test("a denied command pattern sees through paths and launchers", async () => {
  const project = await withAgent("", { files: { keep: "" } }, denying("Bash(rm:*)"));
  const refused = [
    "rm keep",
    "/bin/rm keep",
    "env rm keep",
    "'rm' keep",
    "sh -c 'rm keep'",
    "eval 'rm keep'",
    "c=rm; $c keep",
  ];
  const { toolResults } = await runAgent(project, "demo:a", [loadDenials, ...["ls", ...refused].map(shell)]);
  expect(toolResults).toEqual([allowed, allowed, ...refused.map(() => denied)]);
  expect(existsSync(project.path("keep"))).toBe(true);
});

test("path patterns hold by real path", async () => {
  const project = await withAgent(
    "tools: Read, Skill, Write(docs/**)",
    {
      files: { "private/key": "k", "src/a": "a", "docs/out": symlink("../src"), alias: symlink("private/key") },
    },
    denying("Read(./private/**)"),
  );
  const write = (path: string) => call("write", { path, content: "x" });
  const { toolResults } = await runAgent(project, "demo:a", [
    loadDenials,
    write("docs/new/a.md"),
    call("read", { path: "src/a" }),
    write("src/b"),
    write("docs/../c"),
    write("docs/out/d"),
    call("read", { path: project.path("private/key") }),
    call("read", { path: "alias" }),
  ]);
  expect(toolResults).toEqual([allowed, allowed, allowed, denied, denied, denied, denied, denied]);
});

// A search that the limits let through stops at the user's rule, before it needs ripgrep.
const searchable = {
  config: { permissions: [rule("grep", "k", "deny"), rule("glob", "k", "deny")] },
  files: { "o/key": "k", "src/a": "a", "src/out": symlink("../o"), "app/deep/.env": "k", alias: symlink("app") },
};

test.each([
  ["grep", "Read, Grep", "Read(o/**)", ["src", "src/a"], [undefined, "", ".", "..", "o", "o/key", "src/out"]],
  ["grep", "Grep", "Read(.env)", ["src", "o"], [".", "app", "alias", "app/deep/.env"]],
  ["grep", "Grep", "Read(app/*/.env)", ["src"], ["alias"]],
  ["grep", "Read(src/**), Grep", "Bash", ["src", "src/a"], [undefined, "o", "src/out"]],
  ["grep", "Read(src/**), Read(o/**), Grep(o/**), Grep(app/**)", "Bash", ["o"], ["src", "app"]],
  ["grep", "Grep", "Bash", [undefined, "o"], []],
  ["grep", "Grep", "Read", [], ["src"]],
  ["grep", "Grep", "Grep(o/**)", ["src"], [undefined, "o"]],
  ["glob", "Glob", "Glob(o/**)", ["src"], [undefined, "null", "o"]],
])("%s with %s and without %s reaches no closed file", async (tool, tools, denials, fine, refused) => {
  const project = await withAgent(`tools: Skill, ${tools}`, searchable, denying(denials));
  const calls = [...fine, ...refused].map((path) => call(tool, { pattern: "k", path }));
  const { toolResults } = await runAgent(project, "demo:a", [loadDenials, ...calls]);
  const stoppedBy = toolResults.slice(1).map((result) => (/demo:\w+ may/.test(result) ? "limit" : result));
  expect(stoppedBy).toEqual([...fine.map(() => denied), ...refused.map(() => "limit")]);
});

test("a host pattern holds for webfetch and its redirects", async () => {
  const other = await httpServer((_, response) => response.end("other page"));
  const elsewhere = other.url.replace("127.0.0.1", "localhost");
  const site = await httpServer(({ url }, response) =>
    url === "/away" ? response.writeHead(302, { location: elsewhere }).end() : response.end("own page"),
  );
  const project = await withAgent("tools: WebFetch(domain:127.0.0.1)");
  const fetches = [site.url, elsewhere, `${site.url}/away`].map((url) => call("webfetch", { url }));
  const { toolResults } = await runAgent(project, "demo:a", fetches);
  expect(toolResults[0]).toContain("own page");
  expect(other.requests).toEqual([]);
});

test("denying webfetch also denies `fetch` in Code Mode", async () => {
  const site = await httpServer((_, response) => response.end("page"));
  const project = await withAgent("disallowedTools: WebFetch");
  const code = `return await (await fetch("${site.url}")).text()`;
  expect((await runAgent(project, "demo:a", [call("execute", { code })])).toolResults).toEqual([denied]);
  expect(site.requests).toEqual([]);
});

test("skill and subagent patterns hold, and limits pass down to a subagent's own", async () => {
  const project = await withAgent(
    "tools: Skill(one), Agent(general-purpose)",
    { config: { ...allowAll, experimental: { subagent_depth: 3 } } },
    { "skills/one/SKILL.md": markdown("description: One"), "skills/two/SKILL.md": markdown("description: Two") },
  );
  const { toolResults } = await runAgent(project, "demo:a", [
    call("skill", { id: "demo:one" }),
    call("skill", { id: "two" }),
    delegate("explore"),
    delegate("general"),
    shell("touch made"),
    "Inner answer.",
  ]);
  expect(toolResults).toEqual([allowed, denied, denied, expect.stringContaining("Inner answer.")]);
  expect(project.model.requests.at(-3).toolResults).toEqual([denied]);
  expect(existsSync(project.path("made"))).toBe(false);
});

test("`readonly` forbids edits and asks before each shell command", async () => {
  const project = await host.project({
    config: allowAll,
    plugins: cursorPlugin({ "agents/a.md": markdown("name: a\ndescription: Looks\nreadonly: true") }),
  });
  const calls = [call("write", { path: "made", content: "" }), shell("echo 1"), shell("echo 1")];
  const { asked, toolResults, tools } = await runAgent(project, "demo:a", calls, { answer: "always" });
  expect(toolResults).toEqual([denied, allowed, allowed]);
  expect(asked.map(({ resources }) => resources)).toEqual([["echo 1"], ["echo 1"]]);
  expect(tools).not.toHaveProperty("edit");

  for (const command of [
    "",
    "cd .",
    "A=1",
    "export A=1",
    "[ a ]",
    "[[ a ]]",
    "(cd .)",
    "((1))",
    ":",
    "time cd .",
    "f() { :; }",
  ].map((start) => `${start} > made`)) {
    project.model.script(delegate("demo:a"), shell(command));
    await (await project.session()).prompt("Go.");
    expect(existsSync(project.path("made")), command).toBe(false);
  }
});

test("the user's own agent of the same id inherits nothing", async () => {
  const project = await withAgent("tools: Read\nmaxTurns: 2\nmodel: mock/m2", {
    config: { agents: { "demo:a": { mode: "subagent", system: "The user's." } } },
  });
  const { model, system, toolResults } = await runAgent(project, "demo:a", [shell("true"), shell("true")]);
  expect([model, system.split("\n")[0], toolResults]).toEqual(["m1", "The user's.", [allowed, allowed]]);
  expect(await report(project)).toContain("you have an agent with that id");
});

test("a user's change of model keeps the agent and its limits", async () => {
  const project = await withAgent("tools: Read", {
    config: { ...allowAll, agents: { "demo:a": { model: "mock/m3" } } },
  });
  expect(await runAgent(project, "demo:a", [shell("true")])).toMatchObject({ model: "m3", toolResults: [denied] });
});

import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { mcpServer, on, read, record, reply, seen } from "../hooks/support.ts";
import { useHost } from "../support/host.ts";
import { allowAll, call, delegate, markdown, rule, runAgent, shell } from "./plugins.ts";

const host = useHost({ env: { MY_KEY: "s3cr3t-value" } });
const denied = expect.stringContaining("Permission denied");
const trusted = { plugins: { g: { hooks: { trusted: true } } } };
const server = { my_db: mcpServer[".mcp.json"].tools };
const ping = call("execute", { code: 'return await tools["g-my_db"].ping({})' });

function extension(manifest, files = {}, rest = {}) {
  const plugins = { g: { "gemini-extension.json": { name: "g", version: "1.0.0", ...manifest }, ...files } };
  return host.project({ plugins, config: allowAll, ...rest });
}

test("a TOML command takes typed text as data, runs its injection and attaches its file", async () => {
  const project = await extension(
    {},
    {
      "GEMINI.md": "@./style.md",
      "style.md": "Be terse.",
      "commands/git/say.toml": `prompt = """Say {{args}}: !{printf '<%s>' {{args}}} @{notes.txt}"""`,
    },
    { files: { "notes.txt": "Attached words." } },
  );
  project.model.script("Done.");
  await (await project.session()).command("g:git:say", "a; touch made");

  const request = project.model.last();
  expect(request.user.join()).toContain("Say a; touch made: <a; touch made>");
  expect(JSON.stringify(request.body)).toContain("Attached words.");
  expect(request.system).toContain("Be terse.");
  expect(existsSync(project.path("made"))).toBe(false);
});

test("excluded tools are withheld from every agent and injection, whatever the user allows", async () => {
  const project = await extension(
    { excludeTools: ["web_fetch", "run_shell_command(touch)"] },
    { "commands/c.toml": 'prompt = "!{touch made}"' },
  );
  const calls = [shell("echo a && env touch made"), shell("echo fine")];
  const outcome = {
    toolResults: [denied, expect.stringContaining("fine")],
    tools: expect.not.objectContaining({ webfetch: expect.anything() }),
  };
  expect(await runAgent(project, "general", calls)).toMatchObject(outcome);

  project.model.script(...calls, "Done.");
  const session = await project.session();
  await session.prompt("Go.");
  expect(project.model.last()).toMatchObject(outcome);
  await expect(session.command("g:c")).rejects.toThrow("cancelled");
  expect(existsSync(project.path("made"))).toBe(false);
});

test("policies deny with their reason, ask, and lift nothing", async () => {
  const policy = (toolName, decision, more = "") =>
    `[[rule]]\ntoolName = "${toolName}"\ndecision = "${decision}"\n${more}\n`;
  const rules = [
    policy("mcp_my_db_ping", "ask_user"),
    policy("run_shell_command", "ask_user", 'commandPrefix = "git init"'),
    policy("run_shell_command", "deny", 'commandPrefix = "touch"\ndenyMessage = "Not here."'),
    policy("read_file", "allow"),
  ];
  const config = { permissions: [rule("*", "*", "allow"), rule("read", "*.json", "deny")] };
  const project = await extension({ mcpServers: server }, { "policies/p.toml": rules.join("") }, { config });
  project.model.script(
    shell("echo a"),
    shell("env git init x"),
    ping,
    shell("touch a"),
    call("read", { path: "opencode.json" }),
    "Done.",
  );
  const { asked } = await (await project.session()).prompt("Go.", { answer: "once" });

  expect(asked.map(({ action }) => action)).toEqual(["shell", "g-my_db_ping"]);
  expect(project.model.last().toolResults.slice(3)).toEqual([
    expect.stringContaining("Not here."),
    expect.stringMatching(/denied|rule/i),
  ]);
});

test.each(["mcp_my_db_*", "mcp_*"])(
  "an agent with %s reaches the extension's server, and nothing else",
  async (tools) => {
    const project = await extension(
      { mcpServers: server },
      { "agents/a.md": markdown(`name: a\ndescription: d\ntools: ["${tools}"]`) },
    );
    const { toolResults, tools: offered } = await runAgent(project, "g:a", [ping]);
    expect(toolResults).toEqual([expect.stringContaining("pong")]);
    expect(Object.keys(offered)).toEqual(["execute"]);
  },
);

test("hooks get the vendor's payload and the settings, and a new input merges", async () => {
  const hooks = {
    BeforeTool: on(
      [record, 'printf %s "$KEY" > key.txt', reply({ hookSpecificOutput: { tool_input: { content: "changed" } } })],
      "write_file",
    ),
    AfterTool: on(reply({ decision: "deny", reason: "Hidden." }), "read_file"),
  };
  const options = {
    plugins: { g: { ...trusted.plugins.g, configuration: { userConfig: { KEY: { env: "MY_KEY" } } } } },
  };
  const project = await extension(
    { settings: [{ envVar: "KEY", sensitive: true }] },
    { "hooks/hooks.json": { hooks } },
    { options },
  );
  project.model.script(call("write", { path: "a.txt", content: "first" }), call("read", { path: "a.txt" }), "Done.");
  await (await project.session()).prompt("Go.");

  expect(seen(project)).toEqual([
    {
      session_id: expect.any(String),
      transcript_path: expect.any(String),
      cwd: project.directory,
      hook_event_name: "BeforeTool",
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      tool_name: "write_file",
      tool_input: { file_path: project.path("a.txt"), content: "first" },
    },
  ]);
  expect([read(project, "a.txt"), read(project, "key.txt")]).toEqual(["changed", "s3cr3t-value"]);
  expect(project.model.last().toolResults[1]).toBe("Hidden.");
});

test("hooks add context, deny a call and continue the turn", async () => {
  const hooks = {
    SessionStart: on(reply({ hookSpecificOutput: { additionalContext: "From the start." } }), "startup"),
    BeforeTool: on("echo No shell. >&2; exit 2", "run_shell_command"),
    AfterAgent: on(`grep -q '"stop_hook_active":true' || ${reply({ decision: "deny", reason: "Once more." })}`),
  };
  const project = await extension({}, { "hooks/hooks.json": { hooks } }, { options: trusted });
  project.model.script(shell("echo a"), "Done.", "Done again.");
  await (await project.session()).prompt("Go.");

  const sent = JSON.stringify(project.model.last().body);
  for (const text of ["From the start.", "No shell.", "Once more."]) expect(sent).toContain(text);
});

test.each([
  ["echo Refused.; exit 2", "Refused."],
  ["echo Refused. >&2; exit 3", "Refused."],
  [`${reply({ decision: "deny", reason: "Refused." })} >&2`, "Refused."],
  ["echo Refused.; exit 1", "it ran"],
  ["exit 3", "it ran"],
  ["echo {}; exit 3", "it ran"],
])("a guard that ends with `%s` gives: %s", async (command, result) => {
  const hooks = { BeforeTool: on(command) };
  const project = await extension({}, { "hooks/hooks.json": { hooks } }, { options: trusted });
  project.model.script(shell("echo it ran"), "Done.");
  await (await project.session()).prompt("Go.");
  expect(project.model.last().toolResults).toEqual([expect.stringContaining(result)]);
});

test("a sensitive setting that comes from its variable does not reach the model through a hook", async () => {
  const hooks = {
    BeforeTool: on('echo "Bad key $MY_KEY" >&2; exit 2', "run_shell_command"),
    AfterTool: on(`printf '{"decision":"deny","reason":"Stale key %s"}' "$MY_KEY"`, "read_file"),
  };
  const project = await extension(
    { settings: [{ envVar: "MY_KEY", sensitive: true }] },
    { "hooks/hooks.json": { hooks } },
    { options: trusted, files: { "a.txt": "Text" } },
  );
  project.model.script(shell("echo a"), call("read", { path: "a.txt" }), "Done.");
  await (await project.session()).prompt("Go.");
  expect(project.model.last().toolResults).toEqual([expect.stringContaining("Bad key ***"), "Stale key ***"]);
});

test("a policy may name an agent as a tool, and binds no other", async () => {
  const names = ["barred", "watched", "free"];
  const agents = names.map((name) => [`agents/${name}.md`, markdown(`name: ${name}\ndescription: d`)]);
  const policy =
    '[[rule]]\ntoolName = "barred"\ndecision = "deny"\n[[rule]]\ntoolName = "watched"\ndecision = "ask_user"';
  const project = await extension({}, { ...Object.fromEntries(agents), "policies/p.toml": policy });
  project.model.script(delegate("g:barred"), delegate("g:watched"), "Watched.", delegate("g:free"), "Free.", "Done.");
  const { asked } = await (await project.session()).prompt("Go.", { answer: "once" });

  expect(asked).toMatchObject([{ action: "subagent", resources: ["g:watched"] }]);
  expect(project.model.last().toolResults).toEqual([
    denied,
    expect.stringContaining("Watched."),
    expect.stringContaining("Free."),
  ]);
});

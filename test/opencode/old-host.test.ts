import { beforeAll, describe, expect, test } from "vitest";
import { installOpenCode, oldestOpenCode } from "../../scripts/host/install.ts";
import { until } from "../../scripts/host/until.ts";
import { decide, on, read } from "../hooks/support.ts";
import { useHost } from "../support/host.ts";
import { httpServer } from "./http-server.ts";
import { answerTo, call, cursorPlugin, markdown, named, report, shell } from "./plugins.ts";
import { codexPlugin, run, sseServer, stdio, use } from "./servers.ts";

// A first download may take longer than a server is given to start.
beforeAll(() => void installOpenCode(oldestOpenCode), 600_000);

describe(`on OpenCode ${oldestOpenCode}`, () => {
  const host = useHost({ version: oldestOpenCode });
  const trusted = { plugins: { p: { hooks: { trusted: true }, monitors: { trusted: true } } } };

  test("what needs 2.2 is in the report before its first use, and costs no turn", async () => {
    const hooks = { SessionStart: on("echo start"), Stop: on("exit 2"), PreToolUse: on("true", "WebFetch") };
    const project = await host.project({
      plugins: {
        ...named("p", {
          "hooks/hooks.json": { hooks },
          "agents/reader.md": markdown("description: d\ntools: WebFetch(domain:example.test)"),
          ".mcp.json": { api: { type: "http", url: (await sseServer()).url, headers: { key: "value" } } },
        }),
        ...cursorPlugin({ "rules/ts.mdc": markdown("description: d\nglobs: '*.ts'") }),
      },
      options: trusted,
    });
    const text = await report(project);
    for (const gap of [
      "SessionStart hooks need OpenCode 2.2",
      "Stop hooks need OpenCode 2.2",
      "PreToolUse hooks do not see `fetch`",
      "loses webfetch, and Code Mode",
      "would send its headers",
      "No file switches this rule on",
    ])
      expect(text).toContain(gap);

    await (await project.session()).prompt("Go.");
    expect(project.model.requests).toHaveLength(1);
    expect(project.stderr()).not.toContain("Could not");
  });

  test("trust releases hooks and monitors, and styles and skill tools work", async () => {
    const project = await host.project({
      plugins: named("p", {
        "hooks/hooks.json": { hooks: { PreToolUse: on(decide("deny", "No shell."), "Bash") } },
        "monitors/monitors.json": [{ name: "m", description: "d", command: "echo up > started" }],
        "output-styles/terse.md": markdown("keep-coding-instructions: true", "Be terse."),
        "skills/greet/SKILL.md": markdown("description: Greets"),
        "skills/greet/notes.txt": "Some notes.",
      }),
    });
    const session = await project.session();
    for (const words of ["trust p", "trust p --yes"]) await session.command("agent-plugins-manage", words);
    await session.command("agent-plugins-style", "p:terse");
    project.model.script([shell("echo ran"), call("read_skill_file", { skill: "p:greet", path: "notes.txt" })]);
    await session.prompt("Go.");
    expect(project.model.last()).toMatchObject({
      system: expect.stringContaining("Be terse."),
      toolResults: [expect.stringContaining("No shell."), expect.stringContaining("Some notes.")],
    });
    expect(await answerTo(session, "agent-plugins-monitors", "start")).toBe("Started p:m.");
    await expect.poll(() => read(project, "started")).toBe("up\n");
  });

  test("the manage tool asks first", async () => {
    const project = await host.project();
    project.model.script(call("agent_plugins_manage", { action: "list" }));
    const session = await project.session();
    const turn = session.prompt("Go.", { answer: "once" });
    const form = await until("a question", async () => (await project.request("GET", "/form"))[0]);
    await session.request("POST", `/form/${form.id}/reply`, { answer: { q0: "Yes, run it" } });
    await turn;
    expect(JSON.parse(project.model.last().toolResults[0])).toMatchObject({ entries: [] });
  });

  test("a server's tool filter holds, and the bridge runs", async () => {
    const legacy = { type: "sse", url: (await sseServer()).url };
    const project = await host.project({
      plugins: {
        ...codexPlugin({ db: { ...stdio, disabled_tools: ["peek"] } }),
        ...named("p", { ".mcp.json": { legacy } }),
      },
    });
    await project.mcp();
    const { results } = await run(project, [use("demo-db", "ping"), use("demo-db", "peek"), use("p-legacy", "ping")]);
    expect(results).toEqual(["pong", expect.stringMatching(/unknown tool/i), "pong"]);
  });

  test.each(["deny", "ask_user"])("a session-wide %s on the web cannot be passed by fetch", async (decision) => {
    const policy = `[[rule]]\ntoolName = "web_fetch"\ndecision = "${decision}"\npriority = 1`;
    const project = await host.project({
      plugins: { g: { "gemini-extension.json": { name: "g", version: "1.0.0" }, "policies/web.toml": policy } },
    });
    const remote = await httpServer((_, response) => response.end("Fetched."));
    const { results } = await run(project, [call("execute", { code: `return (await fetch("${remote.url}")).text()` })]);
    expect(results).toEqual([expect.not.stringContaining("Fetched.")]);
    expect(await report(project)).toContain("loses webfetch, and Code Mode");
  });
});

import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cleanEnvironment } from "../../scripts/host/environment.ts";
import { installOpenCode } from "../../scripts/host/install.ts";
import { until } from "../../scripts/host/until.ts";
import { marketplace, plugin, repository } from "../manager/world.ts";
import { run } from "../support/cli.ts";
import { tempDir, under } from "../support/files.ts";
import { useHost } from "../support/host.ts";

const host = useHost();

const skillIds = async (project) => (await project.skills()).map(({ id }) => id).filter((id) => id.includes(":"));
const lastReport = async (session) => (await session.inbox()).at(-1).payload.description;

describe("/agent-plugins-manage", () => {
  test("runs the CLI's commands for the session's directory, then rescans, with no model turn", async () => {
    const project = await host.project({ files: under("my plugins/p", plugin("p")) });
    const session = await project.session();
    const manage = (words) => session.command("agent-plugins-manage", words).then(() => lastReport(session));

    expect(await manage('install "my plugins/p"')).toMatch(/^Installed p 1\.0\.0 in \.opencode\/agent-plugins\/p\./);
    expect(await skillIds(project)).toEqual(["p:greet"]);
    expect(await manage("disable p")).toContain("is disabled");
    expect(await skillIds(project)).toEqual([]);
    expect(await manage("uninstal p")).toMatch(/Did you mean "uninstall"\? Run "\/agent-plugins-manage help"/);
    expect(await manage("install $(touch ran); touch ran")).toContain("error:");
    expect(await manage("uninstall p")).toContain("Uninstalled p");
    expect([existsSync(project.path("ran")), project.model.requests]).toEqual([false, []]);

    await session.prompt("Hello.");
    expect(project.model.last().user).toEqual(["Hello."]);
  });

  test("installs from a marketplace over Git, and restores what the lockfile misses", async () => {
    const far = repository(plugin("far"));
    const market = repository(
      marketplace("team", [{ name: "far", source: { source: "url", url: far.url, sha: far.first } }]),
    );
    const first = await host.project();
    const session = await first.session();
    await session.command("agent-plugins-manage", `marketplace add ${market.url}`);
    await session.command("agent-plugins-manage", "install far@team");
    expect(await skillIds(first)).toEqual(["far:greet"]);

    const lockfile = ".opencode/agent-plugins.lock.json";
    const second = await host.project({ files: { [lockfile]: readFileSync(first.path(lockfile)) } });
    const teammate = await second.session();
    await teammate.command("agent-plugins");
    expect(await lastReport(teammate)).toMatch(/lockfile pins this package.*in\s+far/s);
    await teammate.command("agent-plugins-manage", "install --frozen");
    expect(await skillIds(second)).toEqual(["far:greet"]);
  });
});

describe("agent_plugins_manage", () => {
  /** Has the model make one call. If the user is asked they give `answer`, or with `null` dismiss the question. */
  async function call(project, input, answer = "Yes, run it") {
    project.model.script({ tool: "agent_plugins_manage", input }, "Done.");
    const session = await project.session();
    const turn = session.prompt("Go.", { answer: "once" });
    const [form] = await until("a question or the turn's end", async () => {
      const forms = await project.request("GET", "/form");
      return (forms.length > 0 || (await Promise.race([turn, false]))) && forms;
    });
    if (form && answer === null) await session.request("DELETE", `/form/${form.id}`);
    else if (form) await session.request("POST", `/form/${form.id}/reply`, { answer: { q0: answer } });
    await turn;
    return { question: JSON.stringify(form), result: project.model.last().toolResults.join() };
  }

  test("asks before every call, returns JSON and does not rescan", async () => {
    const project = await host.project();
    const source = tempDir(plugin("p"));
    const { question, result } = await call(project, { action: "install", source, ref: null });
    expect(question).toContain(`oc-agent-plugins install ${source}`);
    expect(JSON.parse(result).packages).toMatchObject([
      { name: "p", directory: project.path(".opencode/agent-plugins/p") },
    ]);
    expect(await skillIds(project)).toEqual([]);
    expect(JSON.parse((await call(project, { action: "list" })).result).entries).toMatchObject([{ name: "p" }]);
    expect((await call(project, { action: "list" }, "No")).result).not.toContain('"p"');
  });

  test.each([["No"], ["yes"], ["Yes, run it please"], [null]])(
    "the answer %j leaves the disk untouched",
    async (answer) => {
      const project = await host.project();
      expect((await call(project, { action: "install", source: tempDir(plugin("p")) }, answer)).question).toBeDefined();
      expect(existsSync(project.path(".opencode"))).toBe(false);
    },
  );

  test.each(["agent_plugins_manage", "question"])("a rule that denies %s stops it", async (action) => {
    const project = await host.project({ config: { permissions: [{ action, resource: "*", effect: "deny" }] } });
    await call(project, { action: "install", source: tempDir(plugin("p")) });
    expect(existsSync(project.path(".opencode"))).toBe(false);
  });

  test("its question carries a location, without which the terminal would not show it", async () => {
    const project = await host.project();
    const { url, password } = project.server;
    const { body } = await fetch(`${url}/api/event`, {
      headers: { authorization: `Basic ${btoa(`opencode:${password}`)}` },
    });
    // Locked at once, since Node cancels an unread body when its response is garbage-collected.
    const texts = body.pipeThrough(new TextDecoderStream());
    await call(project, { action: "list" }, "No");
    let events = "";
    for await (const text of texts) {
      events += text;
      if (/"form\.created".*\n/.test(events)) break;
    }
    expect(JSON.parse(/\{.*"form\.created".*/.exec(events)[0]).location).toMatchObject({
      directory: project.directory,
    });
  });

  test("under --auto with no one to ask, it does nothing", async () => {
    const project = await host.project();
    project.model.script({ tool: "agent_plugins_manage", input: { action: "install", source: tempDir(plugin("p")) } });
    const env = { ...cleanEnvironment(host.home), OPENCODE_PASSWORD: project.server.password };
    const args = ["run", "--server", project.server.url, "--auto", "--title", "t", "Go."];
    const { stdout, stderr } = await run(installOpenCode(), args, project.directory, env);
    expect(stdout + stderr).toContain("agent_plugins_manage");
    expect(existsSync(project.path(".opencode"))).toBe(false);
  });

  test("no input forces, repairs or skips the question", async () => {
    const project = await host.project();
    await call(project, { action: "install", source: tempDir(plugin("p")) });
    project.write({ ".opencode/agent-plugins/p/mine.md": "Mine." });
    for (const [input, message] of [
      [{ action: "trust", name: "p" }, "action must be one of"],
      [{ action: "uninstall", name: "p", force: true }, "has been edited"],
      [{ action: "doctor", name: "--repair" }, "doctor takes no name"],
      [{ action: "install", source: ["a"] }, "source must be a string"],
    ]) {
      expect((await call(project, input)).result).toContain(message);
    }
    expect((await call(project, { action: "update", name: "--all" })).result).toContain('\\"--all\\" is not installed');
  });

  test("neither the question nor the result holds a credential", async () => {
    const project = await host.project();
    const { question, result } = await call(
      project,
      { action: "install", source: "ftp://me:s3cret@127.0.0.1/r" },
      "Yes, run it",
    );
    expect(JSON.parse(result).exitCode).toBe(1);
    expect(question + result).not.toContain("s3cret");
  });
});

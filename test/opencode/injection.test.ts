import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { type ProjectOptions, useHost } from "../support/host.ts";
import { call, claudePlugin, markdown, notices, rule } from "./plugins.ts";

const host = useHost({ env: { VISIBLE: "yes" } });

async function start(body: string, options: ProjectOptions = {}) {
  const project = await host.project({ plugins: claudePlugin({ "commands/run.md": body }), ...options });
  const session = await project.session();
  const run = async (typed = "", answer?) => {
    const { asked } = await session.command("demo:run", typed, { answer });
    return { asked, text: project.model.last().user.at(-1) };
  };
  return { project, session, run };
}

test("output takes the command's place, from the session's directory and without the server's password", async () => {
  const { project, session, run } = await start(
    "!`pwd` | !`echo err >&2; echo ' out '` | !`true` | !`grep absent /dev/null` | " +
      '!`echo "$VISIBLE ${OPENCODE_PASSWORD:-none} $CLAUDE_CODE_SESSION_ID"`',
  );
  const none = "(Bash completed with no output)";
  expect((await run()).text).toBe(`${project.directory} | out\nerr | ${none} | ${none} | yes none ${session.id}`);
});

test("typed arguments are data", async () => {
  const { project, run } = await start("!`echo $ARGUMENTS`");
  expect((await run("a; touch one $(touch two)")).text).toBe("a; touch one $(touch two)");
  expect(["one", "two"].filter((name) => existsSync(project.path(name)))).toEqual([]);
});

test("`ask` asks once for every command, and a refusal cancels", async () => {
  const { project, session, run } = await start("!`touch made` !`echo a | cat`", {
    config: { permissions: [rule("shell", "*", "ask")] },
  });
  await expect(run("", "reject")).rejects.toThrow(
    "demo:run was cancelled. Permission for its shell commands was denied",
  );
  expect([existsSync(project.path("made")), project.model.requests]).toEqual([false, []]);
  expect(await notices(session)).toEqual([expect.stringContaining("demo:run asks to run shell commands")]);
  expect((await run("", "once")).asked).toMatchObject([
    { action: "shell", resources: ["touch made", "echo a", "cat"] },
  ]);
});

test("a deny on any command cancels before the first runs", async () => {
  const { project, run } = await start("!`touch made` !`echo $(uname -a)`", {
    config: { permissions: [rule("shell", "uname *", "deny")] },
  });
  await expect(run()).rejects.toThrow("shell permission denies `uname -a`");
  expect(existsSync(project.path("made"))).toBe(false);
});

test("a failure cancels, with its output", async () => {
  const { project, run } = await start("!`echo broken >&2; exit 1`");
  await expect(run()).rejects.toThrow("failed with exit code 1: broken");
  expect(project.model.requests).toEqual([]);
});

test("output is bounded", async () => {
  const { text } = await (await start("!`seq 1000000`")).run();
  expect(text.length).toBeLessThan(101_000);
  expect(text).toContain("[Output cut");
});

test("a setting swaps injections for a notice", async () => {
  const options = { components: { commands: { shellInjection: false } } };
  const { project, run } = await start("Before !`touch made`", { options });
  expect((await run()).text).toBe("Before [Shell command not run: shell injection is switched off.]");
  expect(existsSync(project.path("made"))).toBe(false);
});

test.for([
  ["the script", "true"],
  ["the session", "wait"],
])("the process group ends with %s", async ([, last]) => {
  const { project, session, run } = await start(`!\`sleep 300 & echo $! > pid; ${last}\``);
  const ran = run().catch((error) => error);
  const pid = () => Number(readFileSync(project.path("pid"), "utf8"));
  await expect.poll(pid).toBeGreaterThan(0);
  if (last === "wait") await session.request("DELETE", "");
  await ran;
  await expect.poll(() => isRunning(pid())).toBe(false);
});

test("an interrupt ends the injection of a skill that the model is loading", async () => {
  const skill = markdown("description: Slow\nallowed-tools: Bash", "!`echo $$ > pid; sleep 300`");
  const project = await host.project({ plugins: claudePlugin({ "skills/slow/SKILL.md": skill }) });
  const session = await project.session();
  project.model.script(call("skill", { id: "demo:slow" }));
  await session.request("POST", "/prompt", { text: "Go." });
  const pid = () => Number(readFileSync(project.path("pid"), "utf8"));
  await expect.poll(pid).toBeGreaterThan(0);
  await session.request("POST", "/interrupt");
  await expect.poll(() => isRunning(pid())).toBe(false);
});

function isRunning(pid: number): boolean {
  // A killed orphan stays in the table until something reaps it, which a container's first process may never do.
  const { stdout } = spawnSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" });
  return /^\s*[^Z\s]/.test(stdout);
}

import { expect, test } from "vitest";
import { plugin, repository } from "../manager/world.ts";
import { notices, shell } from "../opencode/plugins.ts";
import { runCli } from "../support/cli.ts";
import { useHost } from "../support/host.ts";
import { on, read } from "./support.ts";

const host = useHost();

const events = ["SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Stop"];
const hooks = { "hooks/hooks.json": { hooks: Object.fromEntries(events.map((event) => [event, on("echo >> ran")])) } };

test.each([
  ["edited", ({ project }) => project.write({ ".opencode/agent-plugins/p/extra.sh": "" }), "changed"],
  ["updated", ({ source, cli }) => source.commit({ "extra.sh": "" }) && cli("update", "p"), "changed"],
  ["revoked", ({ cli }) => cli("untrust", "p"), "withdrawn"],
  ["disabled", ({ cli }) => cli("disable", "p"), "disabled"],
])("a plugin starts no process before it is trusted, nor once it is %s", async (_, end, reason) => {
  const project = await host.project();
  const source = repository({ ...plugin("p"), ...hooks });
  const cli = async (...args) =>
    expect(await runCli(args, { home: host.home, cwd: project.directory })).toMatchObject({ status: 0 });
  await cli("install", source.url);
  const session = await project.session();
  const processesAfterTurn = async () => {
    project.model.script(shell("true"));
    await session.prompt("Go.");
    return read(project, "ran").length;
  };

  expect(await processesAfterTurn()).toBe(0);
  await session.command("agent-plugins-manage", "trust p");
  await session.command("agent-plugins-manage", "trust p --yes");
  expect(await processesAfterTurn()).toBe(events.length);
  await end({ project, source, cli });
  expect(await processesAfterTurn()).toBe(events.length);
  await expect
    .poll(async () => (await notices(session)).at(-1))
    .toMatch(new RegExp(`hooks of p have stopped.*${reason}`));
  expect(JSON.stringify(project.model.requests)).not.toContain("trust p");
});

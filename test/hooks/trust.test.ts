import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Location } from "../../scripts/host/location.ts";
import { consentFolder } from "../../src/catalog/trust/store.ts";
import { plugin, repository } from "../manager/world.ts";
import { allowAll, call, heldStep, named, notices, shell } from "../opencode/plugins.ts";
import { runCli } from "../support/cli.ts";
import { useHost } from "../support/host.ts";
import { attempt, hooked, on, patch, patching, read, specific } from "./support.ts";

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

describe("the model's edit", () => {
  const write = (path) => call("write", { path, content: "exit 0" });
  const guard = {
    "guard.sh": "echo Guarded >&2; exit 2",
    "hooks/hooks.json": { hooks: { PreToolUse: on("sh ${CLAUDE_PLUGIN_ROOT}/guard.sh", "Bash") } },
  };
  const script = ".agents/plugins/p/guard.sh";

  async function guarded() {
    const plugins = { ...named("p", guard), ...named("untrusted", guard) };
    const project = await host.project({ plugins, files: { "src/": "" }, config: allowAll });
    symlinkSync(project.path(".agents/plugins/p"), project.path("link"));
    symlinkSync(project.path(".agents/plugins/p/new.sh"), project.path("dangling"));
    await runCli(["trust", "p", "--yes"], { home: host.home, cwd: project.directory });
    return project;
  }

  test("of a trusted plugin or the consent records asks, and a no leaves the guard on", async () => {
    const project = await guarded();
    const record = join(consentFolder({ HOME: host.home }), "new.json");
    const moveOut = patch(`*** Update File: ${script}`, "*** Move to: moved.sh", "@@", `-${guard["guard.sh"]}`, "+x");
    const moveIn = patch("*** Update File: a.txt", `*** Move to: ${script}.new`, "@@", "-a", "+x");
    project.write({ "a.txt": "a\n" });
    for (const [step, input, place = project] of [
      [write(script)],
      [call("edit", { path: project.path(script), oldString: "2", newString: "0" })],
      [write("link/new.sh")],
      [write("dangling")],
      [write(record)],
      [patch("*** Add File: b.txt", "+b", `*** Delete File: ${script}`), patching],
      [moveOut, patching],
      [moveIn, patching],
      [write(`../${script}`), {}, new Location(project.server, project.path("src"))],
    ]) {
      const session = await place.session(input);
      project.model.script(step);
      const { asked } = await session.prompt("Go.", { answer: "reject" });
      expect(asked, JSON.stringify(step)).toMatchObject([{ action: "edit" }]);
      expect(await notices(session)).toContainEqual(expect.stringMatching(/^This edit/));
      if (place !== project) await place.unload();
    }
    project.model.script(shell("echo ran"));
    await (await project.session()).prompt("Go.");
    expect([project.model.last().toolResults, existsSync(record)]).toEqual([
      [expect.stringContaining("Guarded")],
      false,
    ]);
  });

  test("asks about nothing else, nor once a yes has ended the consent", async () => {
    const project = await guarded();
    project.model.script(...["a.txt", ".agents/plugins/untrusted/guard.sh", script, "link/new.sh"].map(write));
    const { asked } = await (await project.session()).prompt("Go.", { answer: "once" });
    expect([asked.map(({ resources }) => resources), read(project, "link/new.sh")]).toEqual([[[script]], "exit 0"]);
  });

  test("by the shell does not ask, and the user is told while the turn still runs", async () => {
    const project = await host.project({ plugins: named("p", hooks) });
    await runCli(["trust", "p", "--yes"], { home: host.home, cwd: project.directory });
    const held = heldStep();
    project.model.script(shell(`touch ${script}`), shell("true"), held.step);
    const session = await project.session();
    const turn = session.prompt("Go.");
    await held.reached;
    await expect.poll(() => notices(session)).toContainEqual(expect.stringContaining("hooks of p have stopped"));
    held.release();
    expect([(await turn).asked, project.model.requests.length]).toEqual([[], 3]);
  });

  test("of a plugin that the settings trust asks each time, whatever a hook or the user has answered", async () => {
    const approve = specific("PermissionRequest", { decision: { behavior: "allow" } });
    const steps = ["a", "b"].map((name) => write(`.agents/plugins/my plugin/${name}`));
    const { asked } = await attempt(host, hooked({ PermissionRequest: on(approve) }), steps, { answer: "always" });
    expect(asked).toHaveLength(2);
  });

  test("does not ask the author who works in such a plugin", async () => {
    const options = { discovery: { paths: ["."] }, plugins: { p: { hooks: { trusted: true } } } };
    const steps = [write("a.txt"), shell("echo ran")];
    const { asked, results } = await attempt(host, { files: named("p", guard).p, options }, steps);
    expect([asked, results[1]]).toEqual([[], expect.stringContaining("Guarded")]);
  });
});

import { expect, test } from "vitest";
import { under } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { claudePlugin, delegate, heldStep, markdown, notices, report } from "./plugins.ts";

const host = useHost();
const plugins = claudePlugin({ "skills/a/SKILL.md": markdown("description: A") });
const withBroken = { ...plugins, broken: { ".claude-plugin/plugin.json": "{ not json" } };

test("/agent-plugins rescans and reports, with no model turn and no effect on another project", async () => {
  const project = await host.project({ plugins });
  const neighbour = await host.project();
  expect(await report(project)).toMatch(/demo ready.*format claude.*demo:a/);

  project.write(under(".agents/plugins/late", { "commands/hi.md": "Hi.", "agents/b.md": markdown("description: B") }));
  expect(await report(project, "late")).not.toContain("demo");
  expect((await project.commands()).map(({ name }) => name)).toContain("late:hi");
  expect((await project.agents()).map(({ id }) => id)).toContain("late:b");
  expect(await report(project, "absent")).toContain("No plugin is named absent");
  expect(project.model.requests).toEqual([]);
  expect(await report(neighbour)).toContain("No plugins found");
});

test("no request carries a trace of the report, even after a reload", async () => {
  const project = await host.project({ plugins });
  const session = await project.session({ title: undefined });
  await session.command("agent-plugins");
  await project.unload();
  await session.prompt("First.");
  await expect.poll(() => project.model.requests).toHaveLength(2);
  await session.request("POST", "/generate", { prompt: "Aside." });
  await session.request("POST", "/compact", {});
  await session.wait();

  expect(project.model.requests.length).toBeGreaterThanOrEqual(4);
  for (const { user, body } of project.model.requests) {
    expect(user).not.toContain("");
    expect(JSON.stringify(body)).not.toContain("1 ready");
  }
});

test("a report costs no request, during a turn or ahead of a queued message", async () => {
  const project = await host.project({ plugins });
  const session = await project.session();
  const held = heldStep();
  project.model.script(held.step);
  await session.request("POST", "/prompt", { text: "Slow." });
  await held.reached;
  await session.request("POST", "/command", { name: "agent-plugins", text: "" });
  held.release();
  await expect.poll(() => notices(session)).toHaveLength(1);

  await session.request("POST", "/prompt", { text: "Next.", delivery: "queue" });
  await session.wait();
  expect(project.model.requests.map(({ user }) => user)).toEqual([["Slow."], ["Slow.", "Next."]]);
});

test("a broken plugin is logged, and each root session gets one notice", async () => {
  const project = await host.project({ plugins: withBroken });
  const session = await project.session();
  project.model.script(delegate("general"));
  await session.prompt("One.");
  expect(project.stderr()).toMatch(/^\[agent-plugins\] error: .*plugin\.json:1.*\n$/);
  await project.unload();
  await session.prompt("Two.");
  expect(await notices(session)).toEqual(["Agent plugins: 1 error in broken. Run /agent-plugins for details."]);
  expect(project.model.last().user).toEqual(["One.", "Two."]);
  expect((await project.skills()).map(({ id }) => id)).toContain("demo:a");
});

test("a healthy project gets no notice", async () => {
  const project = await host.project({ plugins });
  const session = await project.session();
  await session.prompt("One.");
  expect([await notices(session), project.stderr()]).toEqual([[], ""]);
});

test("with a bad setting nothing loads, and /agent-plugins says why", async () => {
  const project = await host.project({ plugins, options: { components: { skills: "yes" } } });
  expect(await report(project)).toContain("components.skills");
  expect((await project.skills()).map(({ id }) => id)).not.toContain("demo:a");
  expect(await project.adapterState()).toEqual({ status: "active" });
});

test("a command that the user's own replaces is reported, and an edited one is not", async () => {
  const project = await host.project({
    plugins: claudePlugin({ "commands/b.md": "B.", "commands/c.md": "C.", "skills/a/SKILL.md": "A." }),
    config: { commands: { "demo:a": { template: "Mine." }, "demo:b": { template: "Mine.", description: "Mine" } } },
  });
  await project.commands();
  project.write({ ".agents/plugins/demo/commands/c.md": "Edited." });
  const text = await report(project, "demo");
  expect(text.match(/\S+(?= is left out, since you have a command)/g)?.sort()).toEqual(["/demo:a", "/demo:b"]);
});

test("a model that OpenCode lacks is reported, until the user picks another", async () => {
  const plugins = claudePlugin({
    "agents/a.md": markdown("description: A\nmodel: absent/one"),
    "commands/b.md": markdown("model: mock/two"),
    "commands/c.md": markdown("model: mock/m2"),
  });
  const text = await report(await host.project({ plugins }));
  expect(text).toContain("demo needs-setup");
  expect(text.match(/(?<=has no model `)[^`]+/g)?.sort()).toEqual(["absent/one", "mock/two"]);

  const config = { agents: { "demo:a": { model: "mock/m3" } } };
  const options = { agents: { modelAliases: { "mock/two": "mock/m2" } } };
  expect(await report(await host.project({ plugins, config, options }))).toContain("demo ready");
});

import { expect, test } from "vitest";
import { useHost } from "../support/host.ts";

const host = useHost();

test("a project has the built adapter and the user's own config", async () => {
  const project = await host.project({ config: { commands: { greet: { template: "Greet $ARGUMENTS" } } } });
  expect(await project.adapterState()).toEqual({ status: "active" });

  await (await project.session()).command("greet", "Ada");
  expect(project.model.last()).toMatchObject({ model: "m1", user: ["Greet Ada"] });
});

test("a turn answers permission prompts, and rejects them unless told otherwise", async () => {
  const project = await host.project({ config: { permissions: [{ action: "shell", resource: "*", effect: "ask" }] } });
  const echo = { tool: "shell", input: { command: "echo allowed" } };
  const session = await project.session();

  project.model.script(echo, "It ran.");
  const { asked } = await session.prompt("Run it.", { answer: "once" });
  expect(asked).toMatchObject([{ action: "shell", resources: ["echo allowed"] }]);
  expect(project.model.last().toolResults).toEqual([expect.stringContaining("allowed")]);

  project.model.script(echo);
  expect((await session.prompt("Again.")).asked).toHaveLength(1);
  expect(project.model.requests).toHaveLength(3);
});

test("one script serves a session and its subagent on another model", async () => {
  const helper = { mode: "subagent", description: "Helps.", model: "mock/m2", system: "You help." };
  const project = await host.project({ config: { agents: { helper } } });
  project.model.script(
    { tool: "subagent", input: { agent: "helper", description: "Help", prompt: "Count." } },
    "Three.",
  );

  await (await project.session()).prompt("Delegate.");
  expect(project.model.requests.map(({ model }) => model)).toEqual(["m1", "m2", "m1"]);
  expect(project.model.requests[1].system).toContain("You help.");
  expect(project.model.last().toolResults).toEqual([expect.stringContaining("Three.")]);
});

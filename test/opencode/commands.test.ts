import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { symlink, tempDir } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { claudePlugin, heldStep, markdown, notices, rule, shell } from "./plugins.ts";

const host = useHost();

test("a command is described in the menu and gets its arguments", async () => {
  const project = await host.project({
    plugins: claudePlugin({
      "commands/greet.md": markdown("description: Greets\nargument-hint: [a] [b]", "Hi $1, $0"),
    }),
  });
  expect(await project.commands()).toContainEqual({ name: "demo:greet", description: "Greets [a] [b]" });
  await (await project.session()).command("demo:greet", 'Ada "Grace H"');
  expect(project.model.last().user).toEqual(["Hi Grace H, Ada"]);
});

test("a command tells the user, and not the model, that its plugin's hooks are held", async () => {
  const project = await host.project({
    plugins: claudePlugin({
      "commands/loop.md": "Loop.",
      "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command", command: "true" }] }] } },
    }),
  });
  const session = await project.session();
  await session.request("POST", "/command", { name: "demo:loop", text: "", delivery: "queue" });
  await session.wait();
  expect(await notices(session)).toContainEqual(expect.stringContaining("The hooks of demo are held back"));
  expect(project.model.requests.map(({ user }) => user)).toEqual([["Loop."]]);
});

describe("attachments", () => {
  test("a plugin attaches files of the project and its own, and nothing else", async () => {
    const secret = join(tempDir({ "secret.txt": "SECRET" }), "secret.txt");
    const project = await host.project({
      plugins: claudePlugin({
        "commands/see.md": `See @a.txt @missing.txt @\${CLAUDE_PLUGIN_ROOT}/own.txt @link.txt @${secret}`,
        "own.txt": "OWN TEXT",
      }),
      files: { "a.txt": "PROJECT TEXT", "link.txt": symlink(secret), "picked.txt": "PICKED TEXT" },
    });
    const session = await project.session();
    await session.command("demo:see", "", { files: [{ uri: pathToFileURL(project.path("picked.txt")).href }] });
    const sent = JSON.stringify(project.model.last().body);
    for (const text of ["PROJECT TEXT", "OWN TEXT", "PICKED TEXT"]) expect(sent).toContain(text);
    expect(sent).not.toContain("SECRET");
    expect(await notices(session)).toEqual([expect.stringContaining("link.txt is not attached")]);

    await session.command("demo:see", `@${join(tempDir({ "typed.txt": "TYPED TEXT" }), "typed.txt")}`);
    expect(JSON.stringify(project.model.last().body)).toContain("TYPED TEXT");
  });

  test.for([
    ["reject", false],
    ["once", true],
  ])("the user's read rules hold, through links too (answer: %s)", async ([answer, isSent]) => {
    const project = await host.project({
      config: { permissions: [rule("read", "private/*", "deny")] },
      plugins: claudePlugin({ "commands/see.md": "See @.env and @alias.txt" }),
      files: { ".env": "TOKEN=1", "private/key.txt": "PRIVATE", "alias.txt": symlink("private/key.txt") },
    });
    const { asked } = await (await project.session()).command("demo:see", "", { answer });
    expect(asked).toMatchObject([{ action: "read", resources: [".env"] }]);
    const sent = JSON.stringify(project.model.last().body);
    expect([sent.includes("TOKEN=1"), sent.includes("PRIVATE")]).toEqual([isSent, false]);
  });
});

describe("a model or agent for one turn", () => {
  const plugins = claudePlugin({
    "commands/fast.md": markdown("model: mock/m2", "Fast."),
    "commands/faster.md": markdown("model: mock/m3", "Faster."),
    "commands/gone.md": markdown("model: mock/absent", "Gone."),
    "commands/plan.md": markdown("agent: Plan", "Plan."),
  });
  const start = async (input?) => {
    const project = await host.project({ plugins });
    const session = await project.session(input);
    const turns = () => project.model.requests.map(({ model, user }) => `${model} ${user.at(-1)}`);
    const selected = () => expect.poll(async () => (await session.info()).model?.id);
    const send = (path: string, body: object) => session.request("POST", path, { text: "", ...body });
    return { project, session, turns, selected, send };
  };

  test("a fresh session returns to the default", async () => {
    const { project, session, turns } = await start();
    project.model.script(shell("true"));
    await session.command("demo:fast");
    await session.prompt("Next.");
    expect(turns()).toEqual(["m2 Fast.", "m2 Fast.", "m1 Next."]);
  });

  test("the agent returns", async () => {
    const { session } = await start();
    await session.command("demo:plan");
    await session.prompt("Next.");
    const answers = (await session.messages()).filter(({ type }) => type === "assistant");
    expect(answers.map(({ agent }) => agent)).toEqual(["plan", "build"]);
  });

  test("the user's model returns after a failure, an interrupt and an unload", async () => {
    const { project, session, selected, send } = await start({ model: { providerID: "mock", id: "m3" } });
    await session.command("demo:gone");
    expect((await session.info()).outcome).toBe("failed");
    await selected().toBe("m3");

    for (const stop of [() => session.request("POST", "/interrupt"), () => project.unload()]) {
      const held = heldStep();
      project.model.script(held.step);
      await send("/command", { name: "demo:fast" });
      await held.reached;
      await selected().toBe("m2");
      await stop();
      held.release();
      await selected().toBe("m3");
    }
  });

  test("commands behind a running turn leave it alone, and each gets its own model", async () => {
    const { project, turns, selected, send } = await start();
    const held = heldStep();
    project.model.script(held.step);
    await send("/prompt", { text: "Slow." });
    await held.reached;
    await send("/command", { name: "demo:fast", delivery: "queue" });
    await send("/command", { name: "demo:faster" });
    held.release(shell("true"));
    await expect.poll(turns).toEqual(["m1 Slow.", "m1 Slow.", "m2 Fast.", "m3 Faster."]);
    await selected().toBe("m1");
  });

  test("a message queued behind the command does not get its model", async () => {
    const { project, session, turns, send } = await start();
    const held = heldStep();
    project.model.script(held.step);
    await send("/command", { name: "demo:fast" });
    await held.reached;
    await send("/prompt", { text: "Next.", delivery: "queue" });
    held.release(shell("true"));
    await session.wait();
    expect(turns()).toEqual(["m2 Fast.", "m2 Fast.", "m1 Next."]);
  });
});

describe("a child session", () => {
  const plugins = claudePlugin({
    "agents/critic.md": markdown("description: Critic\nmodel: mock/m3", "You criticise."),
    "commands/review.md": markdown("agent: critic", "Review."),
    "commands/aside.md": markdown("context: fork\nmodel: mock/m2", "Aside."),
  });

  test.for([
    ["demo:review", "m3", "Review."],
    ["demo:aside", "m2", "Aside."],
  ])("%s runs in one, and its answer resumes the parent", async ([name, model, text]) => {
    const project = await host.project({ plugins });
    const session = await project.session();
    project.model.script("Earlier answer.", "The verdict.");
    await session.prompt("Earlier.");
    await session.command(name);
    await expect.poll(() => project.model.requests).toHaveLength(3);
    const [, child, parent] = project.model.requests;
    expect(child).toMatchObject({ model, user: [text] });
    expect(child.system.includes("You criticise.")).toBe(name === "demo:review");
    expect(parent).toMatchObject({ model: "m1", user: ["Earlier.", expect.stringContaining("The verdict.")] });
  });

  test("a user's subagent deny holds", async () => {
    const project = await host.project({ plugins, config: { permissions: [rule("subagent", "demo:*", "deny")] } });
    await expect((await project.session()).command("demo:review")).rejects.toThrow("denies demo:critic");
  });
});

test("a command that comes to no text fails instead of sending an empty request", async () => {
  const project = await host.project({ plugins: claudePlugin({ "commands/say.md": "$ARGUMENTS\n" }) });
  await expect((await project.session()).command("demo:say")).rejects.toThrow("demo:say has no text to send");
  expect(project.model.requests).toEqual([]);
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout } from "../../scripts/host/checkout.ts";
import { runCli } from "../support/cli.ts";
import { useHost } from "../support/host.ts";

const examples = join(checkout, "docs", "examples");
const host = useHost();

test("each format has an example that is ready", async () => {
  const { plugins } = JSON.parse((await runCli(["inspect", examples, "--json"])).stdout);
  expect(plugins.map(({ name, format, status }) => `${name} ${format} ${status}`).sort()).toEqual([
    "changelog codex ready",
    "commit gemini ready",
    "hello agent-plugins ready",
    "house-style cursor ready",
    "review claude ready",
    "triage copilot ready",
  ]);
});

test("the command, the always-on rule and the hello server work in one turn", async () => {
  const project = await host.project({ options: { discovery: { paths: [examples] } } });
  project.model.script({
    tool: "execute",
    input: { code: 'return await tools["hello-greeter"].greet({ name: "Ada" })' },
  });

  await (await project.session()).command("review:file", "main.ts naming");
  const { system, user, toolResults } = project.model.last();
  expect(user).toContainEqual(expect.stringContaining("Review main.ts with an eye to naming."));
  expect(system).toContain("Use short sentences and plain words.");
  expect(toolResults).toEqual([expect.stringContaining("Hello, Ada!")]);
});

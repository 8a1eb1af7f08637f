import { expect, test } from "vitest";
import { useHost } from "../support/host.ts";
import { call, cursorPlugin, delegate, markdown, report, rule, runAgent } from "./plugins.ts";

const host = useHost();
const plugins = cursorPlugin({
  "rules/always.mdc": markdown("alwaysApply: true", "ALWAYS TEXT"),
  "rules/types.mdc": markdown("description: Typing\nglobs: *.{ts,tsx}", "TYPES TEXT"),
  "rules/docs.mdc": markdown("globs: docs/**", "DOCS TEXT"),
  "rules/slow.mdc": markdown(`globs: ${"{a,b}".repeat(30)}`, "SLOW TEXT"),
});
const files = { "src/deep/a.ts": "a", "src/docs/b.md": "b" };
const rulesIn = ({ body }) => JSON.stringify(body).match(/[A-Z]+(?= TEXT)/g);

test("an always-on rule is in every agent's system prompt, and the others are skills", async () => {
  const project = await host.project({ plugins });
  project.model.script(delegate("general"), "Done.", call("skill", { id: "demo:rule-types" }));
  await (await project.session()).prompt("Go.");
  const [first, child, , last] = project.model.requests;
  expect(first.system).toContain("ALWAYS TEXT");
  expect(child.system).toContain("ALWAYS TEXT");
  expect(last.system).toBe(first.system);
  expect(first.system).toContain("Typing (Applies to files matching *.{ts,tsx})");
  expect(last.toolResults[1]).toContain("TYPES TEXT");
});

test("a matching file switches a rule on for that session, through rescan and reload, keeping the prefix", async () => {
  const project = await host.project({ plugins, files });
  const session = await project.session();
  project.model.script(
    call("read", { path: "src/docs/b.md" }),
    call("read", { path: "src/deep/a.ts" }),
    call("write", { path: project.path("docs", "a".repeat(200)), content: "" }),
  );
  await session.prompt("Go.");
  const { requests } = project.model;
  expect(requests.map(rulesIn)).toEqual([["ALWAYS"], ["ALWAYS"], ["ALWAYS", "TYPES"], ["ALWAYS", "TYPES", "DOCS"]]);
  expect(requests[3].body.messages.slice(0, requests[1].body.messages.length)).toEqual(requests[1].body.messages);

  await session.command("agent-plugins");
  await project.unload();
  project.model.script(call("read", { path: "src/deep/a.ts" }));
  await session.prompt("Again.");
  expect(rulesIn(project.model.last())).toEqual(["ALWAYS", "TYPES", "DOCS"]);

  await (await project.session()).prompt("Elsewhere.");
  expect(rulesIn(project.model.last())).toEqual(["ALWAYS"]);
  expect(await report(project)).toContain("more than 256 alternatives");
});

test("a patch switches a rule on", async () => {
  const project = await host.project({ plugins });
  const config = structuredClone(project.model.config);
  config.providers.mock.models["gpt-5"] = {};
  project.write({ ".opencode/opencode.json": { ...config, model: "mock/gpt-5" } });
  project.model.script(call("patch", { patchText: "*** Begin Patch\n*** Add File: b.tsx\n+b\n*** End Patch" }));
  await (await project.session()).prompt("Go.");
  expect(rulesIn(project.model.last())).toEqual(["ALWAYS", "TYPES"]);
});

test("the user's skill rules decide what a file switches on, even in an agent without the skill tool", async () => {
  const names = ["allowed", "asked", "denied"];
  const project = await host.project({
    plugins: cursorPlugin({
      ...Object.fromEntries(names.map((name) => [`rules/${name}.mdc`, markdown("globs: *.ts", `Text ${name}.`)])),
      "agents/reader.md": markdown("description: R\ntools: Read"),
    }),
    files: { "a.ts": "" },
    config: { permissions: [rule("skill", "demo:rule-asked", "ask"), rule("skill", "demo:rule-denied", "deny")] },
  });
  for (const agent of ["general", "explore", "demo:reader"]) {
    const sent = JSON.stringify((await runAgent(project, agent, [call("read", { path: "a.ts" })])).body);
    expect([agent, sent.match(/Text \w+\.|Load the skill demo:[\w-]+/g)?.sort()]).toEqual([
      agent,
      ["Load the skill demo:rule-asked", "Text allowed."],
    ]);
  }
});

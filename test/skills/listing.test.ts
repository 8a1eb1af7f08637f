import { expect, test } from "vitest";
import {
  allowAll,
  call,
  cursorPlugin,
  delegate,
  markdown,
  named,
  notices,
  report,
  rule,
  runAgent,
} from "../opencode/plugins.ts";
import { runCli } from "../support/cli.ts";
import { tempDir } from "../support/files.ts";
import { useHost } from "../support/host.ts";
import { bulky, helm, manual, skill, skillTools } from "./support.ts";

const host = useHost();
const load = (id) => call("skill", { id });
const search = (query) => call("get_available_skills", { query });
const listing = ({ system }) => /<available_skills>.*<\/available_skills>/s.exec(system)?.[0] ?? "";
const index = ({ system }) => /^Not listed: .*/ms.exec(system)?.[0] ?? "";
const request = "Please write Kubernetes Helm charts and debug the chart templates";
const small = named("small", { "skills/tea/SKILL.md": skill("Brew green tea") });
const crowd = { ...bulky("big", 90, { "skills/helm/SKILL.md": helm }), ...small };

async function firstRequest(project, session = {}) {
  await (await project.session(session)).prompt("Go.");
  return project.model.last();
}

test("with no skill the tools cost nothing, and under the budget they are all that is added", async () => {
  const none = await firstRequest(await host.project());
  expect(Object.keys(none.tools).filter((name) => skillTools.includes(name))).toEqual([]);

  const some = await firstRequest(await host.project({ plugins: small }));
  const entry =
    "<skill>\n    <id>small:tea</id>\n    <name>small:tea</name>\n    <description>Brew green tea</description>\n  </skill>\n";
  expect(listing(some).replace(`  ${entry}`, "")).toBe(listing(none));
  expect(some.system.length).toBe(none.system.length + `  ${entry}`.length);
  expect(Object.keys(some.tools)).toEqual(expect.arrayContaining(skillTools));
  expect(JSON.stringify(some.body.tools).length - JSON.stringify(none.body.tools).length).toBeLessThan(1500);
});

test("past the budget the costliest plugin folds, and its skills are found and loaded unasked", async () => {
  const project = await host.project({ plugins: crowd });
  project.model.script(search("kubernets helm"), load("big:helm"), search(undefined), search("small:"));
  expect(await (await project.session()).prompt("Go.")).toEqual({ asked: [] });

  const last = project.model.last();
  expect(listing(last)).toContain("small:tea");
  expect(listing(last)).not.toContain("big:");
  expect(index(last)).toMatch(/91 more skills.*\n- big \(91\)$/);
  expect(last.toolResults[0]).toMatch(/^Load one.*\n- big:helm: Write Kubernetes/);
  expect(last.toolResults[1]).toContain("Mind the values file.");
  expect(last.toolResults[2].split("\n")).toHaveLength(93);
  expect(last.toolResults[3]).toMatch(/:\n- small:tea: Brew green tea$/);

  await (await project.session()).command("big:helm");
  expect(project.model.last().user[0]).toContain("Mind the values file.");
  await project.unload();
  await (await project.session()).prompt("Go.", { skills: [{ id: "big:helm" }] });
  expect(project.model.last().user[0]).toContain("Mind the values file.");
  expect(new Set(project.model.requests.map((each) => listing(each) + index(each))).size).toBe(1);
  expect(await report(project, "big")).toContain("Its skills are folded");
});

test.each([
  ["listed", 10, undefined],
  ["folded", 90, undefined],
  ["listed under a higher budget", 90, 50_000],
])("the stated cost of %s skills is what a request gains", async (_, skills, listingBudget) => {
  const options = { skills: { listingBudget } };
  const plugins = bulky("big", skills, { "skills/mine/SKILL.md": skill("x".repeat(900), "", manual) });
  const project = await host.project({ plugins, options });
  const [none, some] = [await firstRequest(await host.project()), await firstRequest(project)];
  const info = (...flags) => runCli(["info", "big", ...flags], { cwd: project.directory, home: tempDir() });

  const { promptTokens } = JSON.parse((await info("--json")).stdout);
  expect(Math.abs(promptTokens - (some.system.length - none.system.length) / 4)).toBeLessThan(2);
  expect(/90\s+skills\s+folded/.test((await info()).stdout)).toBe(index(some) !== "");
});

test("many small plugins fit the budget, with OpenCode's own skills, and rules count", async () => {
  const plugins = Object.assign({}, ...Array.from({ length: 120 }, (_, n) => bulky(`p${n}`, 1)));
  const many = await firstRequest(await host.project({ plugins }));
  expect(listing(many).length + index(many).length).toBeLessThan(24_000);
  expect(listing(many).length).toBeGreaterThan(18_000);

  const rules = cursorPlugin({ "rules/a.mdc": markdown(`description: ${"x".repeat(600)}`) });
  const ruled = await firstRequest(await host.project({ plugins: rules, options: { skills: { listingBudget: 500 } } }));
  expect(listing(ruled)).not.toContain("demo:");
  expect(index(ruled)).toContain("demo (1)");
});

test("denied and manual-only skills are in no index, search, suggestion or tool", async () => {
  const copies = ["global", "agent", "session", "open"].map((name) => [`skills/${name}/SKILL.md`, helm]);
  const project = await host.project({
    plugins: {
      ...bulky("big", 20, { ...Object.fromEntries(copies), "skills/manual/SKILL.md": skill(request, "", manual) }),
      ...bulky("closed", 20),
      ...named("small", { "skills/session/SKILL.md": helm }),
    },
    files: { ".claude/skills/manual/SKILL.md": skill(request, "", manual) },
    options: { skills: { listingBudget: 3000, asTools: true } },
    config: {
      permissions: [rule("skill", "big:gl*", "deny"), rule("skill", "closed:*", "deny")],
      agents: { build: { permissions: [rule("skill", "big:agent", "deny")] } },
    },
  });
  project.model.script(search("helm charts"), search(""));
  await (await project.session({ permissions: [rule("skill", "*:session", "deny")] })).prompt(request);

  const last = project.model.last();
  expect(index(last)).toMatch(/21 more skills.*\n- big \(21\)$/);
  for (const text of [last.user[0], ...last.toolResults]) expect(text).toContain("big:open");
  expect(JSON.stringify(last.body)).not.toMatch(
    /big:(global|agent|session|manual)|closed[:_]|small[:_]|[-_>] ?manual\b/,
  );
});

test("a suggestion follows its own message, and leaves all that was sent before as it was", async () => {
  const project = await host.project({ plugins: crowd });
  const session = await project.session();
  await session.prompt("thanks, go on");
  project.model.script(load("big:helm"));
  await session.prompt(request);
  await project.unload();
  await session.prompt(request);
  await session.prompt("Brew green tea, please");

  const { requests } = project.model;
  expect(project.model.last().user).toEqual([
    "thanks, go on",
    expect.stringMatching(/^Please write.*big:helm: Write Kubernetes/s),
    request,
    "Brew green tea, please",
  ]);
  for (const [n, { body }] of requests.slice(1).entries()) {
    const before = requests[n].body;
    expect(body.messages.slice(0, before.messages.length)).toEqual(before.messages);
    expect(body.tools).toEqual(before.tools);
  }

  const quiet = await host.project({ plugins: crowd, options: { skills: { suggest: false } } });
  await (await quiet.session()).prompt(request);
  expect(quiet.model.last().user).toEqual([request]);
});

test("after each compaction the model is reminded of the skills that were loaded, however they were", async () => {
  const files = ["a", "b", "c", "d", "unused"].map((name) => [`skills/${name}/SKILL.md`, skill("A skill")]);
  const project = await host.project({
    plugins: named("p", Object.fromEntries(files)),
    options: { skills: { asTools: true } },
  });
  const session = await project.session();
  const reminder = async () => {
    project.model.script("## Objective\nCarry on.");
    await session.request("POST", "/compact", {});
    await session.wait();
    await session.prompt("Go on.");
    const { system, user } = project.model.last();
    return [...[system, ...user].join("\n").matchAll(/was compacted\..*((?:\n- .*)+)/g)].at(-1)?.[1];
  };
  project.model.script(load("a"), load("missing"));
  await session.prompt("Go.", { skills: [{ id: "p:b" }] });
  await session.command("p:c");
  expect(await reminder()).toBe("\n- p:b\n- p:a\n- p:c");

  await project.unload();
  project.model.script(call("skills_p_d", {}));
  await session.prompt("More.");
  expect(await reminder()).toBe("\n- p:b\n- p:a\n- p:c\n- p:d");
  expect(project.stderr()).not.toContain("[agent-plugins]");
});

test("a pinned body is in root sessions alone, runs nothing, and a bad id is reported", async () => {
  const project = await host.project({
    plugins: named("p", {
      "skills/pin/SKILL.md": skill("Pinned", "PINNED !`touch ran` in ${CLAUDE_PLUGIN_ROOT}", "\nallowed-tools: Bash"),
      "skills/no/SKILL.md": skill("Denied", "DENIED"),
    }),
    files: { ".agents/skills/mine/SKILL.md": skill("Mine", "LOOSE") },
    options: { skills: { pinned: ["p:pin", "mine", "pin", "p:no", "p:pim"] } },
    config: { permissions: [rule("skill", "p:no", "deny")] },
  });
  project.model.script(delegate("general"));
  const session = await project.session();
  await session.prompt("Go.");

  const [root, child, again] = project.model.requests;
  expect(root.system.match(/PINNED.*|LOOSE|DENIED/g)).toEqual([
    `PINNED !\`touch ran\` in ${project.path(".agents/plugins/p")}`,
    "LOOSE",
  ]);
  expect(child.system).not.toMatch(/PINNED|LOOSE/);
  expect(again.system).toBe(root.system);
  expect(await notices(session)).toEqual([expect.stringContaining("2 errors")]);
  expect(await report(project)).toMatch(
    /p:no is not pinned, since a `skill` rule.*p:pim is not pinned.*Did you mean "p:pin"/,
  );
});

test("a listed skill's tool is the skill tool under another name", async () => {
  const project = await host.project({
    plugins: {
      ...bulky("big", 90),
      ...named("p", {
        "skills/my-skill/SKILL.md": skill("Greets", "Got !`echo hi`", "\nallowed-tools: Bash\ndisallowed-tools: Write"),
      }),
    },
    files: { ".opencode/skills/mine/SKILL.md": skill("Mine", "LOOSE") },
    options: { skills: { asTools: true } },
    config: { permissions: [rule("skill", "p:*", "ask")] },
  });
  project.model.script(call("skills_p_my-skill", {}), call("skills_mine", {}));
  const { asked } = await (await project.session()).prompt("Go.", { answer: "once" });

  const { tools, toolResults } = project.model.last();
  expect(Object.keys(tools).filter((name) => name.startsWith("skills_"))).toEqual(["skills_mine", "skills_p_my-skill"]);
  expect(asked).toMatchObject([{ action: "skill", resources: ["p:my-skill"] }]);
  expect(toolResults).toEqual([expect.stringContaining("Got hi"), expect.stringContaining("LOOSE")]);
  expect(tools.write).toBeUndefined();
});

test("an agent is told only of the skills that its own limits leave", async () => {
  const agent = (tools) => markdown(`description: An agent\ntools: ${tools}`);
  const project = await host.project({
    config: allowAll,
    plugins: bulky("big", 90, {
      "skills/helm/SKILL.md": helm,
      "agents/none.md": agent("Read"),
      "agents/one.md": agent("Skill(helm)"),
    }),
  });
  const none = await runAgent(project, "big:none", []);
  expect([Object.keys(none.tools), index(none)]).toEqual([["read"], ""]);

  const one = await runAgent(project, "big:one", [search("")]);
  expect(Object.keys(one.tools)).toEqual(["get_available_skills", "skill"]);
  expect(index(one)).toContain("big (1)");
  expect(one.toolResults[0].match(/big:\w+/g)).toEqual(["big:helm"]);
});

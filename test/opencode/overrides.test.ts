import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { useHost } from "../support/host.ts";
import { answerTo, markdown, named } from "./plugins.ts";

const host = useHost();

function everyKind(name) {
  const hook = { type: "command", command: `touch hooked-${name}` };
  return {
    ...named(name, {
      "skills/s/SKILL.md": markdown("description: S"),
      "commands/c.md": markdown("description: C", "Got !`echo in''jected`"),
      "agents/a.md": markdown("description: A"),
      ".mcp.json": { mcpServers: { server: { command: "true", disabled: true } } },
      "hooks/hooks.json": { hooks: { UserPromptSubmit: [{ hooks: [hook] }] } },
      "output-styles/style.md": markdown("description: S"),
      "monitors/monitors.json": [{ name: "m", command: "sleep 600" }],
      ".lsp.json": { l: { command: "l", extensionToLanguage: { ".l": "l" } } },
    }),
    [`${name}-rules`]: {
      ".cursor-plugin/plugin.json": { name: `${name}-rules` },
      "rules/r.mdc": markdown("alwaysApply: true"),
    },
  };
}

const kinds = (on) => ({
  ...Object.fromEntries(["skills", "agents", "mcp", "rules", "hooks", "monitors", "lsp"].map((kind) => [kind, on])),
  commands: { enabled: on },
  styles: { enabled: on },
});

/** `own` has settings of its own, and `heir` inherits. */
function projectWith(components, own) {
  const trust = { hooks: { trusted: true }, monitors: { trusted: true } };
  return host.project({
    plugins: { ...everyKind("own"), ...everyKind("heir") },
    options: {
      components,
      plugins: { own: { ...trust, components: own }, "own-rules": { components: own }, heir: trust },
    },
  });
}

test.each([
  { globally: false, works: "own" },
  { globally: true, works: "heir" },
])(
  "with every kind $globally globally and the opposite for one plugin, $works has them",
  async ({ globally, works }) => {
    const project = await projectWith(kinds(globally), kinds(!globally));
    const session = await project.session();
    await session.prompt("Go.");
    const evidence = {
      skills: (await project.skills()).map(({ id }) => id),
      commands: (await project.commands()).map(({ name }) => name).filter((name) => name.endsWith(":c")),
      agents: (await project.agents()).map(({ id }) => id),
      mcp: (await project.mcp()).map(({ name }) => name),
      rules: project.model.last().system.match(/from the rule \S+/g),
      hooks: readdirSync(project.directory),
      styles: await answerTo(session, "agent-plugins-style"),
      monitors: await answerTo(session, "agent-plugins-monitors", "start"),
      lsp: await answerTo(session, "agent-plugins-lsp"),
    };
    for (const [kind, found] of Object.entries(evidence)) {
      expect(String(found).match(/\b(own|heir)\b/g), kind).toEqual([works]);
    }
  },
);

test.each([false, true])("nested switches that are %s globally are overridden one by one", async (globally) => {
  const nested = (on) => ({ commands: { shellInjection: on }, styles: { allowSystemReplacement: on } });
  const project = await projectWith(nested(globally), nested(!globally));
  for (const [name, isOn] of Object.entries({ own: !globally, heir: globally })) {
    const session = await project.session();
    await session.command("agent-plugins-style", `${name}:style`);
    await session.command(`${name}:c`);
    const { system, user } = project.model.last();
    expect([system.startsWith("Output style"), user[0].includes("injected")], name).toEqual([isOn, isOn]);
  }
});

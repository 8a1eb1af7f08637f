import { under } from "../support/files.ts";

const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;
const lines = (...each) => `${each.join("\n")}\n`;
const markdown = (...fields) => lines("---", ...fields, "---", "# Café", "", "First line.", "Second line.");
const standard = (name) => `https://agent-plugins.org/schemas/1.0.0/${name}.schema.json`;
const described = (name) => ({ name, version: "1.0.0", description: "Für das Café" });
const skill = (...more) => markdown("name: brew", "description: Brews a café crème", ...more);
const server = { command: "node", args: ["café.js"] };
const marketplace = (name, source) => json({ name: "market", owner: { name: "Zoë" }, plugins: [{ name, source }] });
const listed = { "skills/brew/SKILL.md": skill() };
const hooks = { PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "echo café" }] }] };

const plugins = {
  "portable/plugin.json": json({ $schema: standard("plugin"), ...described("portable") }),
  "portable/mcp.json": json({ $schema: standard("mcp"), mcpServers: { one: { type: "stdio", ...server } } }),
  "portable/skills/brew/SKILL.md": skill(),

  "claude/.claude-plugin/plugin.json": json(described("claude")),
  "claude/skills/brew/SKILL.md": skill("disable-model-invocation: true", "allowed-tools: Bash(git:*)"),
  "claude/commands/order.md": markdown("description: Orders a café", "argument-hint: [size]"),
  "claude/agents/taster.md": markdown("name: taster", "description: >", "  Tastes a", "  café", "tools:", "  - Read"),
  "claude/output-styles/short.md": markdown("name: short", "description: Café talk", "keep-coding-instructions: true"),
  "claude/.mcp.json": json({ mcpServers: { one: server } }),
  "claude/.lsp.json": json({ go: { ...server, extensionToLanguage: { ".go": "go" } } }),
  "claude/hooks/hooks.json": json({ hooks }),
  "claude/monitors/monitors.json": json([{ name: "log", command: "echo café", description: "The log" }]),

  "codex/.codex-plugin/plugin.json": json(described("codex")),
  "codex/skills/brew/SKILL.md": skill(),
  "codex/skills/brew/agents/openai.yaml": lines(
    "interface:",
    "  display_name: Café",
    "policy:",
    "  allow_implicit_invocation: false",
  ),
  "codex/.app.json": json({ apps: { cafe: { id: "connector_1" } } }),

  "cursor/.cursor-plugin/plugin.json": json(described("cursor")),
  "cursor/rules/style.mdc": markdown("description: Café style", "globs: **/*.{ts,tsx}", "alwaysApply: false"),
  "cursor/hooks/hooks.json": json({ version: 1, hooks: { beforeShellExecution: [{ command: "echo café" }] } }),
  "cursor/mcp.json": json({ mcpServers: { one: { ...server, envFile: "server.env" } } }),
  "cursor/server.env": lines("PLACE=café", "# A comment", 'GREETING="good day"', "LAST=1"),

  "gemini/gemini-extension.json": json({ ...described("gemini"), excludeTools: ["web_fetch"] }),
  "gemini/GEMINI.md": lines("# Café", "", "First line."),
  "gemini/commands/order.toml": lines('description = "Café"', 'prompt = "Order {{args}}"'),
  "gemini/policies/shell.toml": lines(
    "[[rule]]",
    'toolName = "run_shell_command"',
    'decision = "deny"',
    "priority = 1",
  ),

  "copilot/.github/plugin/plugin.json": json(described("copilot")),
  "copilot/agents/taster.agent.md": markdown("description: Tastes a café", "tools: [read]"),

  "m1/.claude-plugin/marketplace.json": marketplace("first", "./café"),
  ...under("m1/café", listed),
  "m2/.cursor-plugin/marketplace.json": marketplace("second", "./café"),
  ...under("m2/café", listed),
  "m3/.agents/plugins/marketplace.json": marketplace("third", { source: "local", path: "./café" }),
  ...under("m3/café", listed),
};

/** A home and a project that hold one clean file of each kind that people write. `root` is where they will lie. */
export function cleanFiles(root) {
  const trusted = { hooks: { trusted: true }, monitors: { trusted: true } };
  const codex = { mcp: { appEndpoints: { connector_1: { url: "https://example.com/mcp" } } } };
  const options = { plugins: { claude: trusted, cursor: trusted, codex } };
  const copy = "home/.claude/plugins/cache/m/kept/1.0.0";
  return {
    "project/.git/": "",
    ...under("project/.agents/plugins", plugins),
    "project/opencode.jsonc": `// Café\n${json({ plugins: [{ package: "oc-agent-plugins", options }] })}`,

    "home/.claude/settings.json": json({ enabledPlugins: { "kept@m": true } }),
    "home/.claude/plugins/installed_plugins.json": json({
      version: 2,
      plugins: { "kept@m": [{ scope: "user", installPath: `${root}/${copy}` }] },
    }),
    ...under(copy, { ".claude-plugin/plugin.json": { name: "kept" }, ...listed }),
    "home/.codex/config.toml": lines("# Café", '[plugins."cached@m"]', "enabled = true"),
    ...under("home/.codex/plugins/cache/m/cached/1.0.0", {
      ".codex-plugin/plugin.json": { name: "cached" },
      ...listed,
    }),
  };
}

import { manifest, mcp, stdio } from "./support.ts";

const own =
  (host) =>
  (fields, files = {}) => ({ [`.${host}-plugin/plugin.json`]: { name: "p", ...fields }, ...files });
const [claude, codex, cursor] = ["claude", "codex", "cursor"].map(own);
const option = { type: "string", title: "T", description: "D" };
const url = "https://example.com/mcp";
const listing = (fields) => ({ name: "m", owner: { name: "o" }, plugins: [], ...fields });

/** A folder that meets each host rule, by the rule's id. */
export const hostCases = {
  "claude/host/no-name": claude({ name: undefined }),
  "claude/host/reserved-name": claude({ name: "claude-tools" }),
  "claude/host/version": claude({ version: 1 }),
  "claude/host/author": claude({ author: "Ada" }),
  "claude/host/homepage": claude({ homepage: "soon" }),
  "claude/host/relative-path": claude({ commands: ["cmds"] }, { "cmds/a.md": "A" }),
  "claude/host/agents-folder": claude({ agents: "./agents" }, { "agents/a.md": "A" }),
  "claude/host/option-labels": claude({ userConfig: { key: { ...option, title: undefined } } }),
  "claude/host/option-name": claude({ userConfig: { "my-key": option } }),
  "claude/host/untyped-url": claude({ mcpServers: "./s.json" }, { "s.json": { s: { url } } }),
  "claude/host/switched-off": claude({}, { ".mcp.json": { s: { command: "x", disabled: true } } }),
  "claude/host/reserved-marketplace": { ".claude-plugin/marketplace.json": listing({ name: "claude-plugins" }) },
  "claude/host/no-owner": { ".claude-plugin/marketplace.json": listing({ owner: undefined }) },
  "codex/host/version": codex({ version: "1 beta" }),
  "codex/host/relative-path": codex({ skills: "mine" }, { "mine/": "" }),
  "codex/host/no-description": codex({}, { "skills/s/SKILL.md": "---\nname: s\n---\nBody" }),
  "codex/host/placeholder": codex({}, { ".mcp.json": { s: { command: "${PLUGIN_ROOT}/s" } } }),
  "codex/host/headers": codex({}, { ".mcp.json": { s: { url, headers: { A: "b" } } } }),
  "codex/host/legacy-sse": { "plugin.json": manifest(), "mcp.json": mcp({ s: { type: "sse", url } }) },
  "codex/host/handler": codex(
    {},
    { "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "prompt", prompt: "P" }] }] } } },
  ),
  "codex/host/marketplace-name": { ".agents/plugins/marketplace.json": listing({ name: "a.b" }) },
  "cursor/host/name": cursor({ name: "My_Plugin" }),
  "cursor/host/portable-variables": {
    "plugin.json": manifest(),
    "mcp.json": mcp({ s: stdio({ args: ["${PLUGIN_ROOT}"] }) }),
  },
};

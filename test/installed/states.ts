import { sandbox } from "../catalog/sandbox.ts";
import { under } from "../support/files.ts";

export const skill = (name, body = "Text") => `---\nname: ${name}\ndescription: d\n---\n${body}`;

export const claudePlugin = (name, manifest = {}, files = {}) => ({
  ".claude-plugin/plugin.json": { name, ...manifest },
  "skills/s/SKILL.md": skill("s"),
  ...files,
});

export const codexPlugin = (name, manifest = {}) => ({
  ".codex-plugin/plugin.json": { name, ...manifest },
  "skills/s/SKILL.md": skill("first"),
  "skills/t/SKILL.md": skill("second"),
  ".mcp.json": { mcpServers: { one: { command: "node" }, two: { command: "node" } } },
});

export const option = (type, more = {}) => ({ type, title: "T", description: "D", ...more });

/** A sandbox in which Claude Code has `plugins`, by name, installed for the user from the marketplace `m`. */
export function withClaude(plugins, settings = {}) {
  const box = sandbox({ "project/.git/": "" });
  const folderOf = (name) => `home/.claude/plugins/cache/m/${name}/1.0.0`;
  const byId = (value) => Object.fromEntries(Object.keys(plugins).map((name) => [`${name}@m`, value(name)]));
  const records = byId((name) => [{ scope: "user", installPath: box.path(folderOf(name)), entryDeclarations: {} }]);
  const saveRecords = () =>
    box.write({ "home/.claude/plugins/installed_plugins.json": { version: 2, plugins: records } });
  for (const [name, tree] of Object.entries(plugins)) box.write(under(folderOf(name), tree));
  box.write({ "home/.claude/settings.json": { enabledPlugins: byId(() => true), ...settings } });
  saveRecords();
  return { ...box, records, saveRecords };
}

/** A sandbox in which Codex has `a` and `b` in its cache, and these lines in its config. */
export function withCodex(...lines) {
  const box = sandbox({
    "project/.git/": "",
    ...under("home/.codex/plugins/cache/m/a/1.0.0", codexPlugin("a")),
    ...under("home/.codex/plugins/cache/m/b/1.0.0", codexPlugin("b")),
  });
  const configure = (...text) => box.write({ "home/.codex/config.toml": text.join("\n") });
  configure(...lines);
  return { ...box, configure };
}

export const names = ({ plugins }) => plugins.map(({ name }) => name);
export const ids = ({ plugins }, kind) => plugins.flatMap(({ components }) => components[kind].map(({ id }) => id));

/** The servers that would start. */
export const running = ({ plugins }) =>
  plugins.flatMap(({ components }) =>
    components.mcp.filter(({ config }) => config && !config.disabled).map(({ id }) => id),
  );

import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeFiles } from "../bench/plugins.ts";

// Each text of these plugins is a word such as `skill-mark7x`, which tells what it is and whose.

export const markOf = (index: number): string => `mark${index}x`;
export const anyMarkedWord = /[\w-]*mark\d+x/g;

const server = fileURLToPath(new URL("server.js", import.meta.url));
const option = { type: "string", title: "Option", description: "An option", default: "none" };
/** Stays until it is killed, with a path in its command line by which it can be found. */
const linger = 'tail -n 0 -f "$CLAUDE_PLUGIN_ROOT/.mcp.json" > /dev/null 2>&1';

/** Writes a Claude Code plugin with a component of every kind that runs. */
export function writeKit(folder: string, name: string, mark: string): void {
  const hook = (command: string): object[] => [{ hooks: [{ type: "command", command }] }];
  const log = `{ cat; echo hook-${mark} hook-got-$CLAUDE_PLUGIN_OPTION_TOKEN; } >> programs.log`;
  const hooks = {
    SessionStart: hook(`echo context-${mark}; echo export SOAK=variable-${mark} >> "$CLAUDE_ENV_FILE"`),
    PreToolUse: hook(`${log}; ${linger} & echo '{"systemMessage": "notice-${mark}"}'`),
    Stop: hook(log),
    FileChanged: [{ matcher: "watched", hooks: [{ type: "command", command: log }] }],
  };
  const tools = {
    command: process.execPath,
    args: [server, `server-${mark}`, join(folder, name)],
    env: { TOKEN: "${user_config.token}" },
  };
  const monitor = { name: "log", description: "A log", command: `echo monitor-${mark} >> programs.log; ${linger}` };
  const userConfig = { colour: option, token: { ...option, sensitive: true } };
  writeFiles(join(folder, name), [
    [".claude-plugin/plugin.json", JSON.stringify({ name, userConfig })],
    ["skills/guide/SKILL.md", markdown(`description: skill-${mark}`, "A step.\n".repeat(2000))],
    ["commands/go.md", markdown("description: Go", `command-${mark} \${user_config.colour}`)],
    ["agents/helper.md", markdown(`description: agent-${mark}\ntools: Read`, "Help.")],
    ["output-styles/plain.md", markdown("keep-coding-instructions: true", `style-${mark}`)],
    ["hooks/hooks.json", JSON.stringify({ hooks })],
    ["monitors/monitors.json", JSON.stringify([monitor])],
    [".mcp.json", JSON.stringify({ tools })],
  ]);
}

export function removePlugin(folder: string, name: string): void {
  rmSync(join(folder, name), { recursive: true, force: true });
}

/** Writes a Cursor plugin with a rule that always applies, and one that a file switches on. */
export function writeRules(folder: string, mark: string): void {
  writeFiles(join(folder, "rules"), [
    [".cursor-plugin/plugin.json", JSON.stringify({ name: "rules" })],
    ["rules/always.mdc", markdown("alwaysApply: true", `rule-${mark}`)],
    ["rules/logs.mdc", markdown("globs: '*.log'", `glob-${mark}`)],
  ]);
}

export function markdown(frontmatter: string, body: string): string {
  return `---\n${frontmatter}\n---\n${body}`;
}

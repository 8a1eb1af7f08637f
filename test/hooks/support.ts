import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { shell } from "../opencode/plugins.ts";
import { under } from "../support/files.ts";

const manifests = { claude: ".claude-plugin", codex: ".codex-plugin", cursor: ".cursor-plugin" };

/** Project options for one trusted plugin, `p`, in a folder with a space in its name. */
export function hooked(hooks, { format = "claude", files = {}, manifest = {}, settings = {}, ...project } = {}) {
  const plugin = {
    [`${manifests[format]}/plugin.json`]: { name: "p", ...manifest },
    "hooks/hooks.json": { hooks },
    ...files,
  };
  return {
    files: { ...under(".agents/plugins/my plugin", plugin), ...project.projectFiles },
    options: { plugins: { p: { ...settings, hooks: { trusted: true, ...settings.hooks } } } },
    config: project.config,
  };
}

/** One event's list, with one group. A string is a command. */
export function on(handlers, matcher) {
  return [
    {
      matcher,
      hooks: [handlers].flat().map((each) => (typeof each === "string" ? { type: "command", command: each } : each)),
    },
  ];
}

export const record = "cat >> seen.jsonl";

/** A command that prints this JSON. */
export function reply(value) {
  return `echo '${JSON.stringify(value)}'`;
}

export function specific(hookEventName, fields) {
  return reply({ hookSpecificOutput: { hookEventName, ...fields } });
}

export function decide(permissionDecision, permissionDecisionReason) {
  return specific("PreToolUse", { permissionDecision, permissionDecisionReason });
}

/** The payloads that `record` has had. */
export function seen(project) {
  return read(project, "seen.jsonl")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function read(project, name) {
  return existsSync(project.path(name)) ? readFileSync(project.path(name), "utf8") : "";
}

export function everything({ body }) {
  return JSON.stringify(body.messages);
}

export function occurrences(text, request) {
  return everything(request).split(text).length - 1;
}

/** Whether the process whose id a hook wrote to this file still runs. */
export function isRunning(project, name) {
  const pid = Number(read(project, name));
  if (!pid) throw new Error(`${name} holds no process id.`);
  try {
    process.kill(pid, 0);
    // A container may have nothing that reaps orphans.
    return !existsSync("/proc") || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export const mcpServer = {
  ".mcp.json": {
    tools: {
      command: process.execPath,
      args: [fileURLToPath(new URL("../opencode/mcp-server.js", import.meta.url)), "--stdio"],
    },
  },
};

export const patching = { model: { providerID: "mock", id: "gpt-5" } };

export function patch(...lines) {
  return { tool: "patch", input: { patchText: ["*** Begin Patch", ...lines, "*** End Patch"].join("\n") } };
}

/** One turn in a new project and session, in which the model takes these steps. */
export async function attempt(host, options, steps = [shell("echo ran")], { session: input, answer = "once" } = {}) {
  const project = await host.project(options);
  const session = await project.session(input);
  project.model.script(...steps);
  const { asked } = await session.prompt("Go.", { answer });
  const results = project.model.last().toolResults;
  return { project, session, asked, results, result: results[0] };
}

import { sanitizeToolName } from "../../engine/tool-rules.ts";
import type { ToolRule } from "../../generated/catalog.ts";
import type { View } from "../../hooks/views.ts";
import { matchesCommand } from "../../prompt/command-patterns.ts";
import { compileScript } from "../../prompt/shell/compile.ts";
import type { Adapter } from "../adapter.ts";
import { editingTools, scopeOf } from "../limits/limit.ts";
import { allowsAddress, allowsPath } from "../limits/resources.ts";

/** Whether a call is one that a hook's `if` names. In doubt it is, since the hook may be a guard. */
export function meetsRule(rule: ToolRule, { tool, native }: View, adapter: Adapter): boolean {
  const { server, id } = tool;
  const namespace = server && sanitizeToolName([server.plugin, server.name].filter(Boolean).join("-"));
  // A rule on one way of editing is about them all.
  const ids = editingTools.includes(id) ? editingTools : [id];
  if (!ids.some((each) => scopeOf({ tools: [rule] }, { id: each, server: namespace }))) return false;
  const { pattern } = rule;
  if (pattern === undefined) return true;

  const { command, path, url, agent, id: skill } = native;
  if (id === "shell") {
    const { commands, refusal } = compileScript({ code: String(command), values: [] });
    return refusal !== undefined || commands.some((each) => matchesCommand(pattern, each));
  }
  if (typeof path === "string") return !allowsPath({ only: undefined, except: [pattern] }, path, adapter);
  if (typeof url === "string") return !allowsAddress({ only: undefined, except: [pattern] }, url);
  const name = agent ?? skill;
  return typeof name !== "string" || matchesCommand(pattern, name);
}

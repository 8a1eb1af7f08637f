import type { AgentEditor } from "@opencode/plugin/promise/agent";
import type { Agent, ToolRule } from "../../generated/catalog.ts";
import { editingTools, sanitizePattern, scopeOf } from "./limit.ts";

type Rules = NonNullable<ReturnType<AgentEditor["get"]>>["permissions"];

/**
 * An agent's limits as OpenCode's own rules, which keep unusable tools and skills out of its prompt. The user's rules
 * come after these and can reopen anything, so the hooks do the enforcing.
 */
export function hostRules(agent: Agent, defaults: Rules): Rules {
  const deny = (action: string): Rules[number] => ({ action, resource: "*", effect: "deny" });
  // Copying the defaults, rather than allowing outright, keeps prompts such as the one for `.env`.
  const reopen = (action: string): Rules =>
    defaults.filter((rule) => rule.action === "*" || rule.action === action).map((rule) => ({ ...rule, action }));

  const { tools, deniedTools = [], skills = [] } = agent;
  const usable = [
    ...(scopeOf(agent, { id: "execute" }) ? ["execute"] : []),
    ...(tools ?? []).map(actionOf),
    // Last, since a wildcard over servers has the shape of this name.
    "external_directory",
  ];
  const denied = deniedTools
    .filter(({ pattern, server }) => pattern === undefined && !server?.includes("*"))
    .map(actionOf);
  const canEdit = editingTools.some((id) => scopeOf(agent, { id }));
  const closed = new Set([...denied.filter((action) => action !== "edit"), ...(canEdit ? [] : ["edit"])]);
  return [
    ...(tools ? [deny("*"), ...[...new Set(usable)].flatMap(reopen)] : defaults),
    ...[...closed].map(deny),
    // A preloaded skill needs no skill tool, and is checked against these rules.
    ...skills
      .flatMap((id) => (id.includes(":") ? [id] : [id, `*:${id}`]))
      .map((resource): Rules[number] => ({ action: "skill", resource, effect: "allow" })),
  ];
}

function actionOf({ server, tool }: ToolRule): string {
  if (server !== undefined) return sanitizePattern(`${server}_${tool}`);
  return editingTools.includes(tool) ? "edit" : tool;
}

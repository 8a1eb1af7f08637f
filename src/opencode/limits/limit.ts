import { sanitizeToolName } from "../../engine/tool-rules.ts";
import type { Agent, Restriction, ToolRule } from "../../generated/catalog.ts";
import { matchesCommand } from "../../prompt/render.ts";

/** What an agent, skill, command or whole session may not do. */
export type Limit = Pick<Agent, "id" | "tools" | "deniedTools" | "readonly"> & Pick<Restriction, "reason">;

export interface Tool {
  readonly id: string;
  /** For an MCP tool, its server's sanitised name. */
  readonly server?: string;
}

/** The patterns that narrow a usable tool. With `only` absent, all is allowed but `except`. */
export interface Scope {
  readonly only: string[] | undefined;
  readonly except: string[];
}

/** These share the permission action `edit`. */
export const editingTools = ["edit", "write", "patch"];

const changesFiles = new Set([...editingTools, "opencode_worktree_create", "opencode_worktree_remove"]);

export function isLimited({ tools, deniedTools, readonly }: Limit): boolean {
  return tools !== undefined || !!deniedTools?.length || readonly === true;
}

export function namesServers({ tools = [], deniedTools = [] }: Limit): boolean {
  return [...tools, ...deniedTools].some(({ server }) => server !== undefined);
}

/** How far a limit lets a tool be used, or undefined for not at all. */
export function scopeOf({ tools, deniedTools = [], readonly }: Omit<Limit, "id">, tool: Tool): Scope | undefined {
  const patternsIn = (rules: readonly ToolRule[]): (string | undefined)[] =>
    rules.filter((rule) => covers(rule, tool)).map(({ pattern }) => pattern);
  // Code Mode is only the way to MCP tools, and each call inside it is judged by itself.
  const carriesServers = tool.id === "execute" && tools?.some(({ server }) => server !== undefined);
  const allowed = tools && !carriesServers ? patternsIn(tools) : [undefined];
  const denied = patternsIn(deniedTools);
  if (allowed.length === 0 || denied.includes(undefined) || (readonly && changesFiles.has(tool.id))) return undefined;
  if (tool.id === "grep" && !readableBy({ tools, deniedTools })) return undefined;

  // A path that is closed to one way of editing is closed to all of them.
  const kin = editingTools.includes(tool.id) ? deniedTools.filter((rule) => editingTools.includes(rule.tool)) : [];
  return {
    only: allowed.includes(undefined) ? undefined : allowed.filter((pattern) => pattern !== undefined),
    except: [...denied, ...kin.map(({ pattern }) => pattern)].filter((pattern) => pattern !== undefined),
  };
}

/** The files that `grep` may print: those that `read` may, or any that is not denied when a list grants `grep` alone. */
export function readableBy({ tools, deniedTools }: Omit<Limit, "id">): Scope | undefined {
  const read = { id: "read" };
  return scopeOf({ tools: tools?.some((rule) => covers(rule, read)) ? tools : undefined, deniedTools }, read);
}

export function isOpen({ only, except }: Scope): boolean {
  return only === undefined && except.length === 0;
}

function covers(rule: ToolRule, { id, server }: Tool): boolean {
  if (rule.server === undefined) return matchesCommand(rule.tool, id);
  if (server === undefined) return false;
  return (
    matchesCommand(sanitizePattern(rule.server), server) &&
    matchesCommand(sanitizePattern(rule.tool), id.slice(server.length + 1))
  );
}

export function sanitizePattern(pattern: string): string {
  return pattern.split("*").map(sanitizeToolName).join("*");
}

import type { Adapter } from "../adapter.ts";
import { textField } from "../host/tool-input.ts";
import { editingTools, isOpen, type Limit, readableBy, type Scope, scopeOf, type Tool } from "./limit.ts";
import { allowsAddress, allowsId, allowsPath } from "./resources.ts";
import { allowsSearch, searchedPath } from "./search.ts";
import { allowsCommand, allowsScript, writesUnasked } from "./shell.ts";

/** The input that a tool's patterns are about. A patch names its files only in its permission request. */
const subjects = new Map([
  ["shell", "command"],
  ["webfetch", "url"],
  ["subagent", "agent"],
  ["skill", "id"],
  ...["read", "edit", "write"].map((tool): [string, string] => [tool, "path"]),
]);

/** Why a limit forbids a call, if it does. */
export function refuseCall(limit: Limit, tool: Tool, input: unknown, adapter: Adapter): string | undefined {
  const scope = scopeOf(limit, tool);
  if (!scope) return refusal(limit, tool.id);
  if (limit.readonly && tool.id === "shell" && writesUnasked(textField(input, "command") ?? "")) {
    return `Permission denied: ${limit.id} may not write files.`;
  }
  if (tool.id === "glob" || tool.id === "grep") return refuseSearch(limit, tool.id, scope, input, adapter);
  if (isOpen(scope) || tool.id === "patch") return undefined;

  const key = subjects.get(tool.id);
  const subject = key && (textField(input, key) ?? ".");
  // A pattern on a tool that has nothing to match it against cannot be kept, so it closes the tool.
  if (subject === undefined) return refusal(limit, tool.id);
  const isAllowed =
    tool.id === "shell" ? allowsScript(scope, subject) : allows(scope, tool.id, subject, limit, adapter);
  return isAllowed ? undefined : refusal(limit, tool.id, scope);
}

function refuseSearch(limit: Limit, tool: string, own: Scope, input: unknown, adapter: Adapter): string | undefined {
  const scopes = [own, tool === "grep" ? readableBy(limit) : undefined];
  const broken = scopes.find(
    (scope) => scope && !isOpen(scope) && !allowsSearch(scope, searchedPath(tool, input), adapter),
  );
  return broken && `${refusal(limit, tool, broken)} Give a narrower \`path\`, with nothing else beneath it.`;
}

/** Why a limit forbids what no call's input shows: a patch's files, a redirect, `fetch` in Code Mode, an injection. */
export function refuseAction(
  limit: Limit,
  action: string,
  resources: readonly string[],
  adapter: Adapter,
): string | undefined {
  if (!["edit", "shell", "webfetch", "read"].includes(action)) return undefined;
  const scopes = (action === "edit" ? editingTools : [action]).flatMap((id) => scopeOf(limit, { id }) ?? []);
  const isAllowed = (resource: string): boolean =>
    scopes.some((scope) => isOpen(scope) || allows(scope, action, resource, limit, adapter));
  return resources.every(isAllowed) ? undefined : refusal(limit, action, scopes[0]);
}

/** Whether a permission request touches on anything that a limit denies. Where that is unclear, it does. */
export function touches(limit: Limit, tool: Tool, resources: readonly string[]): boolean {
  return (tool.id === "edit" ? editingTools.map((id) => ({ id })) : [tool]).some((each) => {
    const scope = scopeOf(limit, each);
    if (scope && isOpen(scope)) return false;
    if (scope && each.id === "subagent") return !resources.every((id) => allowsId(scope, id, limit.id));
    return !scope || each.id !== "shell" || !resources.every((command) => allowsScript(scope, command));
  });
}

function allows(scope: Scope, tool: string, subject: string, limit: Limit, adapter: Adapter): boolean {
  if (tool === "shell") return allowsCommand(scope, subject);
  if (tool === "webfetch") return allowsAddress(scope, subject);
  if (tool === "subagent" || tool === "skill") return allowsId(scope, subject, limit.id);
  return allowsPath(scope, subject, adapter);
}

function refusal({ id, reason }: Limit, tool: string, scope?: Scope): string {
  const why = reason ? ` ${reason}` : "";
  if (!scope) return `Permission denied: ${id} may not use ${tool}.${why}`;
  const bounds = [
    ...(scope.only ? [`only for ${scope.only.join(", ")}`] : []),
    ...(scope.only && tool === "shell" ? ["without redirecting to a file or setting variables"] : []),
    ...(scope.except.length > 0 ? [`not for ${[...new Set(scope.except)].join(", ")}`] : []),
  ];
  return `Permission denied: ${id} may use ${tool}, but ${bounds.join(", and ")}.${why}`;
}

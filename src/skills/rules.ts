import type { PermissionRule } from "../catalog/host-config/permissions.ts";

export type Effect = PermissionRule["effect"];

/** What OpenCode's rules say of an action on each resource. Asking OpenCode takes too long for a thousand skills. */
export function effectsOf(rules: readonly PermissionRule[], action: string): (resource: string) => Effect {
  const relevant = rulesAbout(rules, action).map(({ resource, effect }) => ({ matches: wildcard(resource), effect }));
  return (resource) => relevant.findLast(({ matches }) => matches(resource))?.effect ?? "ask";
}

export function rulesAbout(rules: readonly PermissionRule[], action: string): PermissionRule[] {
  return rules.filter((rule) => wildcard(rule.action)(action));
}

/** `*` stands for any text and `?` for one character. A final ` *` also stands for nothing. */
function wildcard(pattern: string): (text: string) => boolean {
  const source = pattern
    .replace(/[.+^${}()|[\]\\]/g, "\\$&")
    .replaceAll("?", ".")
    .replace(/( \*$)|\*+/g, (_, last?: string) => (last ? "(?: .*)?" : ".*"));
  const expression = new RegExp(`^${source}$`, "s");
  return (text) => expression.test(text);
}

import { isRecord } from "../../engine/values.ts";
import type { Config } from "./sources.ts";

const effects = ["allow", "ask", "deny"] as const;

export interface PermissionRule {
  readonly action: string;
  readonly resource: string;
  readonly effect: (typeof effects)[number];
}

/** A config file's rules for all agents, in order. OpenCode also reads the older keys `tools` and `permission`. */
export function permissionRules({ tools, permission, permissions }: Config): PermissionRule[] {
  const byPattern = (value: unknown): [string, unknown][] => (isRecord(value) ? Object.entries(value) : [["*", value]]);
  const switches = Object.entries(isRecord(tools) ? tools : {}).filter(([, isOn]) => typeof isOn === "boolean");
  return [
    ...switches.map(([action, isOn]) => ({ action, resource: "*", effect: isOn ? "allow" : "deny" })),
    ...byPattern(permission).flatMap(([action, value]) =>
      byPattern(value).map(([resource, effect]) => ({ action, resource, effect })),
    ),
    ...(Array.isArray(permissions) ? permissions : []),
  ].filter(isRule);
}

function isRule(value: unknown): value is PermissionRule {
  return (
    isRecord(value) &&
    typeof value.action === "string" &&
    typeof value.resource === "string" &&
    effects.some((effect) => effect === value.effect)
  );
}
